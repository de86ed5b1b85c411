import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createPromptBuilder } from "../../dataset/prompts/index.js";
import { readAllRecords } from "../../files/index.js";
import { compileTruth, DEFAULT_SETTINGS, PROFILES, score, truthSchema } from "../../rewards/index.js";
import { runCli, scratchDir, scratchFile } from "../support/cli.js";
import { startServer } from "../support/server.js";
import { describeWithShared, readJsonLines, sharedPath } from "../support/shared.js";
import { listedTools, makeRows, runOn } from "./rows.js";

const rows = makeRows(100, 30);
const exported = (...args) => runOn("export", ...args);
const ids = ({ records }) => records.map((record) => record.custom_id);

test("N rows give 3N records, with labels as JSON text", async () => {
  const { records } = await exported(rows, "--for grpo");
  expect(new Set(ids({ records })).size).toBe(300);
  expect(records[2]).toEqual({
    ...rows[0],
    custom_id: "r0::unrestricted",
    mode: "unrestricted",
    answer_format: "tags",
    reasoning: "required",
    optional_args: '{"--job|-j":"0"}',
    positional_args: '["target"]',
    prompt: createPromptBuilder(rows, { outputPolicy: "thinking" }).messages(rows[0], "unrestricted"),
  });
});

test("the starter dataset needs no other flag, and each SFT reply earns the maximum", async () => {
  const out = `${scratchDir()}/sft.jsonl`;
  expect((await runCli(["dataset", "export", "--for", "sft", "--out", out])).code).toBe(0);
  const rewards = readJsonLines(out).map(({ ground_truth_command, completion }) =>
    score(compileTruth({ ground_truth_command }), completion),
  );
  expect(new Set(rewards.map(({ reward }) => reward))).toEqual(new Set([9.5]));
});

test("an SFT reply has a reasoning block only where its prompt asks for one", async () => {
  const reply = async (flags) => (await exported(rows.slice(0, 1), flags)).records[0].completion[0].content;
  expect(await reply("--for sft --output-policy strict")).toBe("<output>\ntool0 --job 0 target\n</output>");
  expect(await reply("--for sft")).toMatch(/^<think>\s*<\/think>\s*<output>/);
});

test("fractions keep their share, whatever the order of the rows", async () => {
  const flags = "--for grpo --mode restricted:0.29,hinted:0 --mode unrestricted:0.5 --shuffle";
  const [forward, backward] = [await exported(rows, flags), await exported(rows.toReversed(), flags)];
  expect(forward.stderr).toMatch(/Wrote 79 records/);
  expect(ids(forward).filter((id) => id.endsWith("::restricted"))).toHaveLength(29);
  expect(backward.records).toEqual(forward.records);
  expect(ids(await exported(rows, `${flags} --seed 1`)).sort()).not.toEqual(ids(forward).sort());
});

test("published candidates take the seed plus the mode's position, before a fraction is taken", async () => {
  const { records } = await exported(rows, "--for sft --published-candidates --mode hinted:0 restricted:0.1");
  const builder = createPromptBuilder(rows, { publishedCandidates: true, candidateSeed: 43 });
  const expected = records.map(({ query }) => rows.find((row) => row.query === query));
  expect(records.map(({ prompt }) => listedTools(prompt))).toEqual(
    expected.map((row) => listedTools(builder.messages(row, "restricted"))),
  );
});

test("Parquet holds the same records as JSONL", async () => {
  const out = `${scratchDir()}/out.parquet`;
  const flags = ["dataset", "export", "--for", "grpo", "--format", "verl", "--out"];
  await Promise.all([runCli([...flags, out]), runCli([...flags, `${out}.jsonl`])]);
  expect((await readAllRecords(out)).map(({ record }) => record)).toEqual(readJsonLines(`${out}.jsonl`));
});

