import { readdir } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { commandsOfPage, type ManualPage, pageName, readPageText } from "./pages.js";

const SYSTEM_FOLDERS = ["/usr/local/share/man", "/usr/share/man"];

/** As `man` has it: `MANPATH`, where an empty part stands for the folders beside those of `PATH`. */
function manualFolders({ MANPATH = "", PATH = "" }: NodeJS.ProcessEnv): string[] {
  const prefixes = PATH.split(delimiter).filter(Boolean).map(dirname);
  const usual = [
    ...prefixes.flatMap((prefix) => [join(prefix, "share", "man"), join(prefix, "man")]),
    ...SYSTEM_FOLDERS,
  ];
  return [...new Set(MANPATH.split(delimiter).flatMap((folder) => folder || usual))];
}

/** The installed pages of these commands and of their subcommands. It reads files, and starts no program. */
export async function readInstalledPages(commands: string[][], env = process.env): Promise<ManualPage[]> {
  const spaced = (name: string): string => name.replace(/[-_.]/g, " ");
  const prefixes = new Set(commands.map((words) => spaced(words.join(" "))));
  const wanted = new Set(commands.map((words) => words.join(" ")));
  const startsWithOne = (words: string[], starts: Set<string>): boolean =>
    words.some((_, index) => starts.has(words.slice(0, index + 1).join(" ")));

  const pages = new Map<string, ManualPage>();
  for (const folder of manualFolders(env).flatMap((root) => ["man1", "man8", "man6"].map((each) => join(root, each)))) {
    for (const file of await readdir(folder).catch(() => [])) {
      const name = pageName(file);
      if (!name || pages.has(name) || !startsWithOne(spaced(name).split(" "), prefixes)) continue;
      // A page that cannot be read leaves its command among those that need help text.
      const text = await readPageText(join(folder, file)).catch(() => "");
      if (text !== "") pages.set(name, { name, text, source: `manual page ${name}` });
    }
  }
  return [...pages.values()].filter((page) => startsWithOne(commandsOfPage(page)[0] ?? [], wanted));
}
