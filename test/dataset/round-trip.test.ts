import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readEntries, recordsOf } from "../../dataset/check/index.js";
import { loadRows } from "../../dataset/rows.js";
import { readAllRecords, writeRecords } from "../../files/index.js";
import { scratchDir, scratchFile } from "../support/cli.js";

const recordsIn = async (path) => (await readAllRecords(path)).map(({ record }) => record);
const commandsIn = async (text) =>
  (await loadRows([scratchFile("a.csv", text)])).map((row) => row.ground_truth_command);

describe("integers above 2^53", () => {
  const line =
    '{"custom_id":9007199254740993,"query":"id: 9007199254740995","ground_truth_command":"ls","seed":-9007199254740997,' +
    '"text":"9007199254740999","more":{"n":[18446744073709551615,0.12345678901234568]}}\n';
  const copy = async (from, name) => {
    const path = join(scratchDir(), name);
    await writeRecords(path, recordsOf(await readEntries(from), 1));
    return path;
  };

  test("are copied digit for digit, and stay numbers", async () => {
    const array = await copy(scratchFile("a.jsonl", line), "b.json");
    expect(readFileSync(await copy(array, "c.jsonl"), "utf8")).toBe(line);
    const parquet = await copy(array, "d.parquet");
    expect(readFileSync(await copy(parquet, "e.jsonl"), "utf8")).toContain(line.slice(0, line.indexOf('"more"')));
  });

  test.each(["jsonl", "csv", "parquet"])("name a row in .%s", async (extension) => {
    const [row] = await loadRows([await copy(scratchFile("a.jsonl", line), `b.${extension}`)]);
    expect([row.custom_id, `${row.seed}`]).toEqual(["9007199254740993", "-9007199254740997"]);
  });

  test("are text in an id and in labels", async () => {
    const labels = '"optional_args":{"-n":9007199254740995},"positional_args":[9007199254740997]';
    const text = `{"id":9007199254740993,"ground_truth_command":"x -n 9007199254740995 9007199254740997",${labels}}`;
    expect(await loadRows([scratchFile("a.jsonl", text)])).toMatchObject([
      {
        custom_id: "9007199254740993",
        optional_args: { "-n": "9007199254740995" },
        positional_args: ["9007199254740997"],
      },
    ]);
  });
});

test.each([
  ["csv", ","],
  ["tsv", "\t"],
])("any text comes back from .%s, and no cell is a formula", async (extension, delimiter) => {
  const path = join(scratchDir(), `a.${extension}`);
  const cell = fc.string({ unit: fc.constantFrom(..."''--=+@a17 \t\r\n,;\"") });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.record({ id: fc.constant("-17"), query: cell, "=x": cell })), async (records) => {
      await writeRecords(path, records);
      expect(await recordsIn(path)).toEqual(records);
      const cells = parse(readFileSync(path), { delimiter, record_delimiter: "\n" }).flat();
      expect(cells.filter((text) => /^[=+\-@\t\r]/.test(text) && !/^-\d+$/.test(text))).toEqual([]);
    }),
    { seed: 4, numRuns: 60 },
  );
});

test("a sheet of release 0.1.0 loses its marks, and a quotation keeps its apostrophes", async () => {
  const path = scratchFile("a.csv", "id,query\n'-17,'-l' lists files\n'=1,'-name 'a' finds\n");
  expect(await recordsIn(path)).toEqual([
    { id: "-17", query: "'-l' lists files" },
    { id: "=1", query: "-name 'a' finds" },
  ]);
});

describe("a separator left unquoted", () => {
  test.each([
    ["query,ground_truth_command,notes\nScan,nmap -p 80,443 host,\nList,ls,\n", /line 2: 4 cells under a header of 3/],
    ["query;cmd;notes;by\nList;ls;;\nGo;cd /; ls;;\n", /line 3: 5 cells/],
    ["request|command|notes\nCount|ls | wc -l|\n", /line 2: 4 cells/],
    ["query,command,notes\nScan, then stop,nmap host,\n", /line 2: 4 cells/],
    ["query,command,notes\nScan,nmap -p 80,443 host\nList,ls\n", /line 2: .*may be the rest of the command/],
  ])("stops the load: %j", async (text, message) => {
    await expect(commandsIn(text)).rejects.toThrow(message);
  });

  test.each([
    "query,command\nList,ls,\n",
    "id,query,command\n1,List,ls,,\n",
    "query,command,notes\nList,ls\n",
    'query,command,notes\nList,"ls",short\nList,ls\n',
    "query,command,notes,\nList,ls,short,\n",
  ])("is not suspected in %j", async (text) => {
    expect(new Set(await commandsIn(text))).toEqual(new Set(["ls"]));
  });
});

test.each(["```", "~~~"])("a table inside a %s code block loads as it does alone", async (fence) => {
  const path = scratchFile("sheet.csv", `${fence}csv\ncustom_id,query\na,list\n${fence}\n`);
  expect(await readAllRecords(path)).toEqual([{ line: 3, record: { custom_id: "a", query: "list" } }]);
});
