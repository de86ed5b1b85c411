import { compareText } from "../collections.js";
import { quoteText, quoteWord, SUBSTITUTION, withGlobsQuoted } from "../shell/word.js";
import {
  APPENDED,
  type Command,
  type Invocation,
  isGuessed,
  type Option,
  type Redirect,
  settingOf,
  type Value,
} from "./tree.js";
import { isPattern, normalText } from "./value-types.js";

/** A piece of a command in canonical form. */
export interface Piece {
  text: string;
  /** The part of the tree that it shows. */
  part: object;
  owner: Invocation | undefined;
  /** The pieces of the commands inside its text. */
  inner: readonly Piece[];
}

export const textOf = (pieces: readonly Piece[]): string => pieces.map(({ text }) => text).join(" ");

/** With `asWritten`, a pattern keeps its own quoting. */
export function printValue({ text, type, nested }: Value, asWritten = false): string {
  const inner = nested.map((command) => textOf(commandPieces(command)));
  if (type === "command") return [inner[0], text && quoteText(text)].filter(Boolean).join(" ");
  if (type === "script" || type === "command_line") return quoteText(inner[0] ?? "");
  const word = isPattern(type) && !asWritten ? normalText(withGlobsQuoted(text), type) : text;
  return quoteWord(
    word.replace(SUBSTITUTION, (_whole, start: string, _index, end: string) => start + (inner.shift() ?? "") + end),
  );
}

/** Only its own separator will do, as in `bs=512` and `-PS22`. */
export const isRigid = ({ spelling, separator, values }: Option): boolean =>
  values.length > 0 &&
  (spelling[0] !== "-" ? spelling.length > 1 : separator === ":" || (separator === "" && spelling.length > 2));

/** The longest spelling says the most. */
function nameOf(option: Option): string {
  const { spec, spelling } = option;
  if (isRigid(option) || spelling[0] !== "-") return spelling;
  return spec.id[0] === "-" ? spec.id : spelling;
}

export function printOption(option: Option): string {
  const { spec, values, negated } = option;
  const name = nameOf(option);
  const start = (negated ? "! " : "") + (name === "!" ? name : quoteWord(name));
  const [first, ...rest] = values
    .filter(({ text, raw }) => text !== "-delete" || raw === text)
    .map((value) => printValue(value));
  if (first === undefined) return start;
  let separator = name.startsWith("--") && rest.length === 0 && spec.home?.rules.equals !== false ? "=" : " ";
  if (spec.attached) separator = name.length > 2 ? "=" : "";
  if (isRigid(option) || isGuessed(option)) separator = option.separator;
  if (separator === "" && name !== option.spelling && name.length > 2) separator = "=";
  return [start + separator + first, ...rest].join(" ");
}

export const printRedirect = ({ operator, target }: Redirect): string =>
  `${operator}${operator.endsWith("&") ? "" : " "}${printValue(target)}`;

/** By name, except that an option follows every earlier one that it must keep its order with. */
export function inCanonicalOrder(options: readonly Option[]): Option[] {
  const latest = new Map<string, { depth: number; key: string }>();
  const keyed = options.map((option) => {
    const { key, spec } = option;
    const after = (group: string): number => {
      const last = latest.get(group);
      return last ? last.depth + Number(!(spec.rules.unordered && last.key === key)) : 0;
    };
    const depth = Math.max(...spec.groups.map(after));
    for (const group of spec.groups) latest.set(group, { depth, key });
    return { option, depth, key: spec.rules.unordered ? `${key} ${settingOf(option)}` : key };
  });
  return keyed.sort((a, b) => a.depth - b.depth || compareText(a.key, b.key)).map(({ option }) => option);
}

