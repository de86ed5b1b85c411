import type { Random } from "../../dataset/random.js";
import type { Option, Program } from "./programs.js";

/** An operand has only a word. An option's word is its name. */
export interface Argument {
  word: string;
  option?: Option;
  value?: string;
  /** What stands between the name and the value. */
  joint?: string;
  /** Written in one word with the letters before it. */
  bundled?: boolean;
}

export interface Command {
  program: Program;
  args: Argument[];
  /** Replacements of text, made last. */
  twins: [string, string][];
}

export const pick = <T>(items: readonly T[], random: Random): T => items[random.below(items.length)] as T;

export const usualJoint = (name: string, option: Option): string =>
  name.startsWith("--") ? "=" : option.attached ? "" : " ";

export function useOption(option: Option, random: Random): Argument {
  const word = pick(option.names, random);
  if (option.values.length === 0 || (option.attached && random.below(3) === 0)) return { word, option };
  return { word, option, value: pick(option.values, random), joint: usualJoint(word, option) };
}

function readForm(form: readonly string[], options: readonly Option[], random: Random): Argument[] {
  const [word, ...rest] = form;
  if (word === undefined) return [];
  const option = options.find(({ names }) => names.includes(word));
  const takesWord = option && option.values.length > 0 && !option.attached;
  const first: Argument =
    word === "?"
      ? useOption(pick(options, random), random)
      : { word, option, ...(takesWord && { value: rest.shift(), joint: " " }) };
  return [first, ...readForm(rest, options, random)];
}

/** One of the program's forms, with these options added where its users would put them. */
export function buildCommand(program: Program, options: readonly Option[], random: Random): Command {
  const form = readForm(pick(program.forms, random), program.options, random);
  const added = options.map((option) => useOption(option, random));
  return { program, args: program.expression ? [...form, ...added] : [...added, ...form], twins: [] };
}

export function writeCommand({ program, args, twins }: Command): string {
  let text = program.name;
  for (const { word, value, joint, bundled } of args) {
    text += bundled ? word.slice(1) : ` ${word}`;
    if (value !== undefined) text += `${joint}${value}`;
  }
  for (const [from, to] of twins) text = ` ${text} `.replace(` ${from} `, () => ` ${to} `).trim();
  return `${program.input} ${text} ${program.output}`.trim();
}
