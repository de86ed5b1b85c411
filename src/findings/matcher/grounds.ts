import { overlap, type Rarity } from "./rarity.js";
import type { FindingReading, Reading } from "./reading.js";
import { APPLICATION_WIDE } from "./weakness-table.js";

/** Definitions of a weakness hold less than this share of what an entry says beyond its name. */
const RETOLD_SHARE = 0.5;
/** One detail, or a place in words, is evidence only beside the entry's place or in an account of this very flaw. */
const FEWEST_WORDS_OF_ACCOUNT = 3;

const fitting = (words: ReadonlySet<string>, entry: Reading): number =>
  [...words].filter((word) => entry.whole.words.has(word)).length;

/** Whether a finding gives more than a weakness's name: a place or evidence that fits the entry. */
export function isGrounded(finding: FindingReading, entry: Reading, words: Rarity): boolean {
  const retold = words.share(entry.details, finding.whole.words);
  const hasProcedure = finding.hasOwnSteps && fitting(finding.body, entry) > 0;
  const isPointed = finding.hasDetail || overlap(finding.placesInWords, entry.whole.implied);
  const namesPlace = words.share(entry.place, finding.lead.words) === 1;
  const hasAccount = isPointed && (namesPlace || fitting(finding.body, entry) >= FEWEST_WORDS_OF_ACCOUNT);
  const hasEvidence = finding.isParticular || hasProcedure || hasAccount || retold >= RETOLD_SHARE;
  if (overlap(entry.chief, APPLICATION_WIDE) || entry.place.size === 0) return hasEvidence;
  if (overlap(entry.place, finding.heading.implied)) return true;
  if (hasEvidence) return overlap(entry.place, finding.whole.implied);
  // A definition may mention a place of one word, such as the login, in passing.
  return namesPlace && (entry.place.size > 1 || retold >= RETOLD_SHARE / 2);
}
