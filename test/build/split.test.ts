import { readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadRows } from "../../dataset/rows.js";
import { chooseStratified, chooseTest, chooseWholeTools } from "../../src/build/split/choose.js";
import { runCli, scratchDir, scratchFile } from "../support/cli.js";
import { filesIn, idsOf, row } from "./support.js";

async function split(file, ...args) {
  const out = scratchDir();
  return { ...(await runCli(["build", "split", file, "--out", out, ...args])), out, read: filesIn(out) };
}

test("every line lands in one file, and each rejected one has its reason", async () => {
  const judged = (verdict) => ({ model_verification: { model: "m", model_output: { verdict, reasons: ["why"] } } });
  const lines = [
    row("a", "t --all x", { optional_args: { "--all|-a": null }, extra: 1 }),
    row("b", "t -a x"),
    row("c", "t c", { query: " TASK  a " }),
    row("a", "t other", { query: "Other" }),
    "{not json",
    { custom_id: "e", query: "No command" },
    row("f", "t 'open"),
    row("g", "t g", judged("HALLUCINATED")),
    row("h", "t h", { ...judged("HALLUCINATED"), review: { decision: "accept" } }),
    row("i", "t i", { model_verification: JSON.stringify({ model: "m", error: "HTTP 500" }) }),
    row("j", "t j", { terminal_verification: { category: "reject_hallucinated" } }),
    row("k", "t k", { ...judged("ACCURATE"), terminal_verification: null }),
    { query: "No id", ground_truth_command: "t l" },
    row("m", "t m", { query: "" }),
  ];
  const text = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n");
  const { code, stdout, read, out } = await split(scratchFile("rows.jsonl", text), "--test-size", "1");
  expect(code).toBe(0);
  expect(read("rejected").map(({ source_line, reason }) => `${source_line} ${reason}`)).toEqual([
    ...["2 duplicate_command", "3 duplicate_query", "4 repeated_id", "5 bad_row", "6 bad_row", "7 invalid_shell"],
    ...["8 judge_rejected", "10 unjudged", "11 probe_rejected", "14 bad_row"],
  ]);
  expect(read("rejected")[3].text).toBe("{not json");
  expect(read("test")).toHaveLength(1);
  expect([...read("train"), ...read("test")]).toContainEqual(lines[0]);
  expect(idsOf(await loadRows([`${out}/train.jsonl`, `${out}/test.jsonl`])).sort()).toEqual(["a", "h", "k", "row-13"]);
  expect(stdout).toContain("kept 4 rows (3 train, 1 test); dropped 10");
});

test("repeated ids can be renamed", async () => {
  const file = scratchFile("rows.jsonl", [row("a", "t 1"), row("a", "t 2", { query: "Two" })]);
  const { read } = await split(file, "--test-size", "0", "--repeated-ids", "rename");
  expect(idsOf(read("train"))).toEqual(["a", "a~2"]);
});

test("it refuses an unreachable size, and to overwrite its input", async () => {
  const file = scratchFile("train.jsonl", [row("a", "t"), row("b", "t")]);
  const before = readFileSync(file, "utf8");
  const short = await split(file, "--test-size", "2");
  expect([short.code, short.read("train")]).toEqual([1, undefined]);
  expect(short.stderr).toContain("only 1 of 2 rows");
  const { stderr } = await runCli(["build", "split", file, "--test-size", "1", "--out", dirname(file)]);
  expect(stderr).toContain("would overwrite the input");
  expect(readFileSync(file, "utf8")).toBe(before);
});

const itemsOf = (sizes) =>
  sizes.flatMap((size, tool) => Array.from({ length: size }, (_, n) => ({ id: `${tool}.${n}`, tool: `t${tool}` })));
const cases = fc.tuple(fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 8 }), fc.nat(), fc.nat());

