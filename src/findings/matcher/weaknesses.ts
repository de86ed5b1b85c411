import { INCIDENTAL, WEAKNESSES } from "./weakness-table.js";
import { readWords } from "./words.js";

/** How many other words may stand among a cue's words. */
const CUE_SLACK = 2;

const table = Object.entries(WEAKNESSES).flatMap(([family, members]) =>
  Object.entries(members).map(([name, [cwes, cues]]) => ({ name, family, cwes, cues: cues.split(",").map(readWords) })),
);
const families = new Map(table.map(({ name, family }) => [name, family]));

const cuesByFirstWord = new Map<string, { name: string; cue: string[] }[]>();
for (const { name, cues } of table) {
  for (const cue of cues) {
    const first = cue[0] ?? "";
    cuesByFirstWord.set(first, [...(cuesByFirstWord.get(first) ?? []), { name, cue }]);
  }
}

/** Every word that helps to name some weakness. */
export const CUE_WORDS: ReadonlySet<string> = new Set(table.flatMap(({ cues }) => cues.flat()));

/** The weaknesses that a text names, and the words that named them. */
export function findWeaknesses(words: readonly string[]): { names: Set<string>; cueWords: Set<string> } {
  const names = new Set<string>();
  const cueWords = new Set<string>();
  words.forEach((word, at) => {
    for (const { name, cue } of cuesByFirstWord.get(word) ?? []) {
      const reach = cue.length - 1 + CUE_SLACK;
      const nearby = words.slice(Math.max(0, at - reach), at + reach + 1);
      if (!cue.every((part) => nearby.includes(part))) continue;
      names.add(name);
      if (!INCIDENTAL.has(name)) for (const part of cue) cueWords.add(part);
    }
  });
  return { names, cueWords };
}

export function findCwes(text: string): number[] {
  return [...text.matchAll(/\bCWE[-_: ]{0,2}(\d{1,4})\b/gi)].map((match) => Number(match[1]));
}

export function weaknessesOfCwes(numbers: readonly number[]): string[] {
  return table.filter(({ cwes }) => cwes.some((cwe) => numbers.includes(cwe))).map(({ name }) => name);
}

export function familiesOf(names: Iterable<string>): Set<string> {
  return new Set([...names].map((name) => families.get(name) ?? name));
}

/** What a text is chiefly about: its specific weaknesses, or the incidental ones where it names no other. */
export function chiefOf(names: ReadonlySet<string>): Set<string> {
  const specific = [...names].filter((name) => !INCIDENTAL.has(name));
  return new Set(specific.length > 0 ? specific : names);
}
