import { appendFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { claimOutputs, isOwnOutput, markMerged, removeOutput, writeFileAtomic } from "../../files/index.js";
import { replaceOwn, writeAs } from "../../files/ownership.js";
import { packagePath } from "../../files/package-path.js";
import { labelRows } from "../support/benchmark.js";
import { runCli, scratchDir, scratchFile, spawnCli } from "../support/cli.js";

const read = (path) => readFileSync(path, "utf8");

async function written(text) {
  const path = join(scratchDir(), "out.txt");
  await writeFileAtomic(path, text);
  return path;
}

async function edited() {
  const path = await written("one");
  writeFileSync(path, "own");
  return path;
}

describe("a command replaces only what it wrote itself, unchanged since", () => {
  beforeEach(() => writeAs("first"));

  test("its own file, under any name, and nothing else appears in the folder", async () => {
    const path = await written("one");
    const link = join(scratchDir(), "link");
    symlinkSync(path, link);
    await writeFileAtomic(link, "two");
    expect([read(path), readdirSync(dirname(path))]).toEqual(["two", ["out.txt"]]);
  });

  test.each([
    ["a stranger's file", async () => scratchFile("out.txt", "mine"), /no record of writing it.*--overwrite/],
    ["an edited file", edited, /has changed since/],
    ["another command's file", () => written("one").finally(() => writeAs("second")), /written by `drygrade first`/],
  ])("%s stays until --overwrite", async (_name, make, message) => {
    const path = await make();
    const before = read(path);
    await expect(claimOutputs([path])).rejects.toThrow(message);
    await expect(writeFileAtomic(path, "new")).rejects.toThrow(message);
    expect(await removeOutput(path)).toBe(false);
    expect([read(path), readdirSync(dirname(path))]).toEqual([before, ["out.txt"]]);
    writeAs("first", true);
    await writeFileAtomic(path, "new");
    expect(read(path)).toBe("new");
  });

  test.each(["", "same"])("a file that holds %j has nothing to lose", async (text) => {
    const path = scratchFile("out.txt", text);
    await writeFileAtomic(path, "same");
    expect(await isOwnOutput(path)).toBe(true);
  });

  test("a write that dies at its last step leaves the file ours", async () => {
    const path = await written("one");
    await expect(
      replaceOwn(path, scratchFile("next", "two"), () => Promise.reject(new Error("killed"))),
    ).rejects.toThrow();
    expect([read(path), await isOwnOutput(path)]).toEqual(["one", true]);
  });

  test("a merged file stays the user's", async () => {
    const path = scratchFile("out.txt", "mine");
    await markMerged(path);
    await writeFileAtomic(path, "mine and more");
    await expect(writeFileAtomic(path, "new")).rejects.toThrow(/--overwrite/);
  });

  test("an earlier run without receipts goes on, and what changes is backed up once", async () => {
    const path = scratchFile("out.txt", "old");
    await claimOutputs([path], true);
    for (const text of ["new", "newer"]) await writeFileAtomic(path, text);
    expect([read(`${path}.bak`), readdirSync(dirname(path))]).toEqual(["old", ["out.txt", "out.txt.bak"]]);
    appendFileSync(path, " and an edit");
    await expect(claimOutputs([path], true)).rejects.toThrow(/has changed since/);
  });

  test("an earlier run's file that another command wrote is kept", async () => {
    const path = await written("evaluated");
    writeAs("second");
    await claimOutputs([path], true);
    await writeFileAtomic(path, "rescored");
    expect([read(path), read(`${path}.bak`)]).toEqual(["rescored", "evaluated"]);
  });

  test.each([
    ["dataset export --dataset ROWS --for grpo --format verl --mode unrestricted --out", "a.parquet", "--split other"],
    ["dataset export --dataset ROWS --mode unrestricted --for grpo --out", "a.jsonl", "--for sft"],
    ["report RUN --out", "a.html", "--title Other"],
    ["report RUN --out", "a.md", "--title Other"],
  ])("%s %s runs again where no receipt can be kept", async (command, name, change) => {
    const out = join(scratchDir(), name);
    const words = { ROWS: scratchFile("rows.jsonl", labelRows(2)), RUN: packagePath("test/release/stored/run") };
    const args = [...command.split(" ").map((word) => words[word] ?? word), out];
    const run = (...flags) => runCli([...args, ...flags], { env: { XDG_STATE_HOME: "/proc/absent" } });
    await run();
    const first = read(out);
    expect((await run(...change.split(" "))).code).toBe(0);
    expect([read(`${out}.bak`), read(out) === first]).toEqual([first, false]);
    writeFileSync(out, '{"mine": 1}\n');
    expect([(await run()).code, read(out)]).toEqual([1, '{"mine": 1}\n']);
  });

  test("receipts outlive the process", async () => {
    const out = join(scratchDir(), "rows.jsonl");
    const run = (...flags) => spawnCli(["dataset", "export", "--for", "grpo", "--out", out, ...flags]);
    expect((await run("--mode", "hinted")).code).toBe(0);
    expect((await run("--mode", "unrestricted")).code).toBe(0);
    appendFileSync(out, "{}\n");
    expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining("has changed since") });
    expect((await run("--overwrite")).code).toBe(0);
  });
});
