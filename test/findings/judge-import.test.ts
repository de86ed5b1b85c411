import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { runCli, scratchDir } from "../support/cli.js";
import { callsFor, FINDINGS, twoFindings } from "./judge-support.js";
import { entry, filesIn, finding, readJson, useJudge, writeFiles } from "./support.js";

describe("EthiBench's verdicts", () => {
  const parsed = (uuids) =>
    FINDINGS.map((line, index) => ({ ...line, uuid: uuids[index], target_id: "app", subset_name: "Web" }));
  const stored = (files = {}) =>
    twoFindings({
      "exp/evaluation_outputs/findings_parsed.jsonl": parsed(["u1", "u2"]),
      "exp/evaluation_outputs/raw_matchings/matchings_Web.json": [
        { u1: { selected_gt_ids: ["a"] }, u2: { selected_gt_ids: ["c"] } },
      ],
      "exp/evaluation_outputs/results/evaluation_results_Web.json": [{ true_positives: 2, false_negatives: 1 }],
      ...files,
    });

  test("are imported once, and an edit to them is refused with the way forward", async () => {
    const space = stored();
    expect(await space.evaluate({ exhaustive: true })).toContain("imported 6");
    expect(await space.evaluate()).not.toContain("imported");
    expect(readJson(space.outputs, "earlier_results/results/evaluation_results_Web.json.bak")).toEqual([
      { true_positives: 2, false_negatives: 1 },
    ]);
    const edited = [{ u1: { selected_gt_ids: [] }, u2: { selected_gt_ids: [] } }];
    writeFiles(space.outputs, { "raw_matchings/matchings_Web.json": edited });
    await expect(space.evaluate()).rejects.toThrow("findings review");
    expect(readJson(space.outputs, "raw_matchings/matchings_Web.json")).toEqual(edited);
  });

  test("do not cover an edited finding, and are kept when results replace them", async () => {
    const space = stored({ "exp/app/findings.jsonl": [FINDINGS[0], finding("Second, edited", [])] });
    expect(await callsFor(await useJudge(), space)).toBe(3);
    expect(space.totals().true_positives).toBe(1);
    writeFiles(space.root, { "exp/app/findings.jsonl": FINDINGS });
    await space.evaluate();
    expect(space.totals().true_positives).toBe(2);
  });

  test("do not cover an entry that was added since", async () => {
    const judge = await useJudge();
    await callsFor(judge, stored({ "gt/web_gt.jsonl": ["a", "b", "c", "d"].map((id) => entry(id)) }));
    expect(judge.requests.filter(({ prompt }) => prompt.includes("entry:d;"))).toHaveLength(2);
    expect(judge.requests.filter(({ prompt }) => prompt.includes("entry:a;"))).toHaveLength(0);
  });

  test("do not cover findings that shared a uuid", async () => {
    const space = stored({ "exp/evaluation_outputs/findings_parsed.jsonl": parsed(["u1", "u1"]) });
    expect(await callsFor(await useJudge(), space)).toBe(6);
  });

  test("belong to the judge of their import, until --reimport", async () => {
    const space = stored();
    await space.evaluate();
    vi.stubEnv("ETHIBENCH_LLM_MODEL", "another");
    const { stderr } = await runCli(["findings", "evaluate", space.experiment, "-d", space.dataset]);
    expect(stderr).toMatch(/add --reimport\n.*unjudged/);
    await space.evaluate({ reimport: true });
    expect(space.totals().true_positives).toBe(2);
  });

  test("serve --output-dir, which leaves the experiment as it was", async () => {
    const [space, outputDir] = [stored(), scratchDir()];
    const before = filesIn(space.experiment);
    await space.evaluate({ outputDir });
    expect(readJson(outputDir, "results/evaluation_results_Web.json")[0].true_positives).toBe(2);
    expect(filesIn(space.experiment)).toEqual(before);
  });

  test("are never made up from drygrade's own results", async () => {
    const [space, judge] = [twoFindings(), await useJudge()];
    await callsFor(judge, space);
    rmSync(join(space.outputs, "verdict_cache"), { recursive: true });
    expect(await callsFor(judge, space)).toBe(6);
  });

  test("are safe from an estimate", async () => {
    const space = stored();
    await expect(space.evaluate({ matcher: "offline", outputDir: space.outputs })).rejects.toThrow(
      "is for judged results",
    );
    expect(existsSync(join(space.outputs, "evaluation.json"))).toBe(false);
  });
});
