import { compareText } from "../collections.js";
import { optionSpec } from "../specs/spec.js";
import type { Option, Value } from "./tree.js";
import { looseText } from "./value-types.js";

export type Expression = (
  | { kind: "primary"; option: Option }
  | { kind: "not"; parts: [Expression] }
  | { kind: "and" | "or" | "list"; parts: Expression[] }
) & {
  /** Equal for expressions that are the same or close. */
  text: string;
  /** It only tests, so its place among other tests changes nothing. */
  isPure: boolean;
};

const names = (list: string): ReadonlySet<string> => new Set(list.split(" "));

/** These hold for the whole search, wherever they stand, and count as true. */
const GLOBAL = names("-maxdepth -mindepth -depth -xdev -noleaf -ignore_readdir_race");
const LEADING = names("-P -L -H -D");
/** With one of these, `find` adds no `-print`. */
export const ACTIONS = names(
  "-print -print0 -printf -ls -fls -fprint -fprint0 -fprintf -delete -exec -execdir -ok -okdir -quit",
);
const EFFECTS = names(
  "-prune -daystart -follow -regextype -warn -nowarn -noignore_readdir_race -files0-from --help --version",
);
const SIGNS = names("( ) ! ,");

function node(kind: "and" | "or" | "list", given: readonly Expression[]): Expression {
  const flat = given.flatMap((part) => (part.kind === kind ? part.parts : [part]));
  const parts: Expression[] = [];
  for (let start = 0; start < flat.length; ) {
    let end = start + 1;
    while (kind !== "list" && flat[start]?.isPure && flat[end]?.isPure) end++;
    const run = flat.slice(start, end).sort((a, b) => compareText(a.text, b.text));
    parts.push(...run.filter((part, index) => index === 0 || !isRepeat(part, run[index - 1] as Expression)));
    start = end;
  }
  if (parts.length === 1) return parts[0] as Expression;
  const text = `(${parts.map((part) => part.text).join(` ${kind} `)})`;
  return { kind, parts, text, isPure: parts.every(({ isPure }) => isPure) };
}

const isRepeat = (a: Expression, b: Expression): boolean =>
  a.kind === "primary" &&
  b.kind === "primary" &&
  a.text === b.text &&
  a.option.values[0]?.raw === b.option.values[0]?.raw;

function primary(option: Option): Expression {
  const { id } = option.spec;
  const values = option.values.map(({ text, raw, type, nested }) => (nested.length > 0 ? raw : looseText(text, type)));
  return { kind: "primary", option, text: [id, ...values].join(" "), isPure: !ACTIONS.has(id) && !EFFECTS.has(id) };
}

export const negation = (part: Expression): Expression => ({
  kind: "not",
  parts: [part],
  text: `${part.text} !`,
  isPure: part.isPure,
});

class Malformed extends Error {}

function parse(tokens: readonly (Option | string)[], globals: Option[]): Expression {
  let at = 0;
  const sign = (token = tokens[at]): string | undefined => (typeof token === "string" ? token : token?.spec.id);
  function chain(
    kind: "or" | "list",
    separator: string,
    read: (depth: number) => Expression,
    depth: number,
  ): Expression {
    const parts = [read(depth)];
    for (; sign() === separator; parts.push(read(depth))) at++;
    return node(kind, parts);
  }
  const list = (depth: number): Expression => chain("list", ",", (inner) => chain("or", "-or", all, inner), depth);
  function all(depth: number): Expression {
    const parts = [single(depth)];
    for (; at < tokens.length && ![")", ",", "-or"].includes(sign() as string); parts.push(single(depth))) {
      if (sign() === "-and") at++;
    }
    return node("and", parts);
  }
  function single(depth: number): Expression {
    const token = tokens[at++];
    const name = sign(token ?? ")") as string;
    if (depth > 64) throw new Malformed();
    if (name === "!" || name === "-not") {
      const part = single(depth + 1);
      return part.kind === "not" ? part.parts[0] : negation(part);
    }
    if (name === "(") {
      const inner = list(depth + 1);
      if (tokens[at++] !== ")") throw new Malformed();
      return inner;
    }
    if (typeof token !== "object" || name === "-or" || name === "-and" || LEADING.has(name)) throw new Malformed();
    if (token.spec.arity === undefined || token.values.length < Math.min(Number(token.spec.arity), 1))
      throw new Malformed();
    if (!GLOBAL.has(name)) return primary(token);
    globals.push(token);
    return node("and", []);
  }
  const expression = tokens.length === 0 ? node("and", []) : list(0);
  if (at < tokens.length) throw new Malformed();
  return expression;
}

export const conjunctsOf = (expression: Expression): readonly Expression[] =>
  expression.kind === "and" ? expression.parts : [expression];

