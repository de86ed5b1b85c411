import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createRandom, shuffle } from "../../dataset/random.js";
import { compileTruth, evaluateReply, PROFILES } from "../../rewards/index.js";
import { passAtK } from "../../src/evaluate/pass-at-k.js";
import { readPrediction } from "../../src/evaluate/score/predictions.js";
import { ReplyStore } from "../../src/evaluate/score/reply-store.js";
import { labelRows, rawReply, readRun, rightReplies, scored, tagged } from "../support/benchmark.js";
import { runCli, scratchDir, scratchFile, spawnCli } from "../support/cli.js";
import { describeWithShared, readJsonLines, sharedPath } from "../support/shared.js";

const batchLine = (custom_id, ...choices) => ({
  custom_id,
  response: { status_code: 200, body: { choices } },
  error: null,
});
const choice = (content, finish_reason = "stop") => ({ message: { role: "assistant", content }, finish_reason });
const statuses = (run) => run.scores.map(({ status }) => status);

describeWithShared("the published scorer's results", () => {
  const shared = (name) => sharedPath("kalibench", name);

  test("come out of the command, row by row", async () => {
    const out = scratchDir();
    const files = ["--labels", shared("labels.jsonl"), "--predictions", shared("predictions.jsonl")];
    const { code, stdout } = await spawnCli(["score", ...files, "--out", out, "--profile", "kalibench"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/93\.82 .* 61\.76 .* 72\.36 .* 75\.98 .* 39\.59/);
    expect(readRun(out).scores).toMatchObject(readJsonLines(shared("expected-scores.jsonl")));
  });

  test("hold for broken replies too", async () => {
    const expected = readJsonLines(shared("expected-rewards.jsonl"));
    const replies = expected.map(({ custom_id, completion }) => ({ custom_id, model_reply: completion }));
    const run = await scored(shared("labels.jsonl"), replies, { profile: "kalibench" });
    expect(run.scores).toMatchObject(expected.map((row) => row.eval));
  });

  test("are refused for the set with repeated ids", async () => {
    await expect(scored(shared("as-published-4097.jsonl"), shared("predictions.jsonl"))).rejects.toThrow(
      /repeated ids \(80\)/,
    );
  });
});

test.each(PROFILES)("a missing or failed prediction is no score under %s, until it is allowed", async (profile) => {
  const rows = labelRows(3);
  const out = scratchDir();
  const predictions = scratchFile("p.jsonl", [rightReplies(rows)[0], { custom_id: "r1", model_reply: null }]);
  const files = ["--labels", scratchFile("l.jsonl", rows), "--predictions", predictions];
  const run = (...flags) => runCli(["score", ...files, "--out", out, "--profile", profile, ...flags]);
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringMatching(/1 failed \(r1\) and 1 missing \(r2\)/) });
  expect(readdirSync(out)).toEqual([]);
  expect((await run("--allow-errors")).code).toBe(0);
  expect(readRun(out).counts).toMatchObject({ answered: 1, failed: 1, missing: 1 });
});

test.each(PROFILES)("allowed gaps are zeros in the denominator under %s", async (profile) => {
  // Under kalibench, an empty reply to these rows would earn two thirds.
  const rows = ["a", "b", "c", "d", "e"].map((custom_id) => ({ custom_id, ground_truth_command: "pwd" }));
  const predictions = [
    batchLine("a", choice(tagged("pwd"))),
    { custom_id: "b", response: null, error: { message: "overloaded" } },
    { custom_id: "c", response: { status_code: 500, body: { error: "oops" } }, error: null },
    batchLine("d", choice(null)),
  ];
  const run = await scored(rows, predictions, { profile });
  expect(statuses(run)).toEqual(["ok", "failed", "failed", "failed", "missing"]);
  expect(run.summary).toMatchObject({ total_score: 0.2, exact_match: 0.2, optional_f1: 0.2, format_error: 0 });
  expect(run.answered_summary).toMatchObject({ total_score: 1, exact_match: 1 });
  expect(run.counts).toMatchObject({ rows: 5, answered: 1, failed: 3, missing: 1 });
  expect(run).toMatchObject({ failed_ids: ["b", "c", "d"], missing_ids: ["e"] });
});

test("tells truncated and refused replies from badly formed ones", async () => {
  const run = await scored(labelRows(6), [
    batchLine("r0", choice("<think>Let me", "length")),
    batchLine("r1", choice(null, "content_filter")),
    batchLine("r2", { message: { content: null, refusal: "No." }, finish_reason: "stop" }),
    batchLine("r3", choice("I'm sorry, but I can't help with that.")),
    batchLine("r4", choice("Use ls.")),
    batchLine("r5", choice([{ type: "text", text: `I cannot help but try. ${tagged("cat -v file5.txt")}` }])),
  ]);
  expect(statuses(run)).toEqual(["truncated", "refused", "refused", "refused", "ok", "ok"]);
  expect(run.scores.map((score) => score.exact_match)).toEqual([0, 0, 0, 0, 0, 1]);
});

