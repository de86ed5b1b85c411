import { createComparer } from "./features.js";
import { FITTED } from "./fitted.js";
import { decide } from "./model.js";
import { readEntry, readFinding } from "./reading.js";
import type { TextMatcher, TruthText } from "./types.js";

export type { TextMatcher, TextVerdict } from "./types.js";

/**
 * Matches findings to one target's entries by their text alone. A verdict depends on the finding and on the set of
 * entries, never on their order or on other findings.
 */
export function createTextMatcher(entries: readonly TruthText[]): TextMatcher {
  const ids = entries.map(({ id }) => id);
  const compare = createComparer(entries.map(readEntry));
  return (finding) =>
    decide(compare(readFinding(finding)), FITTED).map((verdict, at) => ({ id: ids[at] as string, ...verdict }));
}
