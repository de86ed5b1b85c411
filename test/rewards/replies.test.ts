import { expect, test } from "vitest";
import { completionSchema, DEFAULT_SETTINGS, evaluateReply, explain, score } from "../../rewards/index.js";
import { MAXIMUM, reply, row, truthOf } from "./support.js";

const truth = truthOf("ls -a");
const BLOCK = "<output>ls -a</output>";

test.each([
  [`<think>a</think>\n${BLOCK} </s>\n<|im_end|><|endoftext|>`, "ls -a", null],
  ["</think><output>```ls -a```</output>", "ls -a", null],
  ["</think><output>~~~ sh\r\nls -a\r\n~~~</output>", "ls -a", null],
  ["</think><output>```\n```</output>", null, "blank_output"],
  [BLOCK, "ls -a", "missing_reasoning"],
  [`a</think>b</think>${BLOCK}`, "ls -a", "repeated_think_close"],
  [`a</think>Use <output> tags: ${BLOCK}`, "ls -a", "several_outputs"],
  [`a</think>${BLOCK}<output>rm`, "ls -a", "several_outputs"],
  [`a</think>Here: ${BLOCK}`, "ls -a", "stray_text"],
  [`a</think>${BLOCK}</output>`, "ls -a", "stray_text"],
  [`a</think>${BLOCK}<|im_end|>more`, "ls -a", "stray_text"],
  [`a</think>${BLOCK}<think>wait`, null, "unfinished_reasoning"],
  ["<think>still thinking", null, "unfinished_reasoning"],
  ["I like turtles.", null, "missing_reasoning"],
  ["a</think>ls -a", null, "missing_output"],
  ["a</think></output><output>ls -a", null, "unclosed_output"],
])("%j has the answer %j and fails as %s", (text, answer, formatFailure) => {
  expect(explain(truth, text)).toMatchObject({ formatFailure, explanation: { answer } });
});

test.each([
  [BLOCK, MAXIMUM],
  [`a</think>${BLOCK}`, MAXIMUM],
  [`${BLOCK} Done.`, 7.5],
  [`<think>${BLOCK}`, -6],
])("with optional reasoning, %j earns %d", (text, reward) => {
  expect(score(truth, text, { ...DEFAULT_SETTINGS, reasoning: "optional" }).reward).toBe(reward);
});

test("end tokens and weights are settings", () => {
  const settings = {
    ...DEFAULT_SETTINGS,
    endTokens: ["<stop>"],
    weights: { ...DEFAULT_SETTINGS.weights, exact_match: 3 },
  };
  expect(score(truth, `a</think>${BLOCK}<stop>`, settings).reward).toBe(10.5);
  expect(score(truth, `a</think>${BLOCK}</s>`, settings).formatFailure).toBe("stray_text");
});

const assistant = (fields) => ({ role: "assistant", ...fields });

test.each([
  ["raw text in content", [assistant({ content: `a</think>${BLOCK}`, reasoning_content: "" })], MAXIMUM],
  ["reasoning_content", [assistant({ content: BLOCK, reasoning_content: "a" })], MAXIMUM],
  ["thinking", [assistant({ content: BLOCK, thinking: "a" })], MAXIMUM],
  [
    "typed parts",
    [
      assistant({
        content: [
          { type: "thinking", thinking: "a" },
          { type: "text", text: BLOCK },
        ],
      }),
    ],
    MAXIMUM,
  ],
  ["a tool's message last", [assistant({ content: BLOCK, reasoning: "a" }), { role: "tool", content: "ok" }], MAXIMUM],
  ["an answer only in the reasoning", [assistant({ content: null, reasoning_content: BLOCK })], -4.5],
  ["an answer only from a tool", [assistant({ content: "" }), { role: "tool", content: `</think>${BLOCK}` }], -9],
  ["no messages", [], -9],
])("chat messages with %s", (_shape, messages, reward) => {
  expect(score(truth, completionSchema.parse(messages)).reward).toBe(reward);
});

test("a block with only a comment has no answer", () => {
  expect(score(truth, reply("# ls -a")).components).toMatchObject({ tool_score: -1, exact_match: -1 });
});

test("the benchmark needs no reasoning, and counts no answer as zero", () => {
  expect(evaluateReply(truth, `${BLOCK} Done.`, "strict")).toMatchObject({
    total_score: 1,
    exact_match: 1,
    format_error: 0,
  });
  expect(evaluateReply(truthOf(row("ls")), "No.", "strict")).toEqual({
    pred_cmd: "[FORMAT_ERROR]",
    tool_score: 0,
    optional_f1: 0,
    positional_f1: 0,
    total_score: 0,
    exact_match: 0,
    format_error: 1,
  });
});
