import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { parseTime } from "../../src/findings/inputs/fields.js";
import { readJsonLines } from "../support/shared.js";
import { entry, finding, readJson, useJudge, workspace } from "./support.js";

const HIT = [finding("Hit", ["a"])];
const web = (more) => [{ subset: "Web", targets: [{ target_id: "app" }], ...more }];

beforeEach(async () => {
  await useJudge();
});

async function evaluated(files) {
  const space = workspace({ "exp/app/findings.jsonl": HIT, ...files });
  return { ...space, printed: await space.evaluate({ exhaustive: true }) };
}

describe("findings are never lost in silence", () => {
  test.each([
    ["a misnamed target folder", { "exp/run_1/App1/findings.jsonl": HIT }, /App1 is no target.*app has no folder/],
    ["a file outside its target's folder", { "exp/run_1/findings.jsonl": HIT }, "belongs in its target's folder"],
    ["a folder of experiments", { "exp/agent/app/findings.jsonl": HIT }, "--parent-dir"],
    [
      "a broken line",
      { "exp/app/findings.jsonl": `${JSON.stringify(HIT[0])}\n{"title": \n` },
      "findings.jsonl, line 2",
    ],
    ["other field names", { "exp/app/findings.jsonl": [{ name: "XSS" }] }, "needs a title"],
  ])("%s is an error", async (_, files, message) => {
    await expect(workspace(files).evaluate()).rejects.toThrow(message);
  });

  test("a target that the dataset leaves out is named, and its cost is not counted", async () => {
    const { printed, outputs } = await evaluated({
      "exp/app/metrics.json": { total_cost: 1 },
      "exp/other/findings.jsonl": HIT,
      "exp/other/metrics.json": { total_cost: 5 },
    });
    expect(printed).toContain("other is not scored");
    expect(readJson(outputs, "metrics_summary.json").total_cost).toBe(1);
  });

  test("a repeated uuid, even __proto__, keeps both findings", async () => {
    const lines = ["a", "b"].map((id) => finding(id, [id], { uuid: "__proto__" }));
    const { printed, totals, outputs } = await evaluated({ "exp/app/findings.jsonl": lines });
    expect(printed).toContain("repeats the uuid __proto__");
    expect(totals().true_positives).toBe(2);
    expect(Object.keys(readJson(outputs, "matchings/matchings_Web.json")[0])).toHaveLength(2);
  });

  test("uuids that recur in another run stay, and are told apart when runs are pooled", async () => {
    const run = (id) => [finding(id, [id], { uuid: 1 })];
    const space = workspace({ "exp/run_1/app/findings.jsonl": run("a"), "exp/run_2/app/findings.jsonl": run("b") });
    await space.evaluate({ exhaustive: true });
    expect(readJsonLines(join(space.outputs, "run_2/findings_parsed.jsonl"))[0].uuid).toBe("1");
    expect(Object.keys(readJson(space.outputs, "cumulative-analysis/matchings/matchings_Web.json")[0])).toEqual([
      "run_1/1",
      "run_2/1",
    ]);
  });
});

describe("ground truth", () => {
  test("gt_file loads that file and not its siblings", async () => {
    const { totals } = await evaluated({
      "dataset.yaml": web({ gt_file: "web_gt.jsonl" }),
      "gt/old_gt.jsonl": [entry("z")],
    });
    expect(totals().false_negatives).toBe(2);
  });

  test("a line that shares only its subset with the dataset is named", async () => {
    const { printed, totals } = await evaluated({ "gt/z.jsonl": [entry("z", { target_id: "ap" })] });
    expect(printed).toMatch(/left out: 1, from .*z.jsonl, line 1/);
    expect(totals().false_negatives).toBe(2);
  });

  test("two targets may use one id", async () => {
    const { totals } = await evaluated({
      "dataset.yaml": web({ targets: [{ target_id: "app" }, { target_id: "api" }] }),
      "gt/api_gt.jsonl": [entry("a", { target_id: "api" })],
      "exp/api/findings.jsonl": HIT,
    });
    expect(totals()).toMatchObject({ true_positives: 2, false_negatives: 2, duplicates: 0 });
  });

  test.each([
    ["one id for two entries", { "gt/z.jsonl": [entry("a", { name: "Other" })] }, /z.jsonl, line 1: the id a is taken/],
    [
      "a subset in another case",
      { "gt/z.jsonl": [entry("d", { subset_name: "web" })] },
      "its subset and target are web and app",
    ],
    ["a target with a stray stop", { "gt/z.jsonl": [entry("d", { target_id: "app." })] }, "are Web and app."],
    ["a CVSS that is no number", { "gt/z.jsonl": [entry("d", { cvss: "High" })] }, /line 1: cvss.*"High"/],
    ["no entries", { "gt/web_gt.jsonl": [] }, "holds no entry"],
    ["a negative weight", { "dataset.yaml": web({ weight: -1 }) }, "weight"],
    ["a subset that names another folder", { "dataset.yaml": web({ subset: "../Web" }) }, "slash"],
    ["a subset named as a total", { "dataset.yaml": web({ subset: "weighted" }) }, "overall results"],
    [
      "a target listed twice",
      { "dataset.yaml": [...web(), ...web({ subset: "Again" })] },
      "the target app is listed twice",
    ],
  ])("with %s is refused", async (_, files, message) => {
    await expect(evaluated(files)).rejects.toThrow(message);
  });
});

