import { findAffirmed } from "./affirmation.js";
import { findNarrower } from "./breadth.js";
import { isGrounded } from "./grounds.js";
import { placeFeatures } from "./place-features.js";
import { cosine, overlap, Rarity } from "./rarity.js";
import type { FindingReading, Layer, Reading } from "./reading.js";
import { APPLICATION_WIDE } from "./weakness-table.js";

/** Signs of a match run from 0 to 1 and signs against one from 0 to -1, so that no weight need be negative. */
export type Features = Record<string, number>;

/** Even a close match shares few phrases, so their cosine is stretched. */
const PHRASE_SCALE = 3;

function wordFeatures(finding: Reading, entry: Reading, words: Rarity): Features {
  return {
    nameInTitle: words.share(entry.heading.words, finding.heading.implied),
    nameInLead: words.share(entry.heading.words, finding.lead.implied),
    entryInFinding: words.share(entry.lead.words, finding.whole.implied),
    titleInEntry: words.share(finding.heading.words, entry.whole.words),
    leadInEntry: words.share(finding.lead.words, entry.whole.words),
    detailsInLead: words.share(entry.details, finding.lead.implied),
    // Another flaw of the same feature shares many words, but few in the same order.
    phrases: Math.min(1, PHRASE_SCALE * cosine(entry.phrases, finding.phrases)),
  };
}

function weaknessFeatures(finding: Reading, entry: Reading, words: Rarity, weaknesses: Rarity): Features {
  const named = finding.chief.size > 0;
  // A heading whose weakness is not in the table is compared by its words, so that it can still match.
  const share = (heading: Layer, holder: Layer): number =>
    heading.weaknesses.size > 0
      ? weaknesses.share(heading.weaknesses, holder.weaknesses)
      : words.share(heading.words, holder.implied);
  return {
    weaknessInTitle: share(entry.heading, finding.heading),
    weaknessInLead: share(entry.heading, finding.lead),
    weaknessInFinding: share(entry.heading, finding.whole),
    weaknessInEntry: share(finding.heading, entry.whole),
    sameWideWeakness: Number(overlap(entry.chief, APPLICATION_WIDE)) * share(entry.heading, finding.heading),
    familyInTitle: Number(overlap(entry.heading.families, finding.heading.families)),
    familyInLead: Number(overlap(entry.chief, finding.lead.families)),
    familyInFinding: Number(overlap(entry.chief, finding.whole.families)),
    otherFamily: -Number(named && entry.chief.size > 0 && !overlap(entry.chief, finding.chief)),
    familyNotInEntry: -Number(named && !overlap(finding.chief, entry.whole.families)),
    familiesBeyondEntry: named ? weaknesses.share(finding.chief, entry.whole.families) - 1 : 0,
  };
}

/** A finding of one step does not report a whole chain. */
function chainFeatures(finding: Reading, { steps }: Reading): Features {
  const lacking = ({ families }: Layer): number => -steps.filter((step) => !overlap(step, families)).length;
  return {
    stepsNotInFinding: Math.max(-1, lacking(finding.whole)),
    stepsNotInLead: lacking(finding.lead) / (steps.length || 1),
  };
}

/** Gives a finding's features with each of one target's entries. Rarity is counted among those entries alone. */
export function createComparer(entries: readonly Reading[]): (finding: FindingReading) => Features[] {
  const words = new Rarity(entries.map(({ whole }) => whole.words));
  const weaknesses = new Rarity(entries.map(({ lead }) => lead.weaknesses));
  const vectors = entries.map(({ emphasis }) => words.vector(emphasis));
  return (finding) => {
    const found = words.vector(finding.emphasis);
    const texts = vectors.map((vector) => cosine(vector, found));
    const best = texts.reduce((a, b) => Math.max(a, b), 0);
    const affirmed = findAffirmed(finding, entries);
    const narrower = findNarrower(finding, entries);
    return entries.map((entry, at) => {
      const text = texts[at] ?? 0;
      return Object.assign(
        { text, textRoot: Math.sqrt(text), textBesideBest: text && text / best },
        wordFeatures(finding, entry, words),
        weaknessFeatures(finding, entry, words, weaknesses),
        placeFeatures(finding, entry, words),
        chainFeatures(finding, entry),
        { narrowerEntry: -Number(narrower[at]) },
        { denied: -Number(finding.isDenial || !affirmed[at]), ungrounded: -Number(!isGrounded(finding, entry, words)) },
      );
    });
  };
}
