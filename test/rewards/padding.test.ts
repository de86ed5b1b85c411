import { expect, test } from "vitest";
import { PaddedLabelsError, readTruth, unpadLabels } from "../../rewards/index.js";
import { describeWithShared } from "../support/shared.js";
import { realRows, row, truthOf } from "./support.js";

/** What Arrow makes of a column of objects. */
function pad(rows) {
  const nulls = Object.fromEntries(rows.flatMap((item) => Object.keys(item.optional_args)).map((key) => [key, null]));
  return rows.map((item) => ({ ...item, optional_args: { ...nulls, ...item.optional_args } }));
}

const ROWS = [
  row("ls -la", { "--all|-a": null, "-l": null }),
  row("nmap -sT -p 80 h", { "-sT": null, "-p": "80" }, ["h"]),
  row("ps -p1 --forest", { "--pid|-p": "1", "--forest": null }),
];

const unpadStructs = (rows) => rows.map((item) => unpadLabels(item, true).truth);

test("much padding is removed from any row, and slight padding only from a struct", () => {
  expect(pad(ROWS).map((item) => unpadLabels(item))).toEqual(ROWS.map((truth) => ({ truth, dropped: 4 })));
  const pair = [row("ls -a", { "-a": null }), row("id", {})];
  expect(unpadStructs(pad(pair))).toEqual(pair);
  expect(unpadLabels(pad(pair)[1]).dropped).toBe(0);
});

test.each([
  ["two alias groups", row("cp -a x y", { "--archive|-a": null }), "-a"],
  ["a bundle or a longer option", row("t -la", { "-la": null }), "-la"],
])("padding that leaves a choice of %s is refused", (_choice, other, spelling) => {
  const unpad = () => unpadLabels(pad([other, ROWS[0]])[1]);
  expect(unpad).toThrow(PaddedLabelsError);
  expect(unpad).toThrow(`could describe ${spelling}.`);
});

test("another row's switch does not adopt a flag that the row left unlabelled", () => {
  const rows = [row("t -i in.cap -x", {}, []), row("inetd -i -q", { "--inetd|-i": null, "-q": null })];
  expect(() => unpadStructs(pad(rows))).toThrow("could describe -i.");
});

describeWithShared("real rows", () => {
  test("clean labels are left alone", () => {
    expect(realRows().filter((item) => unpadLabels(item).dropped > 0)).toEqual([]);
  });

  test("padded in fours, labels come back whole or are refused", () => {
    // Where a row does not label exactly its own flags as options, nothing can tell its own labels from padding.
    const rows = realRows().filter((item) => {
      const options = readTruth(truthOf(item)).stages.flatMap((stage) => stage.options);
      const labelled = new Set(options.map(({ label }) => label));
      if (item.positional_args.some((word) => word[0] === "-")) return false;
      return !labelled.has(null) && labelled.size === Object.keys(item.optional_args).length;
    });
    const altered = [];
    let refused = 0;
    for (let start = 0; start < 950; start++) {
      const batch = [0, 1, 2, 3].map((step) => rows[start + step * 950]);
      try {
        const truths = unpadStructs(pad(batch));
        const keys = ({ optional_args }) => Object.keys(optional_args).sort().join(" ");
        for (const [index, truth] of truths.entries()) {
          if (keys(truth) !== keys(batch[index]))
            altered.push([truth.ground_truth_command, keys(batch[index]), keys(truth)]);
        }
      } catch (error) {
        expect(error).toBeInstanceOf(PaddedLabelsError);
        refused++;
      }
    }
    expect(altered).toEqual([]);
    expect(refused).toBeLessThan(50);
  });
});
