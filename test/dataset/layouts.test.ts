import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readEntries } from "../../dataset/check/index.js";
import { loadRows } from "../../dataset/rows.js";
import { runCli, scratchDir, scratchFile } from "../support/cli.js";

const load = (name, content, column?) => loadRows([scratchFile(name, content)], { column });
const ROW = { query: "Show free space", ground_truth_command: "df -h", tool_name: "df" };

describe("other teams' columns", () => {
  test.each([
    ["nl", "bash"],
    ["invocation", "cmd"],
    ["instruction", "output"],
    ["Prompt", "Response"],
    ["request", "command"],
    ["query", "gold"],
  ])("%s and %s", async (query, command) => {
    const expected = [{ ...ROW, custom_id: "row-1" }];
    expect(await load("a.jsonl", [{ [query]: ROW.query, [command]: "df -h" }])).toEqual(expected);
    expect(await load("a.csv", `Tasks\n${query};${command}\n${ROW.query};df -h\n`)).toEqual(expected);
  });

  test("a second reference is an alternative, and Alpaca's input is part of the query", async () => {
    const rows = await load(
      "a.csv",
      "instruction,input,output,output2\nShow it,in /srv,df /srv,df -k /srv\nb,,ls,ls\n",
    );
    expect(rows.map((row) => [row.query, row.alternatives])).toEqual([
      ["Show it\n\nin /srv", ["df -k /srv"]],
      ["b", undefined],
    ]);
  });

  test("a list of references is a command and its alternatives, but a list of words is refused", async () => {
    const expected = [{ ground_truth_command: "df -h", alternatives: ["df -H"] }];
    expect(await load("a.jsonl", [{ query: "q", gold: ["df -h", "df -H", "df -h"] }])).toMatchObject(expected);
    expect(await load("a.csv", "query,gold\nq,['df -h' 'df -H']\n")).toMatchObject(expected);
    expect(await load("a.jsonl", [{ query: "q", answer: ["`df -h`", "```\n$ df -H\n```"] }])).toMatchObject(expected);
    expect(await load("a.jsonl", [{ query: "q", gold: '[ "$a" ]' }])).toMatchObject([
      { ground_truth_command: '[ "$a" ]' },
    ]);
    await expect(load("a.jsonl", [{ query: "q", cmd: ["df", "-h"] }])).rejects.toThrow("line 1");
  });

  test("a chat as the prompt beside a reply in text loads, and exports", async () => {
    const ask = { role: "user", content: ROW.query };
    const history = [ask, { role: "assistant", content: "Where?" }, { role: "user", content: "Everywhere" }];
    const rows = [[ask], JSON.stringify([ask]), history].map((prompt) => ({ prompt, response: "df -h" }));
    const loaded = await load("a.jsonl", rows);
    expect(loaded).toMatchObject([ROW, ROW, ROW]);
    expect(loaded.map(({ messages }) => messages)).toEqual([undefined, undefined, history]);
    const out = join(scratchDir(), "out.jsonl");
    const files = ["--dataset", scratchFile("a.jsonl", rows), "--out", out];
    const { code, stderr } = await runCli(["dataset", "export", "--for", "sft", ...files]);
    expect(code, stderr).toBe(0);
    expect(readFileSync(out, "utf8")).toMatch(/Show free space.*df -h[\s\S]*Everywhere.*df -h/);
  });

  test("an object keyed by id keeps its order, its lines and its repeats", async () => {
    const text = '{\n"2": {"invocation": "}", "cmd": "df"},\n\n"1": {"cmd": "ls", "x": {}},\n"2": {"cmd": "id"}}';
    const entries = await readEntries(scratchFile("a.json", text));
    expect(entries.map(({ id, line, row }) => `${id} ${line} ${row.ground_truth_command}`)).toEqual([
      "2 2 df",
      "1 4 ls",
      "2 5 id",
    ]);
    expect(await load("a.json", '{"a": {"x": "ls"}}\n', { command: "x" })).toMatchObject([{ custom_id: "a" }]);
  });

  test("lists as datasets.to_csv writes them", async () => {
    const header = "query,ground_truth_command,alternatives,positional_args,optional_args";
    const cells = `"['grep -e a -e b c d'\n ""grep 'a\\\\|b' c d""]",['c' 'd'],"{'-e': array(['a', 'b'], dtype=object)}"`;
    expect(await load("a.csv", `${header}\nq,grep -e b -e a c d,${cells}\n`)).toMatchObject([
      {
        alternatives: ["grep -e a -e b c d", "grep 'a\\|b' c d"],
        positional_args: ["c", "d"],
        optional_args: { "-e": ["a", "b"] },
      },
    ]);
  });

  test.each([
    [{ nl: "a", command: "ls", output: "x" }, undefined, /line 1: .* command or output.*--column command=command or/],
    [{ nl: "a", prompt: "b", cmd: "ls" }, undefined, /--column query=nl or --column query=prompt/],
    [{ task: "a", shell: "ls" }, undefined, /found task, shell.*--column command=NAME/],
    [{ nl: "a", bash: "ls" }, { command: "bsh" }, /bsh is missing \(found nl, bash\)/],
    [{ nl: "a", bash: "ls" }, { alternatives: ["b2"] }, /--column alternatives=b2: no row has that column/],
  ])("%j is refused", async (record, column, message) => {
    await expect(load("a.jsonl", [record], column)).rejects.toThrow(message);
  });

  test("--column comes before a field's own name", async () => {
    const record = { custom_id: "x", n: 7, ...ROW, better: "df", a: "[ -d / ]", b: '["df -k"]' };
    expect(await load("a.jsonl", [record], { command: "Better", id: "n", alternatives: ["a", "b"] })).toMatchObject([
      { custom_id: "7", ground_truth_command: "df", alternatives: ["[ -d / ]", "df -k"] },
    ]);
  });
});

