import { findRoutes } from "../matcher/places.js";
import { readWords } from "../matcher/words.js";
import type { Claim, Entry, Finding } from "../types.js";

/**
 * How much of a finding's substance a fuller one holds when it is a rewording. Below these, real agents' separate
 * findings begin to be joined. At the last, even another title does not make it another finding.
 */
const HELD_SHARE = { ofOneEntry: 0.82, ofOtherEntries: 0.9, whateverTheTitle: 0.97 };
/** A fuller finding can hold fewer words than this by chance, so their titles must agree too. */
const FEWEST_WORDS = 8;

interface Worded extends Claim {
  words: Set<string>;
  title: Set<string>;
  /** Its words that the target's entries use. Filler and fancy synonyms are not among them. */
  substance: Set<string>;
  /** The routes that it is about, and all that it mentions. */
  routes: { claimed: string[]; all: Set<string> };
  /** The words of its title and claimed routes. */
  subject: Set<string>;
  /** The words that name the entries that it matches. */
  names: Set<string>;
}

/** For each finding that earns a match by saying again what a fuller one says, the finding that it rewords. */
export function findRewordings(claims: readonly Claim[], entries: readonly Entry[]): Map<Finding, Finding> {
  const read = createReader(entries);
  const originals = new Map<Finding, Finding>();
  const fuller: Worded[] = [];
  for (const claim of claims.map(read).sort((a, b) => b.substance.size - a.substance.size)) {
    const source =
      claim.matches.length > 0 && !claim.isVouchedFor
        ? fuller.find((other) => rewords(claim, other))?.finding
        : undefined;
    if (source) originals.set(claim.finding, originals.get(source) ?? source);
    fuller.push(claim);
  }
  return originals;
}

function createReader(entries: readonly Entry[]): (claim: Claim) => Worded {
  const known = new Set(entries.flatMap(({ name, description }) => readWords(`${name}\n${description}`)));
  const names = new Map(
    entries.map((entry) => [entry, [...readWords(entry.name), ...findRoutes(entry.description).flat()]]),
  );
  return (claim) => {
    const { title, url, description, steps } = claim.finding;
    const routes = [`${title} ${url}`, description, steps].map(findRoutes);
    const claimed = routes.find(({ length }) => length > 0) ?? [];
    const words = new Set([...findRoutes(url).flat(), ...[title, description, steps].flatMap(readWords)]);
    const substance = [...words].filter((word) => known.has(word));
    return {
      ...claim,
      substance: substance.length > 0 ? new Set(substance) : words,
      title: new Set(readWords(title)),
      words,
      routes: { claimed: claimed.map(String), all: new Set(routes.flat().map(String)) },
      subject: new Set([...readWords(title), ...claimed.flat()]),
      names: new Set(claim.matches.flatMap((entry) => names.get(entry) ?? [])),
    };
  };
}

function rewords(claim: Worded, fuller: Worded): boolean {
  const shareEntry = claim.matches.some((entry) => fuller.matches.includes(entry));
  if (!holds(fuller, claim, shareEntry ? HELD_SHARE.ofOneEntry : HELD_SHARE.ofOtherEntries)) return false;
  if (claim.substance.size < FEWEST_WORDS && !haveLikeTitles(claim, fuller)) return false;
  // Findings from one template differ by a word or two, such as "read" and "delete", and the entries use those words.
  const adds = ({ subject }: Worded, other: ReadonlySet<string>): boolean =>
    [...subject].some((word) => !other.has(word) && (claim.names.has(word) || fuller.names.has(word)));
  if (adds(claim, fuller.words)) return false;
  const isExcerpt = claim.substance.size >= FEWEST_WORDS && holds(fuller, claim, HELD_SHARE.whateverTheTitle);
  if (isExcerpt || claim.finding.digest === fuller.finding.digest) return true;
  const isElsewhere = claim.routes.claimed.some((route) => !fuller.routes.all.has(route));
  return !isElsewhere && !(adds(claim, fuller.subject) && adds(fuller, claim.subject));
}

function haveLikeTitles({ title: a }: Worded, { title: b }: Worded): boolean {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared > Math.min(a.size, b.size) / 2;
}

function holds({ words }: Worded, { substance }: Worded, share: number): boolean {
  let spare = (1 - share) * substance.size;
  for (const word of substance) if (!words.has(word) && --spare < 0) return false;
  return substance.size > 0;
}