/** Unless their place counts, options stand before the operands. */
function argumentOrder(node: Invocation): (Option | Value | string)[] {
  const { spec, options, parsed } = node;
  const operands = (node.order?.parts as Value[] | undefined) ?? node.operands;
  const shown = options.filter(({ without }) => without !== "same");
  const sorted = (list: Option[]): Option[] => (spec.rules.ordered ? list : inCanonicalOrder(list));
  const { subcommands } = parsed;
  const isOuter = ({ level }: Option): boolean => level > 0 && level <= subcommands.length;
  const parts: (Option | Value | string)[] = subcommands.flatMap((name, index) => [
    ...sorted(shown.filter(({ level }) => level === index + 1)),
    name,
  ]);

  // The options of an interpreter's script follow it.
  const ending = shown.find((option) => option.spec.rules.ends);
  const isScripts = (option: Option): boolean => option.level === 0 && parsed.hasScript;
  // Without its `;`, the command of `fd -x` would take every later word.
  const open = shown.find(({ values: [value] }) => value?.type === "command" && value.text === "");
  const slots: Option[][] = [];
  for (const option of shown.filter((each) => !isOuter(each) && each !== ending && each !== open)) {
    let place = isScripts(option) ? Number(!ending) : 0;
    if (option.isPlaced || isGuessed(option) || spec.rules.language === "find") place = option.place;
    place = Math.min(place, operands.length + shown.length);
    slots[place] ??= [];
    slots[place]?.push(option);
  }
  const firstHyphen =
    shown.some(({ key }) => key === "--") || parsed.hasScript ? -1 : operands.findIndex(isHyphenated(spec));
  const needsMarker = firstHyphen === 0 || (firstHyphen > 0 && !spec.optionsFirst);
  let next = 0;
  for (let place = 0; place < slots.length || next < operands.length || place === 0; place++) {
    const here = sorted(slots[place] ?? []);
    // An option of unknown arity must not take the operand, and a barrier counts as one.
    const rank = (option: Option): number =>
      Number(!!ending && option.level === 0) * 4 +
      (option.spec.rules.barrier || option.key === "--" ? 2 : Number(!isGuessed(option) || option.values.length > 0));
    if (!spec.rules.ordered && here.some((option) => rank(option) !== 1)) here.sort((a, b) => rank(a) - rank(b));
    if (ending && place === 0) here.splice(here.filter(({ level }) => level > 0).length, 0, ending);
    parts.push(...here);
    if (needsMarker && next === (slots.length > 1 ? firstHyphen : 0) && next < operands.length) parts.push("--");
    if (next < operands.length && !here.some((option) => option.spec.rules.barrier))
      parts.push(operands[next++] as Value);
  }
  return open && !isOuter(open) ? [...parts, open] : parts;
}

const isHyphenated =
  ({ hyphenOperands }: Invocation["spec"]) =>
  ({ text, type }: Value): boolean =>
    /^-[^\d.]/.test(text) && type !== "command" && !hyphenOperands.includes(text);

export function stagePieces(owner: Invocation): Piece[] {
  const pieces: Piece[] = [];
  const add = (text: string, part: object, values: readonly Value[] = []): void => {
    const inner = values.flatMap(({ nested }) => nested.flatMap(commandPieces));
    if (text !== "") pieces.push({ text, part, owner, inner });
  };
  for (const value of owner.assignments) add(printAssignment(value), value, [value]);
  if (owner.stage.words.length > 0) add(printValue(owner.tool), owner, [owner.tool]);
  for (const part of argumentOrder(owner)) {
    if (typeof part === "string") add(quoteText(part), part === "--" ? owner.parsed : owner);
    else if ("key" in part) {
      const [value] = part.values;
      if (value?.type !== "command" || value.text === "-delete") add(printOption(part), part, part.values);
      else {
        add(nameOf(part), part);
        if (part.negated) (pieces.at(-1) as Piece).text = `! ${nameOf(part)}`;
        pieces.push(...value.nested.flatMap(commandPieces));
        add(value.text && quoteText(value.text), part);
      }
    } else if (part.type === "command") pieces.push(...part.nested.flatMap(commandPieces));
    else if (part.raw !== APPENDED) add(printValue(part), part, [part]);
  }
  for (const redirection of owner.redirections) add(printRedirect(redirection), redirection, [redirection.target]);
  return pieces;
}

/** Quotes around the name would make it a command. */
export function printAssignment(value: Value): string {
  const name = /^\w+\+?=/.exec(value.text)?.[0] ?? "";
  return name + (value.text === name ? "" : printValue({ ...value, text: value.text.slice(name.length) }));
}

export function commandPieces(command: Command): Piece[] {
  const sign = (text: string, part: object, owner?: Invocation): Piece[] =>
    text ? [{ text, part, owner, inner: [] }] : [];
  const pieces = command.stages.flatMap((stage) => [
    ...sign(stage.stage.connector, stage.stage, stage),
    ...stagePieces(stage),
  ]);
  return [...pieces, ...sign(command.closing, command)];
}
