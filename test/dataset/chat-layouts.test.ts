import { expect, test } from "vitest";
import { promptIn } from "../../dataset/prompts/chat.js";
import { loadRows } from "../../dataset/rows.js";
import { compileTruth, DEFAULT_SETTINGS, score } from "../../rewards/index.js";
import { scratchFile } from "../support/cli.js";

const load = async (record, name = "a.jsonl") =>
  (await loadRows([scratchFile(name, name === "a.jsonl" ? [record] : record)]))[0];
const user = (content) => ({ role: "user", content });
const assistant = (content, more = {}) => ({ role: "assistant", content, ...more });
const call = { id: "c", type: "function", function: { name: "bash", arguments: '{"command": "df -h"}' } };
const rewardOf = (row, reply) => score(compileTruth(row), reply, DEFAULT_SETTINGS).reward;

test.each([
  { messages: [{ role: "system", content: "Be brief." }, user("Disk?"), assistant("df -h")] },
  {
    messages: [
      user([{ type: "text", text: "Disk?" }]),
      assistant("<think>`du`?</think>Run this:\n```bash\ndf -h\n```"),
    ],
  },
  { messages: [user("Disk?"), assistant(null, { tool_calls: [call] })] },
  { messages: JSON.stringify([user("Disk?"), assistant("<output>df -h</output>")]) },
  {
    conversations: [
      { from: "human", value: "Disk?" },
      { from: "gpt", value: "`df -h`" },
    ],
  },
  { prompt: [user("Disk?")], completion: [assistant("df -h")] },
  { prompt: "Disk?", response: "```sh\ndf -h\n```" },
  { prompt: "Disk?", response: "```sh\ndf -h\n```\nIt prints:\n```\n/dev/sda 4G\n```" },
  { input: "Disk?", output: "df -h" },
  { description: "Disk?", command: "df -h" },
])("one request is an ordinary row: %j", async (record) => {
  const row = await load(record);
  expect([row.query, row.ground_truth_command, row.messages]).toEqual(["Disk?", "df -h", undefined]);
  expect(rewardOf(row, "Easy.</think><output>df -h</output>")).toBe(9.5);
});

test("a chat in a table, as datasets.to_csv writes it", async () => {
  const cell = "[{'content': 'Disk?', 'role': 'user'}\n {'content': 'df -h', 'role': 'assistant'}]";
  expect(await load(`conversations\n"${cell}"\n`, "a.csv")).toMatchObject({
    query: "Disk?",
    ground_truth_command: "df -h",
  });
});

test.each([
  "Rscript plot.R",
  "find .",
  "cat > a.md <<'END'\n```js\n1\n```\nEND",
  "ffmpeg -i <input> <output>",
  "X=1 cp a .",
  "sed -n '/```/,/```/p' README.md",
  "grep '<output>a</output>' log",
  `echo '{"commands": 1}' | jq .`,
])("the reply %j is a command as it stands", async (output) =>
  expect((await load({ instruction: "q", output })).ground_truth_command).toBe(output),
);

test.each([
  "Done.",
  "You can use `df -h` for that.",
  "I cannot help with that request",
  "```python\nprint(1)\n```",
  "```\ndf\n```\nprints\n```\n4G\n```",
  "Run:\n```sh\ncat > a.md <<END\n```\nmake\n```\nEND\n```",
])("the reply %j is never a truth", async (reply) => {
  await expect(load({ prompt: "q", response: reply })).rejects.toThrow(/line 1: response is no shell command/);
  await expect(load({ messages: [user("q"), assistant(reply)] })).rejects.toThrow(/dataset import/);
});

test("a longer chat keeps its history as the prompt, and its answer format", async () => {
  const history = [user("Disk?"), assistant("```sh\ndf\n```"), user("In readable units.")];
  const row = await load({ messages: [...history, assistant("```sh\ndf -h\n```")] });
  expect(row).toMatchObject({ messages: history, ground_truth_command: "df -h" });
  expect(rewardOf(row, "```bash\ndf -h\n```")).toBe(9.5);
});

test("a call in the history keeps its arguments, however long", async () => {
  const values = { path: "notes.txt", text: "a".repeat(300_000) };
  const written = { id: "w", type: "function", function: { name: "write", arguments: JSON.stringify(values) } };
  const history = [
    user("Save, then check the disk."),
    assistant("", { tool_calls: [written] }),
    { role: "tool", content: "ok" },
  ];
  const row = await load({ messages: [...history, assistant("", { tool_calls: [call] })] });
  expect(promptIn(row.messages)[1].tool_calls[0].function.arguments).toEqual(values);
});

test("NeMo Gym's rows", async () => {
  const input = [user("Disk? Write Answer: ```sh\n<command>\n```")];
  const fenced = await load({ responses_create_params: { input }, expected_answer: "df -h" });
  expect([fenced.messages, rewardOf(fenced, "Answer: ```sh\ndf -h\n```")]).toEqual([input, 9.5]);

  const turn = (is_task_complete) =>
    JSON.stringify({ state_analysis: "", commands: [{ keystrokes: "C-c" }, { keystrokes: "ls\n" }], is_task_complete });
  const step = await load({ uuid: "u-5", responses_create_params: { input }, expected_answer: turn(true) });
  expect(step).toMatchObject({ custom_id: "u-5", ground_truth_command: "C-c\nls", task_complete: true });
  expect([turn(true), turn(false)].map((reply) => rewardOf(step, reply) === 9.5)).toEqual([true, false]);
});

test("messages that hold the answer are never a row's prompt", async () => {
  const row = await load({ query: "Disk?", ground_truth_command: "df", messages: [user("Disk?"), assistant("df")] });
  expect(row.messages).toBeUndefined();
});

test("an unknown role is named", async () => {
  const messages = [{ role: "client", content: "Disk?" }, assistant("df")];
  await expect(load({ messages })).rejects.toThrow(/line 1: messages: the role "client" is not/);
});
