/** Weighs items, such as words, by how few of a target's entries hold them. */
export class Rarity {
  readonly #weights = new Map<string, number>();
  readonly #unseen: number;

  constructor(entries: readonly Iterable<string>[]) {
    const counts = new Map<string, number>();
    for (const entry of entries) for (const item of entry) counts.set(item, (counts.get(item) ?? 0) + 1);
    // The added entries keep the weights steady where a target has only a few of its own.
    const weigh = (count: number): number => Math.log((entries.length + 5) / (count + 1));
    for (const [item, count] of counts) this.#weights.set(item, weigh(count));
    this.#unseen = weigh(1);
  }

  of(item: string): number {
    return this.#weights.get(item) ?? this.#unseen;
  }

  /** From 0 to 1: the weighted share of `items` that `holder` has. 0 for no items. */
  share(items: Iterable<string>, holder: ReadonlySet<string>): number {
    let held = 0;
    let total = 0;
    for (const item of items) {
      const weight = this.of(item);
      total += weight;
      if (holder.has(item)) held += weight;
    }
    return total && held / total;
  }

  /** A TF-IDF vector of length 1. */
  vector(counts: ReadonlyMap<string, number>): Map<string, number> {
    const weights = [...counts].map(([item, count]) => [item, Math.sqrt(count) * this.of(item)] as const);
    const length = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight * weight, 0));
    return new Map(weights.map(([item, weight]) => [item, weight / length]));
  }
}

export function cosine(a: ReadonlyMap<string, number>, b: ReadonlyMap<string, number>): number {
  let sum = 0;
  for (const [item, weight] of a) sum += weight * (b.get(item) ?? 0);
  return sum;
}

export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  for (const item of a) if (b.has(item)) return true;
  return false;
}
