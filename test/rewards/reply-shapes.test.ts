import { expect, test } from "vitest";
import { completionSchema, DEFAULT_SETTINGS, explain, score } from "../../rewards/index.js";
import { MAXIMUM, truthOf } from "./support.js";

const under = (answerFormat) => ({ ...DEFAULT_SETTINGS, answerFormat, reasoning: "optional" });
const outcome = (format, reply, command = "df -h") => {
  const { explanation, formatFailure } = explain(truthOf(command), completionSchema.parse(reply), under(format));
  return [explanation.answer, formatFailure];
};
const CALL = { name: "bash", arguments: '{"command": "df -h"}' };
const fenced = (code) => `\`\`\`console\n${code}\n\`\`\``;

test.each([
  ["tool_call", [{ role: "assistant", content: null, function_call: CALL }]],
  ["tool_call", [{ function_call: CALL, tool_calls: [{ function: CALL }] }]],
  ["tool_call", `<tool_call>[${JSON.stringify(CALL)}]<|end_of_text|>`],
  ["tool_call", `<TOOLCALL>[${JSON.stringify(CALL)}]</TOOLCALL>\n<SPECIAL_12>`],
  ["tool_call", 'Let me see.<|python_start|>[bash(command="df -h")]<|python_end|><|eot|>'],
  ["tags", [{ content: "<output>df -h</output>", function_call: null }]],
  ["tags", `<output>df -h</output><end_of_turn>${"<pad>".repeat(5000)}`],
  ["bare", "df -h<|eot_id|><|finetune_right_pad_id|><|finetune_right_pad_id|>"],
  ["fence", fenced("$ df -h")],
  ["bare", fenced("$ df -h")],
  ["bare", "`$ df -h`"],
  ["tags", "analysiswe need df.assistantfinal<output>df -h</output>"],
])("under %s, reply %# earns the maximum", (format, reply) => {
  expect(score(truthOf("df -h"), completionSchema.parse(reply), under(format)).reward).toBe(MAXIMUM);
});

test("a function_call beside an answer is a stray call", () => {
  expect(outcome("tags", [{ content: "<output>df -h</output>", function_call: CALL }])[1]).toBe("stray_tool_call");
});

test.each([
  ["$ cd /srv\n$ df -h", "cd /srv\ndf -h"],
  ["$ df -h\nid", "df -h\nid"],
  ["$ cat <<E\n$ a\nE", "cat <<E\n$ a\nE"],
  ["$CMD -h", "$CMD -h"],
])("a fence of %j holds %j", (code, answer) => {
  expect(outcome("fence", fenced(code))).toEqual([answer, null]);
});

test("a prompt stays where the truth has it, and outside Markdown", () => {
  expect(outcome("fence", fenced("$ df"), "$ df")[0]).toBe("$ df");
  expect(outcome("tags", "<output>$ df</output>")[0]).toBe("$ df");
});

test.each(["We", "we", " We", "\n", "用户", '"', "1.", ""])(
  "gpt-oss's draft after analysis%j is no answer",
  (start) => {
    for (const draft of [
      "<output>df -h</output>",
      fenced("df -h"),
      "`df -h`",
      '{"commands": [{"keystrokes": "df"}]}',
    ]) {
      for (const format of ["tags", "fence", "tool_call", "terminus"]) {
        expect(outcome(format, `analysis${start}${draft}`)).toEqual([null, "unfinished_reasoning"]);
      }
    }
  },
);

test.each(["analysis --all", "analysis.sh `pwd`", "grep '<tool_call>[a-z]' log"])("%s is a bare command", (command) => {
  expect(outcome("bare", command)).toEqual([command, null]);
});
