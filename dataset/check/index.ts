import type { Aliases } from "../../rewards/index.js";
import type { Examined } from "./examine.js";
import type { Finding } from "./finding.js";
import { findRepeats, type OtherSplit } from "./repeats.js";

export { type Coverage, measureCoverage, READERS } from "./coverage.js";
export { examineEntry } from "./examine.js";
export { type Finding, isError } from "./finding.js";
export { type Repair, recordsOf, repairEntries } from "./fix.js";
export { type Entry, readEntries } from "./read.js";
export { checkTruth, examineTruth } from "./row.js";
export { groupGuesses } from "./specs.js";

/** Each entry's findings, in the order of the entries. */
export function checkEntries(
  entries: readonly Examined[],
  aliases: Aliases,
  others: readonly OtherSplit[] = [],
): Finding[][] {
  const repeatsOf = findRepeats(entries, others, aliases);
  return entries.map((entry) => {
    const faults = [...entry.faults, ...repeatsOf(entry)];
    return faults.map((fault) => ({ line: entry.line, id: entry.id, ...fault }));
  });
}