test("each tool gets its share of the test set, whatever the order of the rows", () => {
  const holds = fc.property(cases, ([sizes, any, seed]) => {
    const items = itemsOf(sizes);
    const size = any % (items.length + 1);
    const { test } = chooseStratified(items, size, seed);
    expect(new Set(test).size).toBe(size);
    for (const [tool, count] of sizes.entries()) {
      const taken = test.filter((item) => item.tool === `t${tool}`).length;
      expect(Math.abs(taken - (count * size) / items.length)).toBeLessThan(1);
    }
    expect(chooseStratified(items.toReversed(), size, seed).test).toEqual(test);
  });
  fc.assert(holds, { seed: 8 });
  expect(chooseStratified(itemsOf([50]), 10, 1)).not.toEqual(chooseStratified(itemsOf([50]), 10, 2));
});

test("held-out tools leave no row in training, and none is wasted where whole tools fit", () => {
  const holds = fc.property(cases, ([sizes, any, seed]) => {
    const items = itemsOf(sizes);
    const size = any % (items.length + 1);
    const { test, surplus } = chooseWholeTools(items, size, seed);
    const tools = new Set(test.map(({ tool }) => tool));
    expect(new Set(test).size).toBe(size);
    expect(new Set([...test, ...surplus])).toEqual(new Set(items.filter(({ tool }) => tools.has(tool))));
    const totals = sizes.reduce((sums, each) => sums.flatMap((sum) => [sum, sum + each]), [0]);
    expect(surplus.length === 0).toBe(totals.includes(size));
  });
  fc.assert(holds, { seed: 8 });
});

test("a rerun keeps every row on its side, and never takes a user's file", async () => {
  const rows = (names) => [...names].map((name) => ({ query: `Task ${name}`, ground_truth_command: `t ${name}` }));
  const { out, read } = await split(scratchFile("rows.jsonl", rows("abcdef")), "--test-size", "3");
  const again = (records, ...flags) =>
    runCli(["build", "split", scratchFile("rows.jsonl", records), "--out", out, "--test-size", "3", ...flags]);
  const tested = () => read("test").map(({ query }) => query.at(-1));
  const first = tested();
  const fewer = rows("abcdef".replace(first[0], ""));
  expect((await again(fewer)).stderr).toContain("only 2 rows can be tested");
  expect(tested()).toEqual(first.slice(1));

  const reworded = read("train").map((each) => ({
    query: `Or ${each.query}`,
    ground_truth_command: `t '${each.query.at(-1)}'`,
  }));
  await again([...reworded, ...rows("x"), ...fewer]);
  expect(tested()).toEqual(["x", ...first.slice(1)]);
  expect((await again(fewer, "--test-size", "4")).stderr).toContain("another --seed");
  expect((await again(fewer, "--test-size", "4", "--seed", "1")).code).toBe(0);

  writeFileSync(`${out}/train.jsonl`, "mine");
  expect((await again(fewer)).stderr).toContain("train.jsonl has changed since");
  expect([readFileSync(`${out}/train.jsonl`, "utf8"), tested().length]).toEqual(["mine", 4]);
});

test("no earlier training row, or held-out tool of one, is ever tested", () => {
  const item = fc.record({ tool: fc.constantFrom(..."abcde"), side: fc.constantFrom("train", "test", undefined) });
  const property = fc.property(fc.array(item), fc.nat(8), fc.boolean(), (given, size, holdOut) => {
    const items = given.map((each, index) => ({ ...each, id: `r${index}` }));
    const { test: chosen, surplus } = chooseTest(items, size, 1, holdOut);
    const train = items.filter((each) => !chosen.includes(each) && !surplus.includes(each));
    const trainedTools = new Set(items.filter(({ side }) => side === "train").map(({ tool }) => tool));
    const free = items.filter(({ side, tool }) => side !== "train" && !(holdOut && trainedTools.has(tool)));
    expect(new Set(chosen).size).toBe(Math.min(size, free.length));
    expect(free).toEqual(expect.arrayContaining(chosen));
    if (holdOut) expect(train.filter(({ tool }) => chosen.some((each) => each.tool === tool))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
