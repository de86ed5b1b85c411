import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadAliases } from "../../dataset/aliases/load.js";
import { loadRows } from "../../dataset/rows.js";
import { loadToolDocs } from "../../dataset/tool-docs.js";
import { writeRecords } from "../../files/index.js";
import { compileTruth, deriveLabels, score } from "../../rewards/index.js";
import { scratchDir, scratchFile } from "../support/cli.js";
import { describeWithShared, readJsonLines, sharedPath } from "../support/shared.js";

const fixture = (name) => join(import.meta.dirname, "fixtures", name);
const LABELLED = readJsonLines(fixture("labelled.jsonl"));
const EXPECTED = LABELLED.map((row) => ({ ...row, custom_id: String(row.custom_id) }));

async function load(paths, options = {}) {
  const notices = [];
  const rows = await loadRows([paths].flat(), { onNotice: (notice) => notices.push(notice), ...options });
  return { rows, notices };
}

describe("rows", () => {
  test.each(["jsonl", "json", "csv", "tsv", "parquet"])("are the same from .%s", async (extension) => {
    const path = join(scratchDir(), `rows.${extension}`);
    await writeRecords(path, LABELLED);
    expect(await load(path)).toEqual({ rows: EXPECTED, notices: [] });
  });

  test("need only a query and a command, and keep their other fields", async () => {
    const { rows } = await load(
      scratchFile("a.csv", "Query,Ground Truth Command,Optional Args,Level\n\nList,ls,,easy\nScan,sudo nmap x,,\n"),
    );
    expect(rows).toEqual([
      { custom_id: "row-1", query: "List", ground_truth_command: "ls", tool_name: "ls", level: "easy" },
      { custom_id: "row-2", query: "Scan", ground_truth_command: "sudo nmap x", tool_name: "nmap", level: "" },
    ]);
  });

  test("may spell their JSON fields another way", async () => {
    const record = { id: 7, Query: "q", groundTruthCommand: "ls -a", Optional_Args: { "--all|-a": null } };
    const { rows } = await load(scratchFile("a.jsonl", [record]));
    expect(rows).toMatchObject([{ custom_id: "7", query: "q", optional_args: { "--all|-a": null } }]);
  });

  test.each([
    [{ query: "q" }, /a\.jsonl, line 2: ground_truth_command is missing \(found query\)/],
    [{ ground_truth_command: " " }, /line 2: ground_truth_command: must not be empty/],
    [{ ground_truth_command: "# later" }, /line 2: ground_truth_command has no words/],
    [{ ground_truth_command: "ls", optional_args: "{'-a': None}" }, /line 2: optional_args: is text, but not JSON/],
    [{ ground_truth_command: "ls", custom_id: [1] }, /line 2: custom_id: must be text/],
  ])("a bad one stops the load: %j", async (record, message) => {
    await expect(load(scratchFile("a.jsonl", [LABELLED[0], record]))).rejects.toThrow(message);
  });

  test("are the same from a table that Python wrote, with dicts and lists as their repr", async () => {
    const unit = fc.constantFrom(..."a '\"\\\n\t,:{]é\u0001\u00a0\u200b\u{e0001}😀", "None", "\\x41");
    const texts = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 200 });
    const labels = texts.map((text) => ({
      optional_args: { "-a": null, "-b": text, "-c": [text, 1.5, true] },
      positional_args: [text],
    }));
    const script = `import csv, json, sys
table = csv.writer(sys.stdout)
table.writerow(["ground_truth_command", "optional_args", "positional_args"])
table.writerows(["ls -a", *row.values()] for row in json.load(sys.stdin))`;
    const table = execFileSync("python3", ["-X", "utf8", "-c", script], { input: JSON.stringify(labels) });
    expect((await load(scratchFile("a.csv", table.toString()))).rows).toMatchObject(labels);
  });

  test.each([
    ["a.csv", "ground_truth_command,positional_args\nls a b,[a b]", /line 2: positional_args: is text, but not JSON/],
    ["a.txt", "query\tground_truth_command\nList\tls", /a table must be named \.csv or \.tsv/],
    ["a.XLSX", "PK\0", /spreadsheet; save it as CSV/],
    ["a.jsonl.gz", "\0", /compressed; unpack it/],
  ])("%s is refused with its cause", async (name, text, message) => {
    await expect(load(scratchFile(name, text))).rejects.toThrow(message);
  });

  test("an empty file stops the load", async () => {
    await expect(load(scratchFile("a.jsonl", "\n"))).rejects.toThrow(/a\.jsonl: holds no rows/);
  });
});