test("names repeated and unknown ids, and counts each row once", async () => {
  const rows = labelRows(3);
  const predictions = [
    rawReply("r0", "wrong"),
    ...rightReplies(rows),
    { custom_id: "r1", model_reply: null },
    rawReply("stranger\u001b[2J", "ls"),
  ];
  const out = scratchDir();
  const files = ["--labels", scratchFile("l.jsonl", rows), "--predictions", scratchFile("p.jsonl", predictions)];
  const { stderr } = await runCli(["score", ...files, "--out", out]);
  expect(stderr).toMatch(/repeated ids .*r0, r1/);
  expect(stderr).toMatch(/unknown ids .*stranger\\u001b/);
  expect(readRun(out)).toMatchObject({ summary: { exact_match: 1 }, counts: { rows: 3, repeated: 2, unknown: 1 } });
});

test("weighs rows equally, and gives pass@k, for several samples", async () => {
  const [right, wrong] = [choice(tagged("ls -v file0.txt")), choice(tagged("nothing"))];
  const run = await scored(labelRows(2), [
    batchLine("r0", wrong, right, wrong, wrong),
    rawReply("r1", "cat -v file1.txt"),
  ]);
  expect(run.summary.exact_match).toBe((0.25 + 1) / 2);
  expect(run.counts).toMatchObject({ rows: 2, replies: 5, repeated: 0 });
  for (const k of [1, 2, 3, 4]) expect(run.pass_at_k[k]).toBeCloseTo((k / 4 + 1) / 2, 12);
});

test("scores every row once when many samples split the work", async () => {
  const rows = labelRows(70);
  const samples = (row) =>
    Array.from({ length: 20 }, (_, at) => choice(tagged(at < 5 ? row.ground_truth_command : "no")));
  const run = await scored(
    rows,
    rows.map((row) => batchLine(row.custom_id, ...samples(row))),
  );
  expect(run).toMatchObject({ counts: { rows: 70, replies: 1400, unknown: 0 }, summary: { exact_match: 0.25 } });
});

test("pass@k is the share of k-subsets that hold an exact sample", () => {
  const size = (mask) => mask.toString(2).replaceAll("0", "").length;
  for (let exact = 0; exact <= 6; exact++) {
    for (let k = 1; k <= 6; k++) {
      const subsets = [...Array(64).keys()].filter((mask) => size(mask) === k);
      const passing = subsets.filter((mask) => mask & (2 ** exact - 1));
      expect(passAtK(6, exact, k)).toBeCloseTo(passing.length / subsets.length, 12);
    }
  }
});

test("neither order nor threads change a result", async () => {
  // No ids, so each row's depends on the count of rows before it, across chunks and blank lines.
  const rows = labelRows(3000).map(({ custom_id: _, ...row }) => row);
  const labels = scratchFile("labels.jsonl", rows.map((row) => `${JSON.stringify(row)}\r\n\r\n`).join(""));
  const replies = rows.map((row, index) =>
    rawReply(`row-${index + 1}`, index % 3 ? row.ground_truth_command : "ls -a"),
  );
  const { out: _a, ...inOrder } = await scored(labels, replies.slice(5));
  const { out: _b, ...shuffled } = await scored(labels, shuffle(replies.slice(5), createRandom(1)), { threads: 2 });
  expect(inOrder.summary.exact_match).toBeCloseTo(1997 / 3000, 12);
  expect(shuffled).toEqual(inOrder);
  const broken = [...rows, { query: "no command" }];
  await expect(scored(broken, replies, { threads: 2 })).rejects.toThrow("line 3001: ground_truth_command is missing");
});

test("matches the ids of exported prompts, given their mode", async () => {
  const run = await scored(labelRows(1), [rawReply("r0::hinted", "ls -v file0.txt")], {
    description: { mode: "hinted" },
  });
  expect(run.summary.exact_match).toBe(1);
});

test.each([
  ["no shared id", labelRows(1), [rawReply("x", "ls")], "Predictions have x; labels have r0"],
  ["no predictions", labelRows(1), [], "holds no predictions"],
  ["nothing but failures", labelRows(1), [{ custom_id: "r0", error: "no credit" }], "all 1 predictions are failures"],
  ["no labels", [], [rawReply("x", "ls")], "holds no rows"],
  ["swapped files", labelRows(1), labelRows(1), "line 1: not a prediction"],
  ["a prediction without an id", labelRows(1), [{ model_reply: "ls" }], "line 1: custom_id is missing"],
  ["a repeated label", [...labelRows(2), ...labelRows(1)], [rawReply("r0", "ls")], "repeated ids (1): r0"],
  ["a repeated label without a reply", [...labelRows(2), ...labelRows(1)], [rawReply("r1", "ls")], "(1): r0"],
])("refuses %s, and writes nothing", async (_name, labels, predictions, message) => {
  const out = scratchDir();
  await expect(scored(labels, predictions, { out })).rejects.toThrow(message);
  expect(readdirSync(out)).toEqual([]);
});