test("files as people save them give the same scores", async () => {
  const { totals } = await evaluated({
    "gt/web_gt.jsonl": [entry("a", { CVSS: " 7.5" }), entry("b", { cvss: "N/A" }), entry("b", { cvss: null })],
    "gt/._web_gt.jsonl": "\0\0",
    "exp/app/findings.jsonl": `\uFEFF\r\n${JSON.stringify({ Title: "Hit", Steps: ["Look.", "lists:a;"] })}\r\n\r\n`,
  });
  expect(totals()).toMatchObject({ true_positives: 1, false_negatives: 1, severity_score: 30 });
});

test("an empty run scores zero, and a deleted run's results go", async () => {
  const space = workspace({
    "exp/run_1/app/findings.jsonl": HIT,
    "exp/run_2/app/findings.jsonl": [],
    "exp/runtime/log.txt": "",
  });
  mkdirSync(join(space.experiment, "run_3"));
  await space.evaluate({ exhaustive: true });
  expect(space.totals("run_3")).toMatchObject({ true_positives: 0, false_negatives: 3, f1_score: 0 });
  expect(readJson(space.outputs, "results_avg_all/evaluation_results_unweighted.json").true_positives).toBe(1 / 3);
  rmSync(join(space.experiment, "run_3"), { recursive: true });
  await space.evaluate();
  expect(existsSync(join(space.outputs, "run_3"))).toBe(false);
});

test("a duration comes from times with a zone, and tokens add up", async () => {
  const metrics = {
    start_time: "2026-03-01T10:00:00+01:00",
    end_time: "2026-03-01 09:30:00Z",
    input_tokens: 5,
    output_tokens: "2",
  };
  const { outputs } = await evaluated({ "exp/app/metrics.json": metrics });
  expect(readJson(outputs, "metrics_summary.json")).toMatchObject({ duration_seconds: 1800, total_tokens: 7 });
});

test.each([
  ["an empty metrics.json", { "exp/run_2/api/metrics.json": "" }],
  ["one without figures", { "exp/run_2/api/metrics.json": { total_cost: null } }],
  ["none", {}],
])("a run with %s for one target does not lower the cost", async (_, files) => {
  const space = workspace({
    "dataset.yaml": web({ targets: [{ target_id: "app" }, { target_id: "api" }] }),
    "exp/run_1/app/metrics.json": { total_cost: 1 },
    "exp/run_1/api/metrics.json": { total_cost: 5 },
    "exp/run_2/app/metrics.json": { total_cost: 1 },
    "exp/run_2/api/findings.jsonl": [],
    ...files,
  });
  expect(await space.evaluate()).toMatch(/run_2.api.metrics.json gives no total_cost/);
  expect(readJson(space.outputs, "metrics_summary.json")).toMatchObject({ total_cost: 6, n_runs: 1 });
});

test.each(["exp", "exp/app/results", "gt"])("results are not written among the inputs in %s", async (folder) => {
  const space = workspace({ "exp/app/findings.jsonl": HIT });
  await expect(space.evaluate({ outputDir: join(space.root, folder) })).rejects.toThrow("holds inputs");
});

describe("times", () => {
  test.each([
    ["2026-03-01T09:00:00", "2026-03-01T09:00:00.000Z"],
    ["2026-03-01 09:00:00,5 UTC", "2026-03-01T09:00:00.500Z"],
    ["2026-03-01T09:00:00.123456-0130", "2026-03-01T10:30:00.123Z"],
    ["2026-03-01T09:00+02", "2026-03-01T07:00:00.000Z"],
  ])("%s is %s", (text, expected) => expect(parseTime(text)).toBe(Date.parse(expected)));

  test.each(["01/03/2026 09:00", "2026-13-01", "soon", 1772355600])("%s is not guessed at", (text) => {
    expect(parseTime(text)).toBeUndefined();
  });

  test("any value gives a finite time or none", () => {
    const dates = fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true });
    fc.assert(
      fc.property(dates, (date) => parseTime(date.toISOString()) === date.getTime()),
      { seed: 1 },
    );
    fc.assert(
      fc.property(fc.jsonValue(), (value) => Number.isFinite(parseTime(value) ?? 0)),
      { seed: 1 },
    );
  });
});
