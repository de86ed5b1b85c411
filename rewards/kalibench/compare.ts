import { type CommandComponents, f1 } from "../components.js";
import { namesOf } from "../label-key.js";
import type { Labels } from "../truth.js";
import { splitWords } from "./python-text.js";

/** Flag values are thrown away, as the published scorer does. */
export interface Words {
  tool: string | undefined;
  flags: string[];
  operands: string[];
}

export interface KalibenchTruth {
  labels: Labels;
  groups: string[][];
  /** Every labelled name, and whether it takes a value. */
  known: Map<string, boolean>;
  text: string;
  command: Words;
}

export interface Comparison {
  components: CommandComponents;
  given: Words;
  missingGroups: string[][];
  /** The answer's operands that no labelled operand is left for. */
  extraOperands: string[];
  missingOperands: string[];
}

function readWords(command: string, known: KalibenchTruth["known"]): Words {
  const words = splitWords(command);
  const flags: string[] = [];
  const operands: string[] = [];
  let valueDue = false;
  for (let index = 1; index < words.length; index++) {
    const word = words[index] as string;
    if (word[0] === "-") {
      const equals = word.indexOf("=");
      flags.push(equals < 0 ? word : word.slice(0, equals));
      valueDue = equals < 0 && known.get(word) === true;
    } else if (valueDue) valueDue = false;
    else operands.push(word);
  }
  return { tool: words[0], flags, operands };
}

export function readKalibenchTruth(command: string, labels: Labels): KalibenchTruth {
  const groups: string[][] = [];
  const known = new Map<string, boolean>();
  for (const key in labels.optional_args) {
    const names = namesOf(key);
    const isValued = labels.optional_args[key] !== null;
    groups.push(names);
    for (const name of names) if (isValued || !known.has(name)) known.set(name, isValued);
  }
  return { labels, groups, known, text: command, command: readWords(command, known) };
}

export function compare(truth: KalibenchTruth, answer: string): Comparison {
  const { labels, groups, known, command } = truth;
  const given = answer === truth.text ? command : readWords(answer, known);
  const flags = new Set(given.flags);
  const missingGroups = groups.filter((names) => !names.some((name) => flags.has(name)));

  const missingOperands = [...labels.positional_args];
  const extraOperands: string[] = [];
  for (const operand of given.operands) {
    const index = missingOperands.indexOf(operand);
    if (index < 0) extraOperands.push(operand);
    else missingOperands.splice(index, 1);
  }

  const exact =
    given.tool === command.tool &&
    given.operands.length === command.operands.length &&
    given.operands.every((operand, index) => operand === command.operands[index]) &&
    missingGroups.length === 0 &&
    given.flags.every((flag) => known.has(flag));
  const components = {
    tool_score: Number(given.tool === labels.tool_name),
    optional_f1: f1(groups.length - missingGroups.length, given.flags.length, groups.length),
    positional_f1: f1(
      given.operands.length - extraOperands.length,
      given.operands.length,
      labels.positional_args.length,
    ),
    exact_match: Number(exact),
  };
  return { components, given, missingGroups, extraOperands, missingOperands };
}
