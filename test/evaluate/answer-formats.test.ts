import { join } from "node:path";
import { expect, test } from "vitest";
import { scored } from "../support/benchmark.js";
import { runCli, scratchDir, scratchFile } from "../support/cli.js";
import { startMockLlm } from "../support/mock-llm.js";
import { readJsonLines } from "../support/shared.js";

const call = (values) => ({ id: "c", type: "function", function: { name: "bash", arguments: values } });
const ROW = { custom_id: "a", query: "List.", ground_truth_command: "ls -a" };
const STEP = {
  ...ROW,
  custom_id: "b",
  answer_format: "tool_call",
  messages: [
    { role: "user", content: "List." },
    { role: "assistant", content: "Where am I?", tool_calls: [call({ command: "pwd" })] },
    { role: "tool", content: "/srv", tool_call_id: "c" },
  ],
};

const message = { role: "assistant", content: null, tool_calls: [call('{"command": "ls -a"}')] };
const BODIES = {
  "openai-compatible": { choices: [{ index: 0, message, finish_reason: "tool_calls" }] },
  ollama: { message: { content: "", tool_calls: [call({ command: "ls -a" })] }, done: true },
};

const exactMatches = (folder) => readJsonLines(join(folder, "scores.jsonl")).map(({ exact_match }) => exact_match);

test.each(Object.keys(BODIES))(
  "evaluate offers %s the tool, sends a history, and scores the calls",
  async (provider) => {
    const mock = await startMockLlm(() => ({ status: 200, body: BODIES[provider] }));
    const out = scratchDir();
    const model = ["--provider", provider, "--model", "m", "--base-url", mock.url];
    const data = ["--dataset", scratchFile("rows.jsonl", [ROW, STEP]), "--mode", "unrestricted", "--out", out];
    const { code, stderr } = await runCli(["evaluate", ...model, ...data, "--answer-format", "tool_call"]);
    expect(code, stderr).toBe(0);
    expect(exactMatches(join(out, "unrestricted"))).toEqual([1, 1]);
    for (const { body } of mock.requests) expect(body.tools).toMatchObject([{ function: { name: "bash" } }]);
    expect(mock.requests.map(({ body }) => body.messages.at(-1))).toContainEqual(STEP.messages[2]);
  },
);

test("score reads a batch result's function_call", async () => {
  const message = { content: null, function_call: { name: "bash", arguments: '{"command": "ls -a"}' } };
  const predictions = [{ custom_id: "a", response: { status_code: 200, body: { choices: [{ message }] } } }];
  const { scores } = await scored([ROW], predictions);
  expect(scores.map(({ pred_cmd }) => pred_cmd)).toEqual(["ls -a"]);
});

test("score takes the format from its flag, unless the row names one", async () => {
  const tagged = (command) => `<tool_call>{"name": "bash", "arguments": {"command": "${command}"}}</tool_call>`;
  const predictions = [
    { custom_id: "a", model_reply: "ls -a" },
    { custom_id: "b", model_reply: `a</think>${tagged("id")}<think>b</think>${tagged("ls -a")}` },
  ];
  const out = scratchDir();
  const files = ["--labels", scratchFile("l.jsonl", [ROW, STEP]), "--predictions", scratchFile("p.jsonl", predictions)];
  await runCli(["score", ...files, "--out", out, "--answer-format", "bare"]);
  expect(readJsonLines(join(out, "scores.jsonl")).map(({ pred_cmd }) => pred_cmd)).toEqual(["ls -a", "id\nls -a"]);
});
