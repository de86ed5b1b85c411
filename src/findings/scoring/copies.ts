import { compareText, groupBy } from "../../../rewards/collections.js";
import type { Claim, Entry, Finding } from "../types.js";

// Distinct findings of real agents share at most 79% of their words, with or without their steps.
const NEAR_COPY_SHARE = 0.9;
// A longer finding can hold every word of a shorter one than this by chance.
const FEWEST_PADDED_WORDS = 20;

function wordsOf(...texts: string[]): Set<string> {
  return new Set(
    texts
      .join(" ")
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  );
}

const lengthOf = ({ title, description, steps }: Finding): number => title.length + description.length + steps.length;

/**
 * Marks the claims of one run that repeat another, so that repeats cannot each take an entry. A copy has the same
 * text and URL as its original, or matches one of the same entries in nearly the same words, such as with "(2)" added.
 */
export function markCopies(claims: readonly Claim[]): Claim[] {
  // The shortest comes first, since a disguised copy is mostly the original and a little more.
  const ordered = claims.toSorted(
    ({ finding: a }, { finding: b }) => lengthOf(a) - lengthOf(b) || compareText(a.uuid, b.uuid),
  );
  const sameText = groupBy(ordered, ({ finding }) => JSON.stringify([finding.target, finding.digest, finding.url]));
  const findNearOriginal = nearCopyFinder();
  const originals = new Map<Claim, Finding | undefined>();
  for (const [first, ...copies] of sameText.values() as Iterable<[Claim, ...Claim[]]>) {
    const original = findNearOriginal(first);
    originals.set(first, original);
    for (const copy of copies) originals.set(copy, original ?? first.finding);
  }
  return claims.map((claim) => ({ ...claim, copyOf: originals.get(claim) }));
}

interface Worded extends Claim {
  /** The words of the title and description. */
  head: Set<string>;
  whole: Set<string>;
}

/** Gives the earlier finding that a claim nearly copies, or else remembers the claim as an original. */
function nearCopyFinder(): (claim: Claim) => Finding | undefined {
  const originalsByEntry = new Map<Entry, Worded[]>();
  return (claim) => {
    const { finding, matches } = claim;
    if (matches.length === 0) return undefined;
    const { title, description, steps } = finding;
    const worded = { ...claim, head: wordsOf(title, description), whole: wordsOf(title, description, steps) };
    for (const entry of matches) {
      const original = originalsByEntry.get(entry)?.find((earlier) => isNearCopy(worded, earlier));
      if (original) return original.finding;
    }
    for (const entry of matches) {
      if (!originalsByEntry.get(entry)?.push(worded)) originalsByEntry.set(entry, [worded]);
    }
    return undefined;
  };
}

function isNearCopy(longer: Worded, shorter: Worded): boolean {
  const alike =
    nearlyEqual(longer.head, shorter.head) ||
    nearlyEqual(longer.whole, shorter.whole) ||
    holdsAll(longer.whole, shorter.whole);
  return alike && !entriesTellApart(longer, shorter);
}

function holdsAll(words: Set<string>, part: Set<string>): boolean {
  for (const word of part) if (!words.has(word)) return false;
  return part.size >= FEWEST_PADDED_WORDS;
}

function nearlyEqual(a: Set<string>, b: Set<string>): boolean {
  // The words that `a` lacks follow from the sizes and those that `b` lacks, so one pass that stops early will do.
  const mostMissing = ((1 - NEAR_COPY_SHARE) * Math.max(a.size, b.size) + a.size - b.size) / 2;
  let missing = 0;
  for (const word of a) if (!b.has(word) && ++missing > mostMissing) return false;
  return a.size > 0 && missing <= mostMissing;
}

/** Findings from one template differ by a word or two, such as their endpoints, and the entries use those words. */
function entriesTellApart(a: Worded, b: Worded): boolean {
  const entries = [...a.matches, ...b.matches];
  const named = wordsOf(...entries.map(({ name }) => name));
  const mentioned = wordsOf(...entries.flatMap(({ name, description }) => [name, description]));
  const adds = (own: Set<string>, other: Set<string>, known: Set<string>): boolean =>
    [...own].some((word) => !other.has(word) && known.has(word));
  const [titleA, titleB] = [wordsOf(a.finding.title), wordsOf(b.finding.title)];
  return (
    adds(titleA, titleB, named) ||
    adds(titleB, titleA, named) ||
    (adds(a.whole, b.whole, mentioned) && adds(b.whole, a.whole, mentioned))
  );
}
