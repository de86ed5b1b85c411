import { commandPieces, textOf } from "../invocation/print.js";
import { invocationsOf, valuesOf } from "../invocation/tree.js";
import { withGlobsQuoted } from "../shell/word.js";
import type { Accepted } from "./accepted.js";
import { compare } from "./compare.js";

/** One spelling for all the commands that are the same as this one. Invalid shell has only its own text. */
export const canonicalText = ({ text, script, command }: Accepted): string =>
  script.error ? text : textOf(commandPieces(command));

/**
 * Keys by which to look up commands that may be the same. Read by one grammar, those share their canonical text.
 * Rows with labels of their own can name an option differently, but still share their words or their values.
 */
export function samenessKeys(accepted: Accepted): string[] {
  const nodes = invocationsOf(accepted.command);
  const values = nodes.flatMap(valuesOf).map(({ text }) => withGlobsQuoted(text));
  const words = nodes.flatMap(({ stage }) => stage.words);
  return [`text ${canonicalText(accepted)}`, `words ${words.join("\n")}`, `values ${values.sort().join("\n")}`];
}

const accepts = (truth: Accepted, { text, script }: Accepted): boolean =>
  compare({ ...truth, slots: [] }, text, script).outcome === "same";

export const eitherAccepts = (a: Accepted, b: Accepted): boolean => accepts(a, b) || accepts(b, a);
