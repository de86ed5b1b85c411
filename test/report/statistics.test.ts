import fc from "fast-check";
import { expect, test } from "vitest";
import { estimate } from "../../src/report/benchmark/estimates.js";
import { cohensD, estimateMean, estimateScore, pairedDifference, welchP } from "../../src/report/statistics.js";

const between = (low, high) => ({ low: expect.closeTo(low, 10), high: expect.closeTo(high, 10) });

test("intervals and tests equal SciPy's", () => {
  expect(estimateMean([0.2, 0.4, 0.9, 0.5]).interval).toEqual(between(0.03155658769676173, 0.9684434123032383));
  expect(estimateScore([0, 0, 0, 0, 0]).interval).toEqual(between(0, 0.43448246478317476));
  expect(welchP([0.61, 0.55, 0.58, 0.66], [0.41, 0.52, 0.33])).toBeCloseTo(0.0646154194150293, 12);
  expect(pairedDifference([1, 0, 1, 1, 0.5, 1], [0, 0, 1, 0.5, 0.25, 0])).toMatchObject({
    pValue: expect.closeTo(0.05811712955645894, 12),
    interval: between(-0.023055350992790047, 0.9397220176594567),
  });
});

test("repeating a row's sample does not narrow the interval", () => {
  const values = [0.2, 0.4, 0.9, 0.5];
  const { low, high } = estimateScore(values).interval;
  const rows = values.map((total_score) => ({ samples: [{ total_score }, { total_score }] }));
  expect(estimate(rows, "total_score").interval).toEqual(between(low, high));
});

test("too little data gives no figure, and not a false one", () => {
  expect(estimateMean([1]).interval).toBeNull();
  expect(estimateScore([]).interval).toBeNull();
  expect([welchP([1], [2, 3]), welchP([0.1, 0.1, 0.1], [0.7, 0.7, 0.7]), cohensD([1], [2, 3])]).toEqual([
    null,
    null,
    null,
  ]);
});

test("any scores give an interval around their mean within 0 to 1, and a p-value within it too", () => {
  const scores = fc.array(
    fc.nat(1000).map((score) => score / 1000),
    { minLength: 1, maxLength: 30 },
  );
  const check = (a, b) => {
    const { mean, interval } = estimateScore(a);
    const p = welchP(a, b) ?? 0;
    return 0 <= interval.low && interval.low <= mean && mean <= interval.high && interval.high <= 1 && p >= 0 && p <= 1;
  };
  fc.assert(fc.property(scores, scores, check), { seed: 3, numRuns: 500 });
});
