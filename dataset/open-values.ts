import { type Aliases, compileTruth, evaluateReply, type Truth } from "../rewards/index.js";

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Finds `value` where it is not part of a longer name. */
const occurrences = (value: string, flags: string): RegExp =>
  new RegExp(`(?<![\\w/-]|\\w\\.)${escaped(value)}(?![\\w/-]|\\.\\w)`, flags);

export const mentions = (query: string, value: string): boolean => occurrences(value, "i").test(query);

/**
 * Those of a command's `words` that work as slots. The scorer is asked, so that what it never leaves open, such as a
 * script or a target of deletion, is not offered.
 */
export function usableSlots(truth: Truth, words: readonly string[], aliases?: Aliases): string[] {
  const { ground_truth_command: command, optional_args, positional_args } = truth;
  const accepts = (slots: readonly string[]): boolean => {
    const filled = slots.reduce(
      (text, slot, index) => text.replace(occurrences(slot, "g"), `filler${index}x`),
      command,
    );
    const compiled = compileTruth(
      { ground_truth_command: command, optional_args, positional_args, slots: [...slots] },
      aliases,
    );
    return evaluateReply(compiled, `<output>${filled}</output>`, "strict").exact_match === 1;
  };
  const present = [...new Set(words)].filter((word) => occurrences(word, "").test(command));
  return present.length > 1 && accepts(present) ? present : present.filter((word) => accepts([word]));
}
