import { type Aliases, compileTruth, readTruth, type Truth } from "../rewards/index.js";

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Whether `query` has `value`, and not as part of a longer name. */
export const mentions = (query: string, value: string): boolean =>
  new RegExp(`(?<![\\w/-]|\\w\\.)${escaped(value)}(?![\\w/-]|\\.\\w)`, "i").test(query);

/** Those of a command's `words` that the scorer would leave open. A script or a target of deletion never is. */
export function usableSlots(truth: Truth, words: readonly string[], aliases?: Aliases): string[] {
  return words.length > 0 ? readTruth(compileTruth({ ...truth, slots: [...words] }, aliases)).slots : [];
}
