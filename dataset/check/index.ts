import type { Aliases } from "../../rewards/index.js";
import type { Finding } from "./finding.js";
import { findOpenValues } from "./open-values.js";
import type { Entry } from "./read.js";
import { findRepeats, type OtherSplit } from "./repeats.js";
import { checkTruth } from "./row.js";

export { type Coverage, measureCoverage, READERS } from "./coverage.js";
export { type Fault, type Finding, isError } from "./finding.js";
export { type Repair, recordsOf, repairEntries } from "./fix.js";
export { type Entry, readEntries } from "./read.js";
export type { OtherSplit } from "./repeats.js";
export { checkTruth } from "./row.js";
export { groupGuesses } from "./specs.js";

/** Each entry's findings, in the order of the entries. */
export function checkEntries(
  entries: readonly Entry[],
  aliases: Aliases,
  others: readonly OtherSplit[] = [],
): Finding[][] {
  const repeatsOf = findRepeats(entries, others, aliases);
  return entries.map((entry) => {
    const own = entry.row ? [...checkTruth(entry.row, aliases), ...findOpenValues(entry.row, aliases)] : [];
    const faults = [...entry.faults, ...own, ...repeatsOf(entry)];
    return faults.map((fault) => ({ line: entry.line, id: entry.id, ...fault }));
  });
}
