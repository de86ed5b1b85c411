import { type Aliases, lastSegment, type Truth } from "../../rewards/index.js";
import type { CommandFacts } from "../help-text/command.js";
import { commandOf, stagesOf } from "./gaps.js";

/** The flags after these programs belong to the script that they run. */
export const INTERPRETER = /^(?:java|python[\d.]*|perl|ruby|node|php|mono|wine|pwsh|(?:ba|z)?sh)$/;
/** A name that the aliases file can hold, and that is one option rather than an option with its value. */
const PLAIN_NAME = /^[^\s|=]+$/;

/** Only labels that the row's command bears out count, and the arity is the number of words that it shows. */
export function factsOfLabels(truth: Truth, source: string, aliases: Aliases): CommandFacts[] {
  const stages = truth.optional_args ? stagesOf(truth, aliases) : [];
  // In `run --force|-f`, the shell sees a second program, and the labels fit neither.
  if (stages.some(({ tool }) => tool.startsWith("-"))) return [];
  return stages.flatMap((stage) => {
    const options = stage.options.flatMap(({ label, labelled, values, attached }) => {
      if (label === null || !labelled.every((name) => PLAIN_NAME.test(name))) return [];
      return { names: [...labelled], arity: values.length, joined: attached };
    });
    const script = INTERPRETER.test(lastSegment(stage.tool)) && truth.tool_name;
    const words = script ? [lastSegment(script)] : commandOf(stage, aliases).words;
    return options.length > 0 ? { words, source, options } : [];
  });
}
