import { groupByEach } from "../../rewards/collections.js";
import { expandNegation, groupNames, type HelpOption, isLetterFlag, type ValueRule } from "./option.js";
import { LEADING_FLAG, readOptionLine, type WrittenName } from "./option-line.js";
import { indentOf } from "./plain-text.js";

/** Far wider than any option's names and placeholders, and it keeps the patterns below cheap. */
const HEAD_WIDTH = 300;

const SPEAKS_OF_VALUE =
  /\b(?:specif(?:y|ies)|path|number of|name of|to use|default[:=] ?\w+)\b|^sets?\b|^(?:\w+ )?(?:file(?:name)?|port|address|interface|timeout|host|url|directory)\b/i;
/** Even a text that shows placeholders forgets some. */
const ASKS_FOR_VALUE =
  /^(?:(?:[Ss]pecif(?:y|ies)|[Cc]hoose) (?:the|an?) |[Ss]ets? (?:the )?(?:maximum|minimum|number|name|path|size|timeout) |(?:[Tt]he )?(?:[Pp]ath|[Nn]ame|[Nn]umber) (?:to|for|of) )|\bto use\b.{0,3}\bdefault/;
/** A line of running text is filled to about the page's width. */
const PROSE_WIDTH = 55;

/** `bs=BYTES`, `/u:<user>` and `+[no]tcp`, each before a description in its own column. */
const OTHER_STYLE = /^(?:([a-z][\w-]*)=|(\/[a-z][\w-]*)(?=[: ])(:)?|(\+(?:\[no\])?[a-z][\w-]*)(\[?=)?)\S*(?: {2,}\S|$)/;

interface Entry {
  written: WrittenName[];
  indent: number;
  /** The lines of its description. */
  description: string[];
}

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
  return {
    options: [...optionsOf(entries), ...others],
    entries: entries.map(({ written, description }) => ({
      names: written.flatMap(({ name }) => expandNegation(name)),
      description: description.join(" "),
    })),
    prose,
  };
}

/** One letter and one long name. More may be different options that share a description. */
function areStacked(stack: Entry[]): boolean {
  const names = [...new Set(stack.flatMap(({ written }) => written.map(({ name }) => name)))];
  const values = new Set(
    stack.flatMap(({ written }) => written.map(({ value }) => value.replace(/\W/g, "") || [])).flat(),
  );
  return (
    values.size <= 1 && names.length === 2 && names.some(isLetterFlag) && names.some((name) => name.startsWith("--"))
  );
}

const hasTwins = (names: string[]): boolean => names.some((name) => name !== "-help" && names.includes(`-${name}`));

function optionsOf(entries: Entry[]): HelpOption[] {
  // Some authors never write a placeholder, and then its absence proves nothing.
  const showsValues =
    entries.filter(({ written }) => written.some(({ rule }) => rule.arity)).length * 8 > entries.length;
  const hidesValue = ([first = ""]: string[]): boolean =>
    (showsValues ? ASKS_FOR_VALUE : SPEAKS_OF_VALUE).test(first.slice(0, HEAD_WIDTH));
  const byName = groupByEach(
    entries.flatMap(({ written }) => written),
    ({ name }) => [name],
  );
  // Where few options take either number of hyphens, the second may negate the first, as in ExifTool.
  const twins = entries.filter(({ written }) => hasTwins(written.map(({ name }) => name)));
  const negatesByHyphen = twins.length * 2 < entries.length;
  const showsOneValue = ({ name, value }: WrittenName): boolean =>
    /^=[a-z\d][\w-]*$/.test(value) && (byName.get(name) ?? []).some((other) => other.value !== value);

  return entries.flatMap(({ written: all, description }) => {
    const written = all.filter(({ name }) => !/^--?(?:NUM(?:BER)?|COLUMNS?|TYPE|#)$/.test(name));
    const names = written.map(({ name }) => name);
    // `-C, --check=quiet, --check=silent` names values of an option, which `-C` is no alias of.
    const values = new Set(written.map(({ value }) => value).filter((value) => value.startsWith("=")));
    if (values.size > 1 && new Set(names).size < names.length) return names.map((name) => ({ names: [name] }));
    const apart = written.flatMap(({ name, rule }) => groupNames([name]).map((option) => ({ ...option, ...rule })));
    // So does `-p, --style=slash`, where `--style` has other values elsewhere.
    const isListedBare = (name: string): boolean => written.some((each) => each.name === name && each.value === "");
    if (names.some(isListedBare) && written.some((each) => showsOneValue(each) && !isListedBare(each.name)))
      return apart;
    // In `-u, -U NUM, --unified[=NUM]`, each name takes its value in another way.
    if (new Set(written.filter(({ name }) => isLetterFlag(name)).map(({ rule }) => rule.arity)).size > 1) return apart;
    // `-true -false -name PATTERN` is a list.
    if (written.some(({ spaced }) => spaced) && !names.some((name) => name.startsWith("--"))) return apart;
    // So is `--size SIZE --pool NAME`, a part of a usage line.
    if (
      written.some(
        ({ spaced }, index) => spaced && written[index - 1]?.name.startsWith("--") && written[index - 1]?.value,
      )
    )
      return apart;
    // `-n NUMBER, -number` shows that the value may stand for the option.
    if (written.some(({ name, value }) => /^-num(?:ber)?$/.test(name) && !value) && names.length > 1) return apart;
    if (negatesByHyphen && hasTwins(names)) return apart;
    const shown = ruleOf(written);
    const rule = shown.arity === 0 && hidesValue(description) ? {} : shown;
    return groupNames(names).map((option) => {
      const group = option.names;
      const own = written.find(({ name }) => name === group[0]);
      // In `--color=WHEN, --no-color`, the value is the first name's alone.
      const isLast = own === written.at(-1);
      const hasOwnRule = own && group.length === 1 && names.length > 1 && written.at(-1)?.rule.arity === 0;
      return { ...option, ...(hasOwnRule && (isLast || own.rule.arity !== 0) ? own.rule : rule) };
    });
  });
}

function ruleOf(written: WrittenName[]): ValueRule {
  const rules = written.map(({ rule }) => rule);
  // `-d, --dump, --dump=NAME`
  if (
    written.some(
      ({ name, value }) => value.startsWith("=") && written.some((each) => each.name === name && !each.value),
    )
  ) {
    return { arity: 1, attached: true };
  }
  // In `-j [N], --jobs[=N]`, the short name's value may stand apart, so the long name's rule does not hold for both.
  const isOpen =
    rules.some(({ attached }) => attached) && rules.some(({ arity, attached }) => arity !== 0 && !attached);
  return isOpen ? {} : (rules.findLast(({ arity }) => arity !== 0) ?? { arity: 0 });
}

function readOtherStyle(text: string): HelpOption[] {
  const [, key, slashed, colon, plus, equals] = OTHER_STYLE.exec(text) ?? [];
  const name = key ?? slashed ?? plus;
  if (name === undefined) return [];
  const rule: ValueRule = key || colon || equals ? { arity: 1, attached: true } : { arity: 0 };
  return expandNegation(name).map((each) => ({ names: [each], ...rule }));
}
