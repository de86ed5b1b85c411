import { expandNegation, type HelpOption, isLetterFlag, type ValueRule } from "./option.js";
import { type Entry, optionsOf } from "./option-entry.js";
import { LEADING_FLAG, readOptionLine } from "./option-line.js";
import { indentOf } from "./plain-text.js";

/** Far wider than any option's names and placeholders, and it keeps the patterns below cheap. */
const HEAD_WIDTH = 300;

/** A line of running text is filled to about the page's width. */
const PROSE_WIDTH = 55;

/** `bs=BYTES`, `/u:<user>` and `+[no]tcp`, each before a description in its own column. */
const OTHER_STYLE = /^(?:([a-z][\w-]*)=|(\/[a-z][\w-]*)(?=[: ])(:)?|(\+(?:\[no\])?[a-z][\w-]*)(\[?=)?)\S*(?: {2,}\S|$)/;

export interface OptionTable {
  options: HelpOption[];
  /** Each line's names, whether or not they are one option, and what the text says of them. */
  entries: { names: string[]; description: string }[];
  /** The lines that belong to no option. */
  prose: string[];
}

/** The options of lines such as `-o, --output FILE   write to FILE`. In a manual, each paragraph is one line. */
export function readOptionTable(allLines: string[], isManual = false): OptionTable {
  const entries: Entry[] = [];
  const others: HelpOption[] = [];
  const prose: string[] = [];
  const lines = isManual ? allLines.filter(Boolean) : allLines;
  let descriptionColumn = Number.POSITIVE_INFINITY;
  let paragraphIndent = -1;
  let bareEntryLine = -2;
  let stackStart = 0;
  for (const [index, line] of lines.entries()) {
    const indent = indentOf(line);
    // A wrapped description, paragraph or example may happen to start with a flag.
    const isContinued = (indent === paragraphIndent && !/\S {3}/.test(line)) || / \\$/.test(lines[index - 1] ?? "");
    paragraphIndent = -1;
    if (line === "") continue;
    if (indent >= descriptionColumn) {
      entries.at(-1)?.description.push(line.trim());
      continue;
    }
    descriptionColumn = Number.POSITIVE_INFINITY;
    let text = line.slice(indent, indent + HEAD_WIDTH);
    const next = lines[index + 1] ?? "";
    const describedBelow = indentOf(next) > indent && !LEADING_FLAG.test(next.trimStart());
    // A tag has no columns: `-o  outfile`.
    if (isManual && describedBelow) text = text.replace(/^(\S+) {2}(\S+)$/, "$1 $2");
    const read = isContinued ? undefined : readOptionLine(text, describedBelow || (isManual && !/\.$/.test(line)));
    if (!read) {
      if (!isManual && text.length > PROSE_WIDTH && !/^usage|\[-|\S {3}|:$/i.test(text)) paragraphIndent = indent;
      if (indent > 0 && (describedBelow || / {2}/.test(text))) others.push(...readOtherStyle(text));
      prose.push(line.trim());
      continue;
    }
    const entry = { written: read.written, indent, description: [] as string[] };
    if (bareEntryLine !== index - 1 || entries.at(-1)?.indent !== indent) stackStart = entries.length;
    // A manual may give each name a line, over one description.
    if (isManual && describedBelow && areStacked([...entries.slice(stackStart), entry])) {
      entry.written = [...entries.splice(stackStart), entry].flatMap(({ written }) => written);
    }
    entries.push(entry);
    if (read.description) {
      entry.description.push(read.description);
      descriptionColumn = indent + text.length - read.description.length;
    }
    if (describedBelow && (isManual || !read.description)) descriptionColumn = indentOf(next);
    else if (!read.description) bareEntryLine = index;
  }
  // Beside its options, a manual lists settings and files in the same way.
  const hasOthers = !isManual || others.length > 3 * Math.max(entries.length, 1);
  return {
    options: [...optionsOf(entries), ...(hasOthers ? others : [])],
    entries: entries.map(({ written, description }) => ({
      names: written.flatMap(({ name }) => expandNegation(name)),
      description: description.join(" "),
    })),
    prose,
  };
}

/** One letter and one long name. More may be different options that share a description. */
function areStacked(stack: Entry[]): boolean {
  const written = stack.flatMap((entry) => entry.written);
  const names = [...new Set(written.map(({ name }) => name))];
  const values = new Set(written.map(({ value }) => value.replace(/\W/g, "")).filter(Boolean));
  const isPair = names.length === 2 && names.some(isLetterFlag) && names.some((name) => name.startsWith("--"));
  return isPair && values.size <= 1;
}

function readOtherStyle(text: string): HelpOption[] {
  const [, key, slashed, colon, plus, equals] = OTHER_STYLE.exec(text) ?? [];
  const name = key ?? slashed ?? plus;
  if (name === undefined) return [];
  const rule: ValueRule = key || colon || equals ? { arity: 1, attached: true } : { arity: 0 };
  return expandNegation(name).map((each) => ({ names: [each], ...rule }));
}
