import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FORMATS } from "../../dataset/export/formats.js";
import { exportDataset } from "../../dataset/export/index.js";
import { OUTPUT_POLICIES, PROMPT_DEFAULTS } from "../../dataset/prompts/modes.js";
import { readAllRecords } from "../../files/index.js";
import { ANSWER_FORMATS, compileTruth, score, truthSchema } from "../../rewards/index.js";
import { scratchDir, scratchFile } from "../support/cli.js";
import { readJsonLines } from "../support/shared.js";
import { runOn } from "./rows.js";

const ROWS = [
  { custom_id: "a", query: "List.", ground_truth_command: "ls -a" },
  { custom_id: "b", query: "Two steps.", ground_truth_command: "cd /srv\necho '```' \"<b>\"", task_complete: true },
];
const called = (command, name = "bash") => ({ function: { name, arguments: JSON.stringify({ command }) } });
const HISTORY = [
  { role: "user", content: [{ type: "text", text: "Tidy up." }] },
  { role: "assistant", content: null, tool_calls: [called("pwd")] },
  { role: "tool", content: 0 },
];
const STEP = {
  custom_id: "s",
  tool_name: "ls",
  ground_truth_command: "ls",
  messages: HISTORY,
  answer_format: "tool_call",
};

async function exported(rows, flags, name = "out.jsonl") {
  const out = join(scratchDir(), name);
  const mode = [{ mode: "unrestricted", fraction: 1 }];
  const dataset = [scratchFile("rows.jsonl", rows)];
  await exportDataset({
    ...PROMPT_DEFAULTS,
    for: "sft",
    format: "trl",
    split: "train",
    seed: 1,
    mode,
    dataset,
    out,
    ...flags,
  });
  return name.endsWith(".jsonl") ? readJsonLines(out) : (await readAllRecords(out)).map(({ record }) => record);
}

const rewardOf = (record, reply = record.completion) => score(compileTruth(truthSchema.parse(record)), reply).reward;

describe.each(ANSWER_FORMATS)("under %s", (answerFormat) => {
  const policies = OUTPUT_POLICIES.filter((policy) => answerFormat !== "bare" || policy !== "final-line");

  test.each(policies)("what %s teaches earns the maximum by default", async (outputPolicy) => {
    for (const record of await exported(ROWS, { answerFormat, outputPolicy })) {
      expect(record.answer_format).toBe(answerFormat);
      expect(rewardOf(record)).toBe(9.5);
      const [reply] = record.completion;
      const explained = [{ ...reply, content: `This will do.\n${reply.content}` }];
      if (outputPolicy === "final-line") expect(rewardOf(record, explained)).toBe(9.5);
    }
  });
});

test("free text cannot precede a bare answer", async () => {
  await expect(exported(ROWS, { answerFormat: "bare", outputPolicy: "final-line" })).rejects.toThrow(/bare answer/);
});

test.each(FORMATS)("a %s prompt carries its tool's schema, and its row the names", async (format) => {
  const flags = { for: "grpo", format, answerFormat: "tool_call", shellTool: "box", shellArgument: "line" };
  const [record] = await exported(ROWS, flags);
  expect(JSON.stringify(record).replaceAll("\\", "")).toMatch(/"name":"box",.*"required":\["line"\]/);
  const label = record.label ?? record.reward_model?.ground_truth;
  const reply = '</think><tool_call>{"name": "box", "arguments": {"line": "ls -a"}}</tool_call>';
  expect(rewardOf(label ? JSON.parse(label) : record, reply)).toBe(9.5);
});

describe("a row's history", () => {
  const call = { id: "call_1_0", type: "function", function: { name: "bash", arguments: { command: "pwd" } } };
  const prompt = [
    { role: "user", content: "Tidy up." },
    { role: "assistant", content: "", tool_calls: [call] },
    { role: "tool", content: "0", tool_call_id: call.id },
  ];

  test("is its one prompt, whatever the modes and flags", async () => {
    const { records } = await runOn("export", [STEP], "--for sft --answer-format fence");
    expect(records).toMatchObject([{ prompt, answer_format: "tool_call", reasoning: "optional" }]);
    expect(rewardOf(records[0])).toBe(9.5);
  });

  test("survives Parquet beside a plain row", async () => {
    const records = await exported(
      [ROWS[0], { ...STEP, messages: JSON.stringify(HISTORY) }, ROWS[1]],
      {},
      "out.parquet",
    );
    expect(records[1].prompt).toMatchObject(prompt);
    expect(records.map((record) => rewardOf(record))).toEqual([9.5, 9.5, 9.5]);
  });

  test("becomes the items of NeMo Gym's API", async () => {
    const [record] = await exported([STEP], { for: "grpo", format: "nemo-gym" });
    expect(record.responses_create_params.input.slice(1)).toEqual([
      { type: "function_call", call_id: call.id, name: "bash", arguments: '{"command":"pwd"}' },
      { type: "function_call_output", call_id: call.id, output: "0" },
    ]);
  });

  test("is told the format where it has asked for none", async () => {
    const [record] = await exported([{ ...ROWS[0], messages: HISTORY.slice(0, 1) }], { answerFormat: "fence" });
    expect(record.prompt).toEqual([{ role: "user", content: expect.stringMatching(/^Tidy up\.\n\n.*```sh/s) }]);
  });
});

test("select keeps the reasoning and the call that a batch's parser split off", async () => {
  const choice = (command) => ({ message: { content: null, reasoning: "So.", tool_calls: [called(command)] } });
  const batch = [{ custom_id: "a::unrestricted", response: { body: { choices: [choice("ls"), choice("ls -a")] } } }];
  const flags = `--for sft --answer-format tool_call --output-policy thinking --rollouts ${scratchFile("r.jsonl", batch)}`;
  const { records } = await runOn("select", ROWS, flags);
  expect(records).toMatchObject([{ completion: [{ content: "<think>So.</think>" }], tools: [{ type: "function" }] }]);
  expect(rewardOf(records[0])).toBe(9.5);
});
