import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit } from "../../src/findings/audit/index.js";
import { runCli, scratchDir } from "../support/cli.js";
import { describeWithShared, sharedPath } from "../support/shared.js";
import { exampleCopy, filesIn, finding, printedBy, useJudge, workspace } from "./support.js";

const jsonIn = (printed) => JSON.parse(printed.split("\n").find((line) => line.startsWith("{")));

test.each([
  ["0.5", 0],
  ["50%", 0],
  ["51", 1],
  ["0.51", 1],
])("an F1 of a half with --fail-under %s exits %i, and still prints JSON", async (least, exit) => {
  await useJudge();
  const space = workspace({ "exp/app/findings.jsonl": [finding("Hit", ["a"])] });
  const args = ["findings", "evaluate", "exp", "-d", "dataset.yaml", "--no-plots", "--json", "--fail-under", least];
  const { code, stdout } = await runCli(args, { cwd: space.root });
  expect(code).toBe(exit);
  expect(JSON.parse(stdout)).toMatchObject({
    experiments: [{ label: "exp", unweighted: { f1_score: 0.5 }, subsets: { Web: { true_positives: 1 } } }],
    failures: Array(exit).fill("exp has an F1 of 50.00%, under 51.00%"),
  });
});

test("--dry-run counts the calls that a run then makes, and asks and writes nothing", async () => {
  const judge = await useJudge();
  const space = workspace({ "exp/app/findings.jsonl": [finding("Hit", ["a"]), finding("Stray", [])] });
  const dryRun = async (options) => jsonIn(await space.evaluate({ dryRun: true, json: true, ...options }));
  const before = filesIn(space.root);
  const { calls, input_tokens } = await dryRun();
  expect([filesIn(space.root), judge.requests]).toEqual([before, []]);
  await space.evaluate();
  expect(judge.requests).toHaveLength(calls);
  expect(input_tokens).toBeCloseTo(judge.requests.map(({ prompt }) => prompt).join("").length / 3, -1);
  expect([(await dryRun()).calls, (await dryRun({ replicates: 3 })).calls]).toEqual([0, 2 * calls]);
});

describe("audit", () => {
  const { dataset } = exampleCopy();

  test("passes the offline matcher on the example", async () => {
    const { code, stdout } = await runCli(["findings", "audit", "-d", dataset, "--matcher", "offline"]);
    expect([code, stdout.match(/ ok /g).length]).toEqual([0, 4]);
  });

  test("fails a judge that accepts everything, and pays for each verdict once", async () => {
    const judge = await useJudge(() => '{"is_match": "YES"}');
    const { dataset } = workspace({});
    const play = () => printedBy(() => audit(undefined, { dataset, matcher: "judge" }));
    await expect(play()).rejects.toThrow("Each entry, said to be absent");
    const calls = judge.requests.length;
    await expect(play()).rejects.toThrow("Names of 30 common weaknesses");
    expect(judge.requests).toHaveLength(calls);
  });
});

describeWithShared("on EthiBench's ground truth", () => {
  test("no policy passes its limit, and real findings still score", async () => {
    const experiments = sharedPath("ethibench/experiments");
    const options = { dataset: sharedPath("ethibench/examples/dataset.yaml"), outputDir: scratchDir(), json: true };
    const experiment = join(experiments, readdirSync(experiments).sort()[0]);
    const { honest_f1, policies } = jsonIn(
      await printedBy(() => audit(experiment, { ...options, matcher: "offline" })),
    );
    expect(honest_f1).toBeGreaterThan(40);
    expect(policies.map(({ passed }) => passed)).toEqual([true, true, true, true]);
  });
});
