import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { importDataset } from "../../dataset/import/index.js";
import { loadRows } from "../../dataset/rows.js";
import { compileTruth, DEFAULT_SETTINGS, score } from "../../rewards/index.js";
import { runCli, scratchDir, scratchFile } from "../support/cli.js";
import { describeWithShared, sharedPath } from "../support/shared.js";

async function imported(source, name = "rows.jsonl") {
  const out = join(scratchDir(), name);
  const line = await importDataset([source], out);
  return { line, rows: await loadRows([out]) };
}
const rewardOf = (row, reply) => score(compileTruth(row), reply, DEFAULT_SETTINGS).reward;

const PAIR = {
  "all.nl": "List files.\r\nShow a.txt\r\nlist  files\r\nShow A.txt\r\nBad\r\n",
  "all.cm": "ls\ncat a.txt\nls -1\ncat A.txt\necho 'a\n",
};

describe("parallel files", () => {
  const folderWith = (files) => {
    const folder = scratchDir();
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return folder;
  };

  test("the commands of one request are one row", async () => {
    const { line, rows } = await imported(folderWith(PAIR));
    expect(line).toBe("3 rows; left out: 1 not valid shell");
    expect(rows.map((row) => [row.custom_id, row.ground_truth_command, row.alternatives])).toEqual([
      ["nl2bash-1", "ls", ["ls -1"]],
      ["nl2bash-2", "cat a.txt", undefined],
      ["nl2bash-4", "cat A.txt", undefined],
    ]);
  });

  test("files of unequal length, and an output that is an input, are refused", async () => {
    const folder = folderWith({ ...PAIR, "all.cm": "ls\n" });
    await expect(imported(folder)).rejects.toThrow(/all\.nl has 5 lines, but .*all\.cm has 1/);
    await expect(importDataset([folder], join(folder, "all.cm"))).rejects.toThrow(/would overwrite the input/);
  });
});

describeWithShared("NL2Bash", () => {
  test("loads whole, with its credit", async () => {
    const { rows } = await imported(sharedPath("nl2bash", "all.cm"));
    expect(rows.length).toBeGreaterThan(11_000);
    expect(rows.filter((row) => row.alternatives).length).toBeGreaterThan(800);
    expect(rows[0].credit).toMatch(/^NL2Bash, by/);
  });
});