describe("each trainer's label earns the maximum on its route", async () => {
  const command = "tool0 --other 'a b'";
  const special = [{ ...rows[0], query: "Read <image> \ud800", alternatives: [command] }];
  const reply = `Hm.</think><output>${command}</output>`;
  const first = async (format) => (await exported(special, `--for grpo --format ${format}`)).records[0];
  const server = await startServer();

  test("OpenRLHF, whose prompts lose their picture slots", async () => {
    const { input, label } = await first("openrlhf");
    const prompt = input.map(({ content }) => content).join("\n");
    const { body } = await server.post("/openrlhf/get_reward", {
      query: [prompt + reply],
      prompts: [prompt],
      labels: [label],
    });
    expect(body.rewards).toEqual([9.5]);
    expect(prompt).toContain("Read <IMAGE> \ufffd");
  });

  test("slime", async () => {
    const { input, label } = await first("slime");
    expect((await server.post("/slime/reward", { prompt: input, response: reply, label })).body).toBe(9.5);
  });

  test("NeMo Gym", async () => {
    const response = { output: [{ type: "message", content: [{ type: "output_text", text: reply }] }] };
    expect((await server.post("/verify", { ...(await first("nemo-gym")), response })).body.reward).toBe(9.5);
  });
});

test.each([
  ["--mode restricted:1.5", 2, "from 0 to 1"],
  ["--mode restricted:", 2, "from 0 to 1"],
  ["--mode hint", 2, "Expected all, or some of"],
  ["--mode all hinted", 2, "hinted is given twice"],
  ["--mode hinted:0", 1, "no row is left"],
  ["--out out.csv", 1, "CSV cannot hold chat messages"],
  ["--dataset kalibench:dev", 1, "not one of kalibench:train"],
])("%s is refused", async (flags, code, message) => {
  expect(await exported(rows, `--for grpo ${flags}`)).toMatchObject({ code, stderr: expect.stringContaining(message) });
});

test("by default, a dataset without usage text is exported in the other modes", async () => {
  const args = ["--for", "grpo", "--dataset", scratchFile("a.jsonl", rows), "--out", `${scratchDir()}/out.jsonl`];
  const { stderr } = await runCli(["dataset", "export", ...args]);
  expect(stderr).toMatch(/--tool-docs\n.*\(100 restricted, 100 unrestricted\)/);
  expect((await runCli(["dataset", "export", ...args, "--mode", "all"])).code).toBe(1);
});

test("hinted mode without docs lists the tools, or skips their rows on request", async () => {
  const docs = ["--tool-docs", scratchFile("docs.jsonl", [{ subtool: "TOOL1", usage_code: "Usage" }])];
  expect((await exported(rows.slice(0, 3), "--for sft", ...docs)).stderr).toContain("tools: tool0, tool2");
  const skipped = await exported(rows.slice(0, 3), "--for sft --skip-missing-docs", ...docs);
  expect(skipped.stderr).toContain("(3 restricted, 3 unrestricted, 1 hinted)");
});

test.each(["--dataset", "--tool-docs", "--templates"])("the output never replaces %s", async (flag) => {
  const path = scratchFile("input.jsonl", "kept");
  const { stderr } = await runCli(["dataset", "export", "--for", "sft", flag, path, "--out", path]);
  expect(stderr).toContain("would overwrite the input");
  expect(readFileSync(path, "utf8")).toBe("kept");
});

describeWithShared("KaliBench's rows", () => {
  test("score the same through their exported labels, with or without labels of their own", async () => {
    const labelled = readJsonLines(sharedPath("kalibench/labels.jsonl"));
    const source = labelled.map((row, index) =>
      index % 9 ? row : { ...row, optional_args: null, positional_args: null },
    );
    const { records } = await exported(source, "--for grpo --mode unrestricted");
    const replies = readJsonLines(sharedPath("kalibench/predictions.jsonl")).map(
      ({ response }) => `</think>${response.body.choices[0].message.content}`,
    );
    for (const profile of PROFILES) {
      const reward = (row, index) =>
        score(compileTruth(truthSchema.parse(row)), replies[index], { ...DEFAULT_SETTINGS, profile }).reward;
      expect(records.map(reward)).toEqual(source.map(reward));
    }
  });
});