const primariesOf = (expression: Expression): Option[] =>
  expression.kind === "primary" ? [expression.option] : expression.parts.flatMap(primariesOf);

const sign = (name: string): Option => ({
  key: name,
  spec: optionSpec({ names: [name], rules: { arity: 0 } }),
  spelling: name,
  values: [],
  separator: " ",
  bundle: "",
  negated: false,
  level: 0,
  position: 0,
  place: 0,
  isPlaced: false,
  without: undefined,
});

const [OPEN, CLOSE, NOT, OR, COMMA, TRUE] = ["(", ")", "!", "-o", ",", "-true"].map(sign) as Option[];
const BINDING = { list: 0, or: 1, and: 2, not: 3, primary: 3 };

/** The expression as a list of options, with its signs among them. */
function flatten(expression: Expression, binding: number): Option[] {
  if (expression.kind === "primary") return [expression.option];
  const [first] = expression.parts;
  if (!first) return [{ ...TRUE } as Option];
  if (expression.kind === "not" && first.kind === "primary") {
    first.option.negated = true;
    return [first.option];
  }
  const own = BINDING[expression.kind];
  const joint = { and: undefined, or: OR, list: COMMA, not: NOT }[expression.kind];
  const options = expression.parts.flatMap((part, index) => [
    ...(joint && (index > 0 || joint === NOT) ? [{ ...joint }] : []),
    ...flatten(part, own),
  ]);
  return own < binding ? ([{ ...OPEN }, ...options, { ...CLOSE }] as Option[]) : options;
}

/** `-type f` rules out folders, whatever else is tested. */
export const selectsNoFolder = (expression: Expression): boolean =>
  conjunctsOf(expression).some(({ text }) => /^-type [^d!]+$/.test(text));

/** `./` and `.` give the same names, except for that folder itself. */
function withPlainDot(roots: readonly Value[], expression: Expression): Value[] {
  const tests = conjunctsOf(expression);
  const isNamed = tests.some(({ kind, text }) => kind === "primary" && /^-i?name [^[\0]*\w/.test(text));
  const actsLast = tests.slice(0, -1).every(({ isPure }) => isPure);
  const skipsFolder = actsLast && (isNamed || selectsNoFolder(expression));
  return roots.map((root) => (root.text === "./" && skipsFolder ? { ...root, text: "." } : root));
}

export interface Search {
  options: Option[];
  roots: Value[];
  expression: Expression;
}

/**
 * Sorts the tests that stand side by side, and drops signs and a `-print` that change nothing. Undefined where `find`
 * would refuse the expression, or where an unknown word could be anything.
 */
export function normaliseSearch(given: readonly Option[], operands: readonly Value[]): Search | undefined {
  const start = given.findIndex(({ spec, place }) => place > 0 || !LEADING.has(spec.id));
  const leading = start < 0 ? given : given.slice(0, start);
  const firstSign = operands.findIndex(({ raw }) => SIGNS.has(raw));
  const roots = operands.slice(
    0,
    Math.min(given[start]?.place ?? operands.length, firstSign < 0 ? operands.length : firstSign),
  );
  const tokens: (Option | string)[] = [];
  let taken = roots.length;
  for (const option of [...given.slice(leading.length), undefined]) {
    while (taken < (option?.place ?? operands.length)) tokens.push((operands[taken++] as Value).raw);
    if (option) tokens.push(option);
  }
  if (tokens.some((token) => typeof token === "string" && !SIGNS.has(token))) return undefined;

  const globals: Option[] = [];
  let expression: Expression;
  try {
    expression = parse(tokens, globals);
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
  const actions = primariesOf(expression).filter(({ spec }) => ACTIONS.has(spec.id));
  const conjuncts = conjunctsOf(expression);
  const last = conjuncts.at(-1);
  const onlyPrints = actions.length === 1 && last?.kind === "primary" && last.text === "-print";
  if (onlyPrints) expression = node("and", conjuncts.slice(0, -1));
  const isEmpty = expression.kind === "and" && expression.parts.length === 0;
  const tests = isEmpty ? [] : flatten(expression, onlyPrints || actions.length === 0 ? BINDING.and : 0);
  const deletes = actions.some(({ key }) => key === "-delete");
  const distinct = new Map(globals.reverse().map((option) => [`${option.key} ${option.values[0]?.raw}`, option]));
  const settings = [...distinct.values()].reverse().filter(({ key }) => !(deletes && key === "-depth"));
  settings.sort((a, b) => compareText(a.key, b.key));
  const options = [...leading, ...settings, ...tests];
  for (const [position, option] of options.entries()) {
    option.position = position;
    option.isPlaced = false;
    option.place = position < leading.length ? 0 : Number.POSITIVE_INFINITY;
  }
  return { options, roots: withPlainDot(roots, expression), expression };
}
