import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { openJournal } from "../../files/journal.js";
import { scratchDir } from "../support/cli.js";

const FORMAT = { format: "notes", version: 1, schema: z.string(), settings: { model: "a" } };
const freshPath = () => join(scratchDir(), "notes.jsonl");

/** Appends, and returns what was there before. */
async function append(path, entries, changes = {}) {
  const found = [];
  const journal = await openJournal(path, { ...FORMAT, ...changes }, (entry) => found.push(entry));
  for (const entry of entries) journal.append(entry);
  journal.close();
  return found;
}

test("a file cut at any byte keeps its whole entries and takes more", async () => {
  const path = freshPath();
  const entries = ["héllo", "日本\n語", "🙂"];
  await append(path, entries);
  const bytes = readFileSync(path);
  for (let length = 0; length <= bytes.length; length++) {
    const cut = bytes.subarray(0, length);
    writeFileSync(path, cut);
    const whole = entries.slice(0, Math.max(0, bytes.subarray(0, length + 1).filter((byte) => byte === 10).length - 1));
    expect(await append(path, ["more"])).toEqual(whole);
    expect(await append(path, [])).toEqual([...whole, "more"]);
  }
});

test.each([
  [{ settings: { model: "b" } }, 'model was "a" and is now "b"'],
  [{ settings: { model: "a", seed: 1 } }, "seed was unset and is now 1"],
  [{ version: 0 }, "newer drygrade"],
  [{ format: "other" }, "is not a other file"],
  [{ schema: z.number() }, "record 2 is damaged"],
])("refuses %j and leaves the file alone", async (changes, message) => {
  const path = freshPath();
  await append(path, ["kept"]);
  await expect(append(path, ["lost"], changes)).rejects.toThrow(message);
  expect(await append(path, [])).toEqual(["kept"]);
});

test.each(['[{"query": "List", "ground_truth_command": "ls"}]', '{"format": "mine"}', "some notes", "a,b\r1,2"])(
  "the user's one line %j is no torn write",
  async (text) => {
    const path = freshPath();
    writeFileSync(path, text);
    await expect(append(path, ["lost"])).rejects.toThrow("is not a notes file");
    expect(readFileSync(path, "utf8")).toBe(text);
  },
);

test("settings may change while there is no entry", async () => {
  const path = freshPath();
  await append(path, []);
  await append(path, ["first"], { settings: { model: "b" } });
  expect(await append(path, [], { settings: { model: "b" } })).toEqual(["first"]);
});

test.runIf(process.platform === "linux")("refuses a second writer", async () => {
  const path = freshPath();
  const first = await openJournal(path, FORMAT, () => {});
  await expect(append(path, ["second"])).rejects.toThrow("another drygrade process");
  first.close();
});