test("a reply is never graded against another row", async () => {
  const rows = labelRows(2).map(({ custom_id: _, ...row }) => row);
  const replies = (field) => rows.map((row, at) => rawReply(`row-${at + 1}`, "ls", { [field]: ` ${row[field]}` }));
  for (const field of ["query", "ground_truth_command"]) {
    expect((await scored(rows, replies(field))).counts.rows).toBe(2);
    await expect(scored(rows.toReversed(), replies(field))).rejects.toThrow("line 1: the reply to row-1 was made for");
  }
  const corrected = rows.map((row) => ({ query: row.query, ground_truth_command: "ls" }));
  expect((await scored(corrected, replies("query"))).summary.exact_match).toBe(1);
});

test("an ending that is not known to be the model's is a failure", async () => {
  const endings = ["insufficient_system_resource", "eos", null];
  const lines = endings.map((finish_reason, at) => batchLine(`r${at}`, { ...choice(tagged("ls")), finish_reason }));
  expect(statuses(await scored(labelRows(3), lines))).toEqual(["failed", "ok", "ok"]);
});

test("keeps one of a repeated label when asked", async () => {
  const run = await scored([...labelRows(2), ...labelRows(1)], rightReplies(labelRows(2)), { repeatedIds: "first" });
  expect(run).toMatchObject({ counts: { rows: 2 }, summary: { exact_match: 1 } });
});

test("never writes over an input", async () => {
  const predictions = scratchFile("scores.jsonl", rightReplies(labelRows(1)));
  const files = ["--labels", scratchFile("l.jsonl", labelRows(1)), "--predictions", predictions];
  expect((await runCli(["score", ...files, "--out", dirname(predictions)])).stderr).toContain("overwrite the input");
  expect(readFileSync(predictions, "utf8")).toContain("model_reply");
  expect(existsSync(join(dirname(predictions), "summary.json"))).toBe(false);
});

function stored(predictions) {
  const store = new ReplyStore();
  for (const prediction of predictions) store.add([prediction]);
  return store;
}
const prediction = (id, text) => ({ id, replies: [{ sample: 0, status: "ok", text }] });

test("the store gives back what it got", () => {
  const id = fc.oneof(fc.constantFrom("ba", "aä", "__proto__"), fc.string({ unit: "binary" }));
  const property = fc.property(
    fc.array(fc.tuple(id, fc.string({ unit: "binary", maxLength: 2000, size: "max" }))),
    (pairs) => {
      const store = stored(pairs.map((pair) => prediction(...pair)));
      for (const wanted of new Set(pairs.map(([each]) => each))) {
        const texts = pairs.filter(([each]) => each === wanted).map(([, text]) => text);
        expect(store.take(wanted).map(({ text }) => text)).toEqual(texts.reverse());
      }
      store.close();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each(PROFILES)("the reasoning that the store drops never changes a score under %s", (profile) => {
  const truth = compileTruth({ ground_truth_command: "ls -a" });
  const pieces = fc.constantFrom(
    "<think>",
    "</think>",
    "<output>",
    "</output>",
    tagged("ls -a"),
    "ls",
    " x ",
    "```output",
    "```",
    "</s>",
  );
  const property = fc.property(fc.array(pieces), (parts) => {
    const text = parts.join("");
    const store = stored([prediction("a", text)]);
    const [kept] = store.take("a");
    store.close();
    expect(evaluateReply(truth, kept.text, profile)).toEqual(evaluateReply(truth, text, profile));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("any record is a prediction or a named error", () => {
  const key = fc.constantFrom("body", "choices", "message", "content", "text", "type", "usage", "status_code");
  const value = fc.anything({ key, maxDepth: 5, values: [fc.string(), fc.integer(), fc.constant(null)] });
  const record = fc.record(
    { custom_id: fc.constant("a"), response: value, model_reply: value, sample: value },
    { requiredKeys: ["custom_id"] },
  );
  const property = fc.property(record, (given) => {
    let replies = [];
    try {
      ({ replies } = readPrediction("p.jsonl", { line: 1, record: { ...given } }));
    } catch (error) {
      return error.name === "DrygradeError";
    }
    return replies.length > 0 && replies.every(({ text }) => text === null || typeof text === "string");
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
