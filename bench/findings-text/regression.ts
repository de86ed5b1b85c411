import type { Features } from "../../src/findings/matcher/features.js";
import { logistic } from "../../src/findings/matcher/model.js";

/** One finding: its features with each entry, and which of those pairs the judge linked. */
export interface Example {
  pairs: Features[];
  linked: boolean[];
  weight: number;
}

/** The slope of a finding's loss along each pair's score. */
export type Loss = (scores: number[], linked: boolean[]) => number[];

/** Logistic loss: each pair is a question of its own. */
export const everyLink: Loss = (scores, linked) => scores.map((score, at) => logistic(score) - Number(linked[at]));

/** Softmax loss over the entries and "none", which scores 0. Any linked entry is a right choice. */
export const oneChoice: Loss = (scores, linked) => {
  const odds = scores.map(Math.exp);
  const all = odds.reduce((sum, odd) => sum + odd, 1);
  const right = odds.reduce((sum, odd, at) => sum + (linked[at] ? odd : 0), 0);
  return odds.map((odd, at) => odd / all - (linked[at] ? odd / right : 0));
};

const PENALTY = 1;
const STEPS = 250;
const STEP_SIZE = 0.5;
const MOMENTUM = 0.9;
const START_BIAS = -6;

/**
 * Ridge regression by projected gradient descent with momentum. No weight falls below its floor, 0 by default: with
 * so few targets to learn from, a weight of the wrong sign is an accident of one of them.
 */
export function regress(examples: readonly Example[], loss: Loss, floors: Features = {}): Features {
  const names = ["bias", ...Object.keys(examples[0]?.pairs[0] ?? {})];
  const tables = examples.map(({ pairs }) => pairs.map((pair) => Float64Array.from(names, (name) => pair[name] ?? 1)));
  const weights = Float64Array.from(names, (name) => (name === "bias" ? START_BIAS : (floors[name] ?? 0)));
  const velocity = new Float64Array(names.length);
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight, i) => (i === 0 ? 0 : PENALTY * weight));
    examples.forEach(({ linked, weight }, at) => {
      const rows = tables[at] ?? [];
      const pulls = loss(
        rows.map((row) => dot(row, weights)),
        linked,
      );
      for (const [pair, row] of rows.entries()) addTo(slope, row, weight * (pulls[pair] ?? 0));
    });
    names.forEach((name, i) => {
      const moved = MOMENTUM * (velocity[i] ?? 0) - (STEP_SIZE * (slope[i] ?? 0)) / examples.length;
      const floor = name === "bias" ? -Infinity : (floors[name] ?? 0);
      const next = Math.max(floor, (weights[i] ?? 0) + moved);
      velocity[i] = next - (weights[i] ?? 0);
      weights[i] = next;
    });
  }
  return Object.fromEntries(names.map((name, i) => [name, Number(weights[i]?.toFixed(2))]));
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

function addTo(sum: Float64Array, row: Float64Array, times: number): void {
  for (let i = 0; i < sum.length; i++) sum[i] = (sum[i] as number) + (row[i] as number) * times;
}
