import { type HelpText, readHelpText } from "../../../dataset/help-text/index.js";
import { plainLines } from "../../../dataset/help-text/plain-text.js";
import { isLongSingleHyphen } from "../../../rewards/index.js";

/** The flags that a tool's documentation shows, and how far their absence can be trusted. */
export interface FlagList {
  spellings: ReadonlySet<string>;
  /** Why a flag that is not listed may still exist. */
  gap: "no_docs" | "docs_cut_short" | "docs_list_no_options" | "docs_point_to_more" | undefined;
  /** It has subcommands or starts other programs, and their flags are documented elsewhere. */
  delegates: boolean;
  /** It has options such as `-name`. Many such tools take `--name` as well, and the reverse. */
  singleHyphenWords: boolean;
}

const POINTS_TO_MORE =
  /--help-all|--(?:long|full|more)-?help|--help[ =](?:all|full|long)\b|\s-hh\b|\b(?:not the|for (?:the |a )?) ?(?:full|complete) (?:help|list of (?:\w+ )?options)|\b(?:most )?(?:common(?:ly used)?|frequently used) options (?:are|include)/i;
const NAMES_A_COMMAND =
  /[<[{ ](?:sub-?)?(?:command|cmd|program|prog|script|module|plugin)s?\b(?!-| line)|\{\w[\w-]*,[\w,-]+\} \.{3}/i;
const LISTS_COMMANDS = /^[\w ]{0,30}\b(?:sub-?)?commands(?: are)?:?\s*$/im;

export function readFlagList(text: string): FlagList {
  const help = readHelpText(text);
  const lines = plainLines(text);
  return {
    spellings: help.spellings,
    gap: findGap(text, lines, help),
    delegates: LISTS_COMMANDS.test(lines.join("\n")) || usageLines(lines).some((line) => NAMES_A_COMMAND.test(line)),
    singleHyphenWords: help.options.some(({ names }) => names.some(isLongSingleHyphen)),
  };
}

/** The lines from each `Usage` or `SYNOPSIS` to the next blank one, less options with their values. */
function usageLines(lines: readonly string[]): string[] {
  let inside = false;
  const usage = lines.filter((line, index) => {
    if (/^\s*(?:usage|synopsis)\b/i.test(line)) inside = true;
    else if (line === "" && !/^\s*\w+:?$/.test(lines[index - 1] ?? "")) inside = false;
    return inside && !/^\s*-/.test(line);
  });
  return usage.map((line) => line.slice(0, 300).replace(/\[-[^\]]*\]/g, ""));
}

function findGap(text: string, lines: readonly string[], help: HelpText): FlagList["gap"] {
  if (text.trim() === "") return "no_docs";
  if (help.cutShort || looksCut(text, lines, help)) return "docs_cut_short";
  if (help.options.length === 0) return "docs_list_no_options";
  return POINTS_TO_MORE.test(lines.join("\n")) ? "docs_point_to_more" : undefined;
}

/** Signs of a cut that left no mark. A false alarm costs one call to the judge, and a miss costs good rows. */
function looksCut(text: string, lines: readonly string[], { spellings }: HelpText): boolean {
  // A code block that closes was copied to its end.
  if (lines.slice(1).includes("```")) return false;
  const isRound = (length: number): boolean => length % 100 === 0 || length % 256 === 0;
  // A session from Kali's pages runs to its closing fence, or to the end of a line where `extract` took it.
  const shouldEndLine = text.startsWith("root@kali:") || isRound(text.length) || isRound(Buffer.byteLength(text));
  if (shouldEndLine && !text.endsWith("\n")) return true;
  // GNU's help texts say this first, and list --help last.
  if (/Mandatory arguments to long options|^Usage: \S+ \[OPTION\]\.{3}/m.test(text) && !spellings.has("--help")) {
    return true;
  }
  const [last = "", ...before] = lines.filter(Boolean).toReversed();
  const isBareFlag = (line: string): boolean => /^\s+--?\w\S*(?: \S+){0,3}$/.test(line);
  // A heading with nothing under it, or a flag without the description that the others have.
  return last.endsWith(":") || (isBareFlag(last) && before.length > 0 && !isBareFlag(before[0] as string));
}
