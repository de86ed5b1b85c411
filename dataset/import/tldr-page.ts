import { readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { readFailure } from "../../files/records.js";
import { readText } from "../../files/text.js";

/** A stretch of an example's command: fixed text, `{{[-s|--long]}}`, or any other `{{placeholder}}`. */
export type TldrPiece =
  | { kind: "text"; text: string }
  | { kind: "option"; short: string; long: string }
  | { kind: "placeholder"; text: string };

export interface TldrExample {
  /** Without its closing colon, and without the brackets that mark an option's letter in `[c]reate`. */
  description: string;
  pieces: TldrPiece[];
}

export interface TldrPage {
  /** The heading: a tool, and perhaps its subcommands, as in `git commit`. */
  name: string;
  examples: TldrExample[];
}

export interface TldrFile extends TldrPage {
  /** The page's folder and file, as in `common/git-commit.md`. */
  file: string;
}

/** The platforms whose pages hold commands for a shell on Linux. */
export const TLDR_PLATFORMS = ["common", "linux"];

/** Text that is no page gives no examples. */
export function parseTldrPage(text: string): TldrPage {
  const page: TldrPage = { name: "", examples: [] };
  let description: string | undefined;
  for (const line of text.split(/[\r\n]/).map((each) => each.trim())) {
    if (line.startsWith("# ")) page.name ||= line.slice(2).trim();
    else if (/^[-*] /.test(line)) description = plainDescription(line.slice(2));
    else if (page.name && description && /^`.+`$/.test(line)) {
      page.examples.push({ description, pieces: piecesOf(line.slice(1, -1)) });
      description = undefined;
    }
  }
  return page;
}

function plainDescription(text: string): string {
  return text
    .replace(/`[^`]*`|\[([A-Za-z\d]+)\]/g, (whole, letters) => letters ?? whole)
    .replace(/:$/, "")
    .trim();
}

function piecesOf(command: string): TldrPiece[] {
  const pieces: TldrPiece[] = [];
  const addText = (text: string): void => {
    if (text !== "") pieces.push({ kind: "text", text: unescaped(text) });
  };
  let at = 0;
  for (let open = command.indexOf("{{"); open >= 0; open = command.indexOf("{{", at)) {
    let close = command.indexOf("}}", open + 2);
    if (close < 0) break;
    // Of three braces, the placeholder takes the one that pairs with a brace inside it, as in `{{stash@{0}}}`.
    let start = open + 2;
    let unclosed = command.slice(start, close).split("{").length - command.slice(start, close).split("}").length;
    for (; unclosed > 0 && command[close + 2] === "}"; unclosed--) close++;
    for (; unclosed > 0 && command[start] === "{"; unclosed--) start++;
    addText(command.slice(at, start - 2));
    const text = unescaped(command.slice(start, close));
    const [, short, long] = /^\[([^|]+)\|([^|]+)\]$/.exec(text) ?? [];
    pieces.push(short && long ? { kind: "option", short, long } : { kind: "placeholder", text });
    at = close + 2;
  }
  addText(command.slice(at));
  return pieces;
}

const unescaped = (text: string): string => text.replaceAll("\\{\\{", "{{").replaceAll("\\}\\}", "}}");

/** Reads a folder of pages. Of a checkout or an archive of tldr, it reads the English pages for Linux. */
export async function readTldrPages(folder: string): Promise<TldrFile[]> {
  const names = await readdir(folder).catch((error) => Promise.reject(readFailure(folder, error)));
  const english = names.find((name) => name === "pages") ?? names.find((name) => name === "pages.en");
  const inner = english ? [english] : TLDR_PLATFORMS.filter((platform) => names.includes(platform));
  const pages: TldrFile[][] = [];
  for (const name of inner) pages.push(await readTldrPages(join(folder, name)));
  if (inner.length > 0) return pages.flat();
  for (const name of names.filter((each) => /\.md$/i.test(each)).sort()) {
    const file = `${basename(resolve(folder))}/${name}`;
    pages.push([{ ...parseTldrPage(await readText(join(folder, name))), file }]);
  }
  return pages.flat().filter(({ examples }) => examples.length > 0);
}