describe("recorded conversations", () => {
  const [first, second] = [{ cmd: "cd /srv" }, { cmd: "du -sh ." }];
  const chatCall = (id, name, values) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(values) },
  });
  const RECORDINGS = {
    "OpenAI's chat": {
      messages: [
        { role: "user", content: "Size?" },
        { role: "assistant", content: null, tool_calls: [chatCall("a", "shell", first)] },
        { role: "tool", tool_call_id: "a", content: 0 },
        { role: "assistant", content: "Next.", tool_calls: [chatCall("b", "shell", second)] },
        { role: "tool", tool_call_id: "b", content: "4K" },
        { role: "assistant", content: "I ran:\n```sh\ndu -sh .\n```" },
      ],
    },
    "Anthropic's": {
      messages: [
        { role: "user", content: [{ type: "text", text: "Size?" }] },
        {
          role: "assistant",
          content: [
            { type: "thinking", thinking: "Hm." },
            { type: "tool_use", id: "a", name: "shell", input: first },
          ],
        },
        { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "0" }] },
        { role: "assistant", content: [{ type: "tool_use", id: "b", name: "shell", input: second }] },
      ],
    },
    "the Responses API's": {
      messages: [
        { role: "user", content: [{ type: "input_text", text: "Size?" }] },
        { type: "reasoning", summary: [] },
        { type: "function_call", call_id: "a", name: "shell", arguments: JSON.stringify(first) },
        { type: "function_call_output", call_id: "a", output: "0" },
        { type: "function_call", call_id: "b", name: "shell", arguments: JSON.stringify(second) },
      ],
    },
  };

  test.each(Object.entries(RECORDINGS))("%s form gives a row for each call", async (_name, record) => {
    const { rows } = await imported(scratchFile("a.jsonl", [{ id: "t", ...record }]), "rows.parquet");
    expect(rows.map((row) => [row.custom_id, row.ground_truth_command, row.messages.length])).toEqual([
      ["t-step-1", "cd /srv", 1],
      ["t-step-2", "du -sh .", 3],
    ]);
    expect(rows[1].messages).toEqual([
      { role: "user", content: "Size?" },
      { role: "assistant", content: "", tool_calls: [chatCall("a", "shell", first)] },
      { role: "tool", tool_call_id: "a", content: "0" },
    ]);
    expect(rows[1]).toMatchObject({ shell_tool: "shell", shell_argument: "cmd" });
    expect(rewardOf(rows[1], [{ role: "assistant", tool_calls: [chatCall("x", "shell", second)] }])).toBe(9.5);
  });

  test("a step that also calls another tool is no truth, but stays in the history", async () => {
    const messages = RECORDINGS["OpenAI's chat"].messages.with(1, {
      role: "assistant",
      tool_calls: [chatCall("a", "shell", first), chatCall("e", "edit_file", {})],
    });
    const { line, rows } = await imported(scratchFile("one.json", JSON.stringify(messages)));
    expect(line).toBe("1 row; left out: 1 a call to another tool than a shell, 1 a turn without a command");
    expect(rows[0].messages[1].tool_calls.length).toBe(2);
  });

  test("each Terminus turn earns the maximum from its own row, and from no other", async () => {
    const turn = (keys, task_complete = false) =>
      JSON.stringify({
        analysis: "a {",
        plan: "b",
        commands: keys.map((keystrokes) => ({ keystrokes })),
        task_complete,
      });
    const turns = [
      `<think>{"commands": 1}</think>${turn(["cd /srv\n", "ls\n"])}`,
      turn(["C-c"]),
      turn(["print((1)\n"]),
      turn([]),
      turn([], true),
    ];
    const conversations = ['{"analysis": "cut off', ...turns].flatMap((value) => [
      { from: "human", value: "$ " },
      { from: "gpt", value },
    ]);
    const { rows } = await imported(scratchFile("a.jsonl", [{ conversations }]));
    const isFull = rows.map((row) => turns.map((reply) => Number(rewardOf(row, reply) === 9.5)).join(""));
    expect(isFull).toEqual(["10000", "01000", "00100", "00010", "00001"]);
  });

  test("a file of another kind is refused with the way on", async () => {
    await expect(imported(scratchFile("a.csv", "nl,bash\na,ls\n"))).rejects.toThrow(/line 2: .*give it to --dataset/);
  });
});

describe("pull", async () => {
  const page = strToU8("# df\n\n- Show space:\n\n`df {{[-h|--human-readable]}}`\n");
  const files = {
    ...PAIR,
    "tldr-pages.en.zip": zipSync({ "common/df.md": page, "windows/df.md": page, "LICENSE.md": page }),
  };
  const mirror = createServer(({ url }, response) => response.end(files[url.slice(1)] ?? "<html>Sign in</html>"));
  await once(mirror.listen(0, "127.0.0.1"), "listening");
  afterAll(() => mirror.close().closeAllConnections());
  const from = `http://127.0.0.1:${mirror.address().port}`;

  test.each([
    ["nl2bash", "MIT", "3 rows", "nl2bash-1", "ls -1"],
    ["tldr", "CC BY 4.0", "1 row", "tldr-common-df-1", "df -h"],
  ])("%s becomes a source, and an error page never does", async (name, licence, count, id, command) => {
    const env = { DRYGRADE_CACHE: scratchDir() };
    const failed = await runCli(["dataset", "pull", name, "--from", `${from}/login`], { env });
    expect([failed.code, existsSync(join(env.DRYGRADE_CACHE, name, `${name}.jsonl`))]).toEqual([1, false]);
    const pulled = await runCli(["dataset", "pull", name, "--from", from], { env });
    expect([pulled.stdout, pulled.stderr]).toEqual([expect.stringContaining(count), expect.stringContaining(licence)]);
    expect(readFileSync(pulled.stdout.split("\t")[1], "utf8")).toContain(licence);
    const explained = await runCli(
      ["explain", "--dataset", `${name}:all`, "--id", id, "--command", command, "--json"],
      { env },
    );
    expect(JSON.parse(explained.stdout).reward).toBe(9.5);
  });
});
