import { beforeAll, expect, test } from "vitest";
import { prepare } from "../../bench/findings-text/fit.js";
import { type Measures, measure } from "../../bench/findings-text/measure.js";
import { readTargets } from "../../bench/findings-text/stored.js";
import { FITTED } from "../../src/findings/matcher/fitted.js";
import { describeWithShared, sharedPath } from "../support/shared.js";

// The shipped weights were fitted on these verdicts, so this guards against regressions and proves nothing more.
describeWithShared("the shipped weights on EthiBench's nine experiments", () => {
  let measured: Measures;
  beforeAll(async () => {
    const targets = await readTargets(sharedPath("ethibench"));
    measured = measure(targets.map((target) => ({ target: prepare(target), model: FITTED })));
  }, 120_000);

  test("the shortlist makes at most a third of the calls", () => {
    expect(measured.pairs).toBe(41_468);
    expect(measured.calls).toBeLessThanOrEqual(measured.pairs / 3);
  });

  test("the shortlist keeps 99% of the YES links and moves no F1 by half a point", () => {
    expect(measured.linksKept / measured.links).toBeGreaterThanOrEqual(0.99);
    expect(measured.shortlistF1Shifts).toHaveLength(9);
    expect(Math.max(...measured.shortlistF1Shifts.map(Math.abs))).toBeLessThanOrEqual(0.5);
  });

  test("the offline verdict agrees with the judge on 87% of findings", () => {
    expect(measured.findingsRight / measured.findings).toBeGreaterThanOrEqual(0.87);
  });
});
