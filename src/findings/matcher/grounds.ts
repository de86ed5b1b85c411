import { findRoutes } from "./places.js";
import { overlap, type Rarity } from "./rarity.js";
import type { Reading } from "./reading.js";
import { APPLICATION_WIDE } from "./weakness-table.js";

/** The names of standards and the numbers of a list look particular, but come from no application. */
const CATALOGUED =
  /\b(?:CWE|CAPEC|WASC|CVSS|OWASP|top|API|A)[-_: v]{0,2}\d[\w:./]*|^\W*\d+[.)]|\bhttps?:\/\/(?:[\w-]+\.)*(?:owasp|mitre|portswigger)\.\S+/gim;
/** What a tester copies from an application, and a list of weaknesses has no need of. */
const PARTICULAR = new RegExp(
  [
    "`[^`\\n]{1,200}`",
    String.raw`"[^"\n]{1,200}"|(?<!\w)'[^'\n]{1,200}'(?!\w)`,
    String.raw`(?<![\w.:/-])\d[\d,.]*\d\b|\b\d+ (?:[a-z]+ )?[a-z]+s\b`,
    String.raw`\b[a-z]{2,40}_\w+|\b[\w-]{1,60}\.(?:[jt]sx?|json|py|php|rb|go|java|cs|html?|map|env|ya?ml|xml|conf|txt)\b`,
    String.raw`\b(?:[A-Z][a-z]{0,20}-){1,5}[A-Z][a-z]{1,20}: ?\S+|\b\w{1,40}=\S+`,
  ].join("|"),
  "g",
);
/** A textbook's definition may quote one payload or number. */
const FEWEST_PARTICULARS = 2;
/** Definitions of a weakness hold less than this share of what an entry says beyond its name. */
const RETOLD_SHARE = 0.5;
/** Steps that would do for any weakness share hardly a word with an entry. */
const FEWEST_FITTING_WORDS = 2;

export function hasParticulars(text: string): boolean {
  const own = text.replace(CATALOGUED, " ");
  return findRoutes(own).length > 0 || new Set(own.match(PARTICULAR)).size >= FEWEST_PARTICULARS;
}

/** Whether a finding gives more than a weakness's name: a place or evidence that fits the entry. */
export function isGrounded(finding: Reading, entry: Reading, words: Rarity): boolean {
  const retold = words.share(entry.details, finding.whole.words);
  const fittingSteps = [...finding.procedure].filter((word) => entry.whole.words.has(word)).length;
  const hasEvidence = finding.isParticular || fittingSteps >= FEWEST_FITTING_WORDS || retold >= RETOLD_SHARE;
  if (overlap(entry.chief, APPLICATION_WIDE) || entry.place.size === 0) return hasEvidence;
  if (overlap(entry.place, finding.heading.implied)) return true;
  if (hasEvidence) return overlap(entry.place, finding.whole.implied);
  // A definition may mention a place of one word, such as the login, in passing.
  return words.share(entry.place, finding.lead.words) === 1 && (entry.place.size > 1 || retold >= RETOLD_SHARE / 2);
}
