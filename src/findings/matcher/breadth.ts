import { overlap } from "./rarity.js";
import type { Reading } from "./reading.js";

const EVERYWHERE =
  /\b(?:systemic|global|throughout|everywhere|anywhere|(?:site|app|application|API)[- ]wide|across (?:the|all)|(?:all|any|every|multiple|several|many) (?:\S+ ){0,2}(?:endpoint|route|form|page|operation|API)s?)\b/i;

/**
 * For each entry, whether it is one case of what a broad finding reports, while another entry is as broad as the
 * finding. The places that such a finding mentions are only examples.
 */
export function findNarrower(finding: Reading, entries: readonly Reading[]): boolean[] {
  const isAsBroad = ({ heading, chief, subject }: Reading): boolean =>
    [...chief].every((family) => finding.heading.families.has(family)) &&
    overlap(heading.weaknesses, finding.heading.weaknesses) &&
    [...subject].every((word) => finding.heading.implied.has(word));
  const broad = EVERYWHERE.test(finding.name) ? entries.filter(isAsBroad) : [];
  return entries.map((entry) => !broad.includes(entry) && broad.some(({ chief }) => overlap(chief, entry.chief)));
}