describe("Arrow's padding", () => {
  test("is removed, with a notice", async () => {
    const { rows, notices } = await load(fixture("padded.parquet"));
    expect(rows).toEqual(EXPECTED);
    expect(notices).toEqual([expect.stringMatching(/padded\.parquet: removed 4 null labels/)]);
  });

  test("is refused unread where it is vast", async () => {
    const path = join(scratchDir(), "vast.parquet");
    const flags = Array.from({ length: 2001 }, (_, n) => ({
      name: `-${n}`,
      type: "BYTE_ARRAY",
      repetition_type: "OPTIONAL",
    }));
    const struct = { name: "optional_args", repetition_type: "OPTIONAL", num_children: flags.length };
    await writeRecords(path, Array(500).fill({}), {
      parquetSchema: [{ name: "root", num_children: 1 }, struct, ...flags],
    });
    await expect(load(path)).rejects.toThrow(/vast\.parquet: optional_args is padded to 2001 fields.*JSON text/);
  });

  test("stops the load where it hides a row's own label", async () => {
    await expect(load(fixture("ambiguous.parquet"))).rejects.toThrow(/ambiguous\.parquet, row 1: .*JSON text/);
  });
});

describe("repeated ids", () => {
  const ids = ["a", "__proto__", "a", "a~2", "a"];
  const file = () =>
    scratchFile(
      "a.jsonl",
      ids.map((custom_id, n) => ({ custom_id, ground_truth_command: `c${n}` })),
    );

  test("stop the load with both places and the way past", async () => {
    await expect(load(file())).rejects.toThrow(
      /line 3: repeated id "a", first used in .*line 1.*--repeated-ids rename/,
    );
  });

  test("are found across files", async () => {
    const paths = ["a.jsonl", "b.jsonl"].map((name) => scratchFile(name, [{ ground_truth_command: "ls" }]));
    await expect(load(paths)).rejects.toThrow(/b\.jsonl, line 1: repeated id "row-1", first used in .*a\.jsonl/);
  });

  test.each([
    ["first", ["a c0", "__proto__ c1", "a~2 c3"]],
    ["last", ["__proto__ c1", "a~2 c3", "a c4"]],
    ["rename", ["a c0", "__proto__ c1", "a~3 c2", "a~2 c3", "a~4 c4"]],
  ])("%s says what it did", async (repeatedIds, expected) => {
    const { rows, notices } = await load(file(), { repeatedIds });
    expect(rows.map((row) => `${row.custom_id} ${row.ground_truth_command}`)).toEqual(expected);
    expect(notices).toEqual([expect.stringMatching(/line 3: repeated id "a".*: 2\.$/)]);
  });
});

test("tool docs are found in any case, and a replaced text is reported", async () => {
  const notices = [];
  const texts = [
    ["LS", "old"],
    ["ls", "new"],
    ["ls", " "],
    ["cp", null],
  ];
  const path = scratchFile(
    "docs.jsonl",
    texts.map(([subtool, usage_code]) => ({ subtool, usage_code })),
  );
  const { usageOf } = await loadToolDocs(path, (notice) => notices.push(notice));
  expect(["Ls", "cp", "constructor"].map(usageOf)).toEqual(["new", undefined, undefined]);
  expect(notices).toEqual([expect.stringMatching(/line 2: ls has help text already/)]);
});

test("an aliases file changes the score, and a bad one names its line", async () => {
  const yaml = (arity) =>
    scratchFile("aliases.yaml", `version: 1\ntools:\n  frob:\n    options:\n      --all|-a: ${arity}\n`);
  const rewardWith = ({ aliases }) =>
    score(compileTruth({ ground_truth_command: "frob -a x" }, aliases), "</think><output>frob --all x</output>").reward;
  expect(rewardWith(await loadAliases(yaml(0)))).toBe(9.5);
  expect(rewardWith(await loadAliases())).toBeLessThan(9.5);
  await expect(loadAliases(yaml("some"))).rejects.toThrow(/aliases\.yaml, line 5: tools\.frob\.options/);
});

describeWithShared("KaliBench's files", () => {
  test("labels as objects and as text load unchanged", async () => {
    const path = sharedPath("kalibench", "labels.jsonl");
    const parsed = (labels) => (typeof labels === "string" ? JSON.parse(labels) : labels);
    const { rows, notices } = await load(path);
    expect(notices).toEqual([]);
    expect(rows.map((row) => row.optional_args)).toEqual(readJsonLines(path).map((row) => parsed(row.optional_args)));
  });

  test("a row without tool_name gets the one that the parser finds", async () => {
    const commands = readJsonLines(sharedPath("kalibench", "labels.jsonl")).map((row) => row.ground_truth_command);
    commands.push("time ls", "for f in a; do ls; done", "A=1 ls", "/bin/ls -a", "sudo -l", "f () { ls; }", "ls | wc");
    const { rows } = await load(
      scratchFile(
        "a.jsonl",
        commands.map((command) => ({ ground_truth_command: command })),
      ),
    );
    expect(rows.map((row) => row.tool_name)).toEqual(commands.map((command) => deriveLabels(command).tool_name));
  });

  test("the published set stops at its repeated ids, and loads whole when renamed", async () => {
    const path = sharedPath("kalibench", "as-published-4097.jsonl");
    await expect(load(path)).rejects.toThrow(/Repeated ids in all: 80\./);
    const { rows } = await load(path, { repeatedIds: "rename" });
    expect(new Set(rows.map((row) => row.custom_id)).size).toBe(4097);
  });
});