describe("every command reads them", () => {
  const predictions = () => scratchFile("p.jsonl", [{ custom_id: "k", model_reply: "<output>df -h</output>" }]);
  const columns = ["--column", "command=Shell Line,query=task", "--column", "id=key"];
  const file = () => scratchFile("a.csv", "key,task,Shell Line\nk,Show free space,df -h\n");

  test.each([
    ["dataset check FILE --fix OUT/a.jsonl", "a.jsonl"],
    ["dataset export --for sft --mode unrestricted --dataset FILE --out OUT/a.jsonl", "a.jsonl"],
    ["build split FILE --test-size 1 --out OUT", "test.jsonl"],
    ["evaluate --batch --model m --mode unrestricted --dataset FILE --out OUT", "unrestricted/labels.jsonl"],
  ])("%s", async (line, written) => {
    const out = scratchDir();
    const result = await runCli([
      ...line.split(" ").map((word) => word.replace("FILE", file).replace("OUT", out)),
      ...columns,
    ]);
    expect(result.code, result.stderr).toBe(0);
    expect(readFileSync(join(out, written), "utf8")).toContain("df -h");
  });

  test.each([
    [file, columns],
    [() => scratchFile("a.json", '{"k": {"nl": "a", "bash": "df -h"}}\n'), []],
    [() => scratchFile("a.jsonl", '{"id": "k", "nl": "a", "bash": "df -h"}\n{"id": "l", "bash": "ls"}\n'), []],
  ])("score %#", async (labels, flags) => {
    const out = scratchDir();
    await runCli([
      "score",
      "--labels",
      labels(),
      "--predictions",
      predictions(),
      "--out",
      out,
      "--allow-errors",
      ...flags,
    ]);
    expect(JSON.parse(readFileSync(join(out, "summary.json"), "utf8")).answered_summary.exact_match).toBe(1);
  });
});
