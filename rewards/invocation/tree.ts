import type { Stage } from "../shell/script.js";
import { expansion } from "../shell/word.js";
import type { ValueType } from "../specs/format.js";
import type { OptionSpec } from "../specs/option-spec.js";
import type { Spec } from "../specs/spec.js";
import type { Expression } from "./find-expression.js";
import type { Arguments } from "./parse-arguments.js";
import type { WrittenOption } from "./split-word.js";

// The normalised tree. Scores, explanations, canonical text and duplicates all come from it.

/** The name that `find` or `xargs` puts in a nested command's words. */
export const ITEM = expansion("{}");
/** Stands for the names that `xargs` adds after its command's words. As a value, its text is `ITEM`. */
export const APPENDED = expansion("");

export interface Value {
  /** A word in normal form. Each substitution in it is blank, and stands in `nested`. */
  text: string;
  /** The word as it was written. */
  raw: string;
  type: ValueType | undefined;
  /** Its substitutions, or the command or script that it is. */
  nested: readonly Command[];
  /** What `looseText` last gave for it, since each of many words may be compared with each of many others. */
  loosened: { word: string; type: ValueType | undefined; text: string } | undefined;
}

export const newValue = (
  text: string,
  raw: string,
  type: ValueType | undefined,
  nested: readonly Command[],
): Value => ({
  text,
  raw,
  type,
  nested,
  loosened: undefined,
});

export interface Option {
  /** Equal for two uses of one option. */
  key: string;
  spec: OptionSpec;
  spelling: string;
  values: readonly Value[];
  separator: string;
  bundle: string;
  negated: boolean;
  /** As it was written. That of `sudo`'s options is −1, since they are compared beside its command's. */
  level: number;
  /** How many options, and how many operands, stand before it. */
  position: number;
  place: number;
  isPlaced: boolean;
  /** What the command is without it, where it is only a default. */
  without: "same" | "close" | undefined;
}

/** Every option is made here. A copy by `...` would have a shape of its own, which slows all code that reads it. */
export function newOption(
  use: Omit<WrittenOption, "values" | "implied">,
  values: readonly Value[],
  position: number,
): Option {
  const { spec, spelling, separator, bundle, negated, level, place } = use;
  return {
    key: spec.id,
    spec,
    spelling,
    values,
    separator,
    bundle,
    negated,
    level,
    position,
    place,
    isPlaced: false,
    without: undefined,
  };
}

export function withValues(option: Option, values: readonly Value[]): Option {
  const copy = newOption(option, values, option.position);
  copy.key = option.key;
  copy.isPlaced = option.isPlaced;
  copy.without = option.without;
  return copy;
}

export interface Redirect {
  operator: string;
  target: Value;
}

export const FORM_KINDS = ["privilege", "input", "batching", "order", "destination", "keyword"] as const;
export type FormKind = (typeof FORM_KINDS)[number];

/** Which of several close ways a command is written in. The rest of the tree is the same for them all. */
export interface Form {
  kind: FormKind;
  text: string;
  /** The parts of the tree that show it. */
  parts: readonly object[];
}

export interface Invocation {
  stage: Stage;
  /** How the words were sorted, before anything was normalised. */
  parsed: Arguments;
  /** The program, less a standard folder. A synonym gives the tool that it stands for. */
  tool: Value;
  /** The tool with its subcommands. */
  name: string;
  spec: Spec;
  assignments: readonly Value[];
  options: readonly Option[];
  operands: readonly Value[];
  redirections: readonly Redirect[];
  /** Its operands as they were written, where sorting them may change what it does. */
  order: Form | undefined;
  /** Another command reads its output. */
  isRead: boolean;
  /** `find`'s, where that is well formed. */
  expression: Expression | undefined;
}

export interface Command {
  stages: readonly Invocation[];
  closing: string;
}

export const isGuessed = ({ spec }: Pick<Option, "spec">): boolean => spec.arity === undefined;

/** Whether the value is wholly a nested command, and no word of its own. */
export const isNestedCommand = ({ type }: Value): boolean =>
  type === "command" || type === "command_line" || type === "script";

/** What a value such as `A=1` or `Accept: x` sets, so that a later one overrides it. */
export const settingOf = ({ values }: Option): string =>
  (values[0]?.text ?? "").split(/[=:]/, 1)[0]?.toLowerCase() ?? "";

/** Whether two uses must keep their order. */
export function sharesGroup(a: Option, b: Option): boolean {
  if (a.key === b.key && a.spec.rules.unordered) return settingOf(a) === settingOf(b);
  return a.level === b.level && a.spec.groups.some((group) => b.spec.groups.includes(group));
}

export function valuesOf({ tool, assignments, options, operands, redirections }: Invocation): Value[] {
  const values = [tool];
  for (const value of assignments) values.push(value);
  for (const option of options) for (const value of option.values) values.push(value);
  for (const value of operands) values.push(value);
  for (const { target } of redirections) values.push(target);
  return values;
}

/** Every invocation of a command, with those nested in the values that `enters` accepts. */
export function invocationsOf({ stages }: Command, enters?: (value: Value) => boolean): Invocation[] {
  const found: Invocation[] = [];
  for (const stage of stages) {
    found.push(stage);
    for (const value of valuesOf(stage)) {
      if (value.nested.length === 0 || enters?.(value) === false) continue;
      for (const command of value.nested) found.push(...invocationsOf(command, enters));
    }
  }
  return found;
}
