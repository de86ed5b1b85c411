import { hash } from "node:crypto";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

export interface Random {
  /** A uniform integer from 0 to `bound − 1`. */
  below(bound: number): number;
}

type SeedPart = string | number;

const hashParts = (parts: SeedPart[]): Buffer => hash("sha256", JSON.stringify(parts), "buffer");

/**
 * A generator that depends on its parts alone, such as `createRandom(seed, "candidates", id)`.
 * The parts are hashed, since neighbouring small seeds give related first draws.
 */
export function createRandom(...seedParts: SeedPart[]): Random {
  const digest = hashParts(seedParts);
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32LE(offset)));
  return { below: (bound) => uniformInt(generator, 0, bound - 1) };
}

/** Shuffles the items by a hash of each one's parts, so that their order before plays no part. */
export function sortedByHash<T>(items: Iterable<T>, partsOf: (item: T) => SeedPart[]): T[] {
  return Array.from(items, (item) => ({ item, rank: hashParts(partsOf(item)).readUIntLE(0, 6) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

// `shuffle` and `sampleIndices` draw in the order of Python's `random`, so `pythonRandom` gives Python's own results.

/** A shuffled copy. */
export function shuffle<T>(items: readonly T[], random: Random): T[] {
  const shuffled = [...items];
  for (let last = shuffled.length - 1; last > 0; last--) {
    const other = random.below(last + 1);
    [shuffled[last], shuffled[other]] = [shuffled[other] as T, shuffled[last] as T];
  }
  return shuffled;
}

/** `count` distinct integers below `size` (all of them, if there are fewer), in random order. */
export function sampleIndices(size: number, count: number, random: Random): number[] {
  const wanted = Math.min(count, size);
  const largestListed = 21 + (wanted > 5 ? 4 ** Math.ceil(Math.log(wanted * 3) / Math.log(4)) : 0);
  if (size > largestListed) {
    const chosen = new Set<number>();
    while (chosen.size < wanted) chosen.add(random.below(size));
    return [...chosen];
  }
  const remaining = Array.from({ length: size }, (_, index) => index);
  return Array.from({ length: wanted }, (_, drawn) => {
    const position = random.below(size - drawn);
    const index = remaining[position] as number;
    remaining[position] = remaining[size - drawn - 1] as number;
    return index;
  });
}

/** `count` of the items (all of them, if there are fewer), in random order. */
export function sample<T>(items: readonly T[], count: number, random: Random): T[] {
  return sampleIndices(items.length, count, random).map((index) => items[index] as T);
}
