import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { labelRows, readRun, scored, tagged } from "../support/benchmark.js";
import { CLI, runCli, scratchDir, scratchFile } from "../support/cli.js";
import { startMockLlm } from "../support/mock-llm.js";
import { readJsonLines } from "../support/shared.js";

const commandIn = (prompt) => /\{((?:ls|cat) .*?)\}/.exec(prompt)[1];
const rowOf = ({ prompt }) => Number(/file(\d+)/.exec(prompt)[1]);
const oracle = ({ prompt }) => tagged(commandIn(prompt));
const DOCS = ["ls", "cat"].map((subtool) => ({ subtool, usage_code: `usage of ${subtool}` }));

async function setUp(respond, rowCount) {
  const mock = await startMockLlm(respond);
  const out = scratchDir();
  const args = [
    ...["evaluate", "--model", "m", "--base-url", mock.url, "--out", out, "--retry-delay", "0.001"],
    ...["--dataset", scratchFile("rows.jsonl", labelRows(rowCount)), "--tool-docs", scratchFile("docs.jsonl", DOCS)],
  ];
  const evaluate = (more = [], options = {}) => runCli([...args, ...more], options);
  return { mock, out, args, evaluate, run: (part = "hinted") => readRun(join(out, part)) };
}

test("runs all modes with the paper's sampling, and writes KaliBench's files without the key", async () => {
  const { mock, out, evaluate, run } = await setUp((call) => ({ text: oracle(call), reasoning: "Hm.", delayMs: 5 }), 4);
  const env = { DRYGRADE_MODEL_API_KEY: "secret-mine", OPENAI_API_KEY: "secret-openai" };
  const { code, stdout } = await evaluate(["--mode", "all", "--concurrency", "2"], { env });
  expect(code).toBe(0);
  expect(stdout).toContain("Tokens: 40 in, 20 out");
  expect(mock.requests).toHaveLength(12);
  expect(mock.mostInFlight).toBeLessThanOrEqual(2);
  expect(mock.requests[0].body).toMatchObject({ model: "m", temperature: 0.2, top_p: 1, max_tokens: 4096 });
  expect(mock.requests[0].headers.authorization).toBe("Bearer secret-mine");
  expect(mock.requests.filter(({ prompt }) => prompt.includes("usage of"))).toHaveLength(4);
  for (const mode of ["unrestricted", "restricted", "hinted"]) {
    expect(run(mode)).toMatchObject({ summary: { exact_match: 1 }, config: { model: "m", mode } });
  }
  const file = (name) => join(out, "hinted", name);
  expect(readJsonLines(file("raw_predictions.jsonl"))[0].model_reply).toMatch(/^<think>Hm\.<\/think><output>/);
  expect((await scored(file("labels.jsonl"), file("vllm_compat_predictions.jsonl"))).scores).toEqual(run().scores);
  for (const name of readdirSync(out, { recursive: true }).filter((each) => each.includes("."))) {
    expect(readFileSync(join(out, name), "utf8")).not.toContain("secret");
  }
});

test("without usage text the default mode is unrestricted, and such a run resumes", async () => {
  const { mock, args, run } = await setUp(oracle, 2);
  const withoutDocs = args.slice(0, args.indexOf("--tool-docs"));
  for (const _ of [1, 2]) expect((await runCli(withoutDocs)).code).toBe(0);
  expect([run("unrestricted").summary.exact_match, mock.requests.length]).toEqual([1, 2]);
});

test("tells faults apart, fails for a failure, and then asks only for that", async () => {
  const faults = [{ text: "<think>Um", finish: "truncated" }, { finish: "refused" }, { status: 500 }];
  const { mock, out, evaluate, run } = await setUp((call) => faults[rowOf(call)] ?? oracle(call), 4);
  const first = await evaluate(["--max-attempts", "2"]);
  expect(first.code).toBe(1);
  expect(first.stderr).toContain("1 requests failed (HTTP 500");
  expect(existsSync(join(out, "hinted"))).toBe(false);
  expect((await evaluate(["--max-attempts", "1", "--allow-errors"])).code).toBe(0);
  expect(run().scores.map(({ status }) => status)).toEqual(["truncated", "refused", "failed", "ok"]);
  expect(run().summary.exact_match).toBe(0.25);

  mock.respond = oracle;
  mock.requests.length = 0;
  expect((await evaluate()).code).toBe(0);
  expect(mock.requests.map(rowOf)).toEqual([2]);
  expect(run()).toMatchObject({ summary: { exact_match: 0.5 }, counts: { failed: 0, repeated: 0 } });
});

test("resumes after kill -9 without losing or repeating a reply", async () => {
  const { mock, out, args, evaluate, run } = await setUp(
    (call) => (call.index < 9 ? oracle(call) : { hang: true }),
    20,
  );
  const child = spawn(process.execPath, [CLI, ...args, "--concurrency", "3"], { stdio: "ignore" });
  // Each slot's next request starts only once its last reply is saved.
  await vi.waitFor(() => expect(mock.requests).toHaveLength(12), { timeout: 100_000 });
  child.kill("SIGKILL");
  await once(child, "exit");
  appendFileSync(join(out, "checkpoint.jsonl"), '{"part":"hinted","custom_id":"r1');
  const answered = mock.requests.splice(0).slice(0, 9);

  mock.respond = oracle;
  expect((await evaluate()).stderr).toContain("9 of 20 replies are saved");
  expect([...answered, ...mock.requests].map(rowOf).sort((a, b) => a - b)).toEqual([...Array(20).keys()]);
  expect(run()).toMatchObject({ summary: { exact_match: 1 }, tokens: { input: 200 }, counts: { replies: 20 } });
});

test("refuses to resume under other settings, but may grow", async () => {
  const { mock, evaluate, run } = await setUp(oracle, 6);
  await evaluate(["--limit", "2"]);
  for (const [change, message] of [
    [["--temperature", "1", "--model", "n"], '--model was "m" and is now "n"; --temperature was 0.2 and is now 1'],
    [
      [
        "--tool-docs",
        scratchFile(
          "d.jsonl",
          DOCS.map((doc) => ({ ...doc, usage_code: "new" })),
        ),
      ],
      "has changed",
    ],
    [["--dataset", scratchFile("more.jsonl", [{ ...labelRows(1)[0], custom_id: "x" }])], "--dataset was"],
  ]) {
    expect(await evaluate(change)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
  expect(mock.requests).toHaveLength(2);
  await evaluate(["--profile", "kalibench"]);
  expect(mock.requests).toHaveLength(6);
  expect(run()).toMatchObject({ counts: { rows: 6 }, config: { profile: "kalibench" } });
});

test("a run never shrinks, and never replaces an edited result", async () => {
  const { mock, out, evaluate, run } = await setUp(oracle, 6);
  await evaluate();
  expect(await evaluate(["--limit", "2"])).toMatchObject({ code: 1, stderr: expect.stringContaining("holds 4 rows") });
  expect(run().counts.rows).toBe(6);
  appendFileSync(join(out, "hinted", "scores.jsonl"), '{"note": "mine"}\n');
  expect((await evaluate(["--mode", "all"])).stderr).toContain("scores.jsonl has changed since");
  expect(mock.requests).toHaveLength(6);
});

test("a batch keeps its rows, and its requests once there are results", async () => {
  const { out, evaluate } = await setUp(oracle, 3);
  const batch = async (...flags) => (await evaluate(["--batch", ...flags])).stderr;
  expect(await batch("--temperature", "1")).not.toContain("error");
  expect(await batch("--limit", "1")).toContain("holds 2 rows");
  expect(await batch()).not.toContain("error");
  appendFileSync(join(out, "hinted", "results.jsonl"), "{}\n");
  expect(await batch("--model", "other")).toContain("holds the results of other requests");
  expect((await evaluate()).stderr).toContain("holds the results of a batch");
  expect(readJsonLines(join(out, "hinted", "requests.jsonl")).map(({ body }) => body.model)).toEqual(["m", "m", "m"]);
});

test("a dataset named as the rewrites' file stays whole", async () => {
  const text = JSON.stringify(labelRows(1).map((row) => ({ ...row, custom_id: "x" })));
  const [path, { evaluate }] = [scratchFile("rows.json", text), await setUp(oracle, 1)];
  expect((await evaluate(["--dataset", path, "--rewrite", "messy", "--rewrites", path])).code).toBe(1);
  expect(readFileSync(path, "utf8")).toBe(text);
});

test("records the sampling that was sent", async () => {
  const { mock, out, evaluate } = await setUp(oracle, 1);
  const { stderr } = await evaluate(["--provider", "openai", "--model", "o3"]);
  expect(stderr).toContain("o3 does not take the temperature 0.2, so none is sent");
  expect(mock.requests[0].body).not.toHaveProperty("temperature");
  const config = JSON.parse(readFileSync(join(out, "hinted", "run_config.json"), "utf8"));
  expect(config).toMatchObject({ temperature: null, top_p: null, max_tokens: 4096 });
});

test("a bad key stops the run, and is no score", async () => {
  const { mock, out, evaluate } = await setUp(() => ({ status: 401 }), 30);
  expect(await evaluate(["--concurrency", "2"])).toMatchObject({ code: 1, stderr: expect.stringContaining("denied") });
  expect(mock.requests.length).toBeLessThanOrEqual(2);
  expect(existsSync(join(out, "hinted"))).toBe(false);
});

test("gives each sample its own seed, and reports pass@k", async () => {
  const { mock, evaluate, run } = await setUp((call) => (call.body.seed === 7 ? oracle(call) : tagged("no")), 2);
  expect((await evaluate(["--samples", "4", "--seed", "7"])).stdout).toContain("pass@4 100.00");
  expect(new Set(mock.requests.map(({ body }) => body.seed)).size).toBe(4);
  expect(run()).toMatchObject({ summary: { exact_match: 0.25 }, pass_at_k: { 1: 0.25, 4: 1 }, counts: { replies: 8 } });
});

test("batch files hold the requests that a live run makes, and call nothing", async () => {
  const { mock, out, evaluate } = await setUp(oracle, 3);
  const flags = ["--extra-body", '{"top_k": 5}', "--concurrency", "1"];
  expect((await evaluate([...flags, "--batch"])).stdout).toContain("drygrade score --labels");
  expect(mock.requests).toEqual([]);
  await evaluate(flags);
  expect(readJsonLines(join(out, "hinted", "requests.jsonl"))).toEqual(
    mock.requests.map(({ body }, at) => ({ custom_id: `r${at}`, method: "POST", url: "/v1/chat/completions", body })),
  );
});

test("measures the drop on rewritten queries, which a second model reuses", async () => {
  const rewriter = await startMockLlm((call) =>
    rowOf(call) === 0 ? { finish: "refused" } : `yo ${call.messages[1].content}`,
  );
  const fragile = (call) => (call.prompt.includes("yo ") && rowOf(call) === 1 ? tagged("no") : oracle(call));
  const { out, evaluate, run } = await setUp(fragile, 5);
  const flags = ["--rewrite", "informal", "--rewrite-model", "w", "--rewrite-base-url", rewriter.url];
  const { stderr } = await evaluate(flags, { env: { DRYGRADE_MODEL_API_KEY: "secret-mine" } });
  expect(stderr).toContain("1 rows have no informal rewrite");
  expect(JSON.stringify(rewriter.requests)).not.toContain("secret");
  expect(run("hinted-informal")).toMatchObject({ counts: { rows: 4 }, summary: { exact_match: 0.75 } });

  await runCli(["report", out, "--out", join(out, "report.md")]);
  expect(readFileSync(join(out, "report.md"), "utf8")).toMatch(
    /m · hinted \| informal \| 4 \|.* −25\.0 .*\| 0 \| 1 \|/,
  );
  await (await setUp(oracle, 5)).evaluate([...flags, "--rewrites", join(out, "rewrites.jsonl")]);
  expect(rewriter.requests).toHaveLength(5);
});

test("runs on the starter data, with its docs and taxonomy, by default", async () => {
  const [mock, out] = [await startMockLlm(() => tagged("ls")), scratchDir()];
  const args = ["--provider", "anthropic", "--base-url", mock.url, "--model", "m", "--limit", "3", "--out", out];
  expect((await runCli(["evaluate", ...args])).code).toBe(0);
  expect(readRun(join(out, "hinted"))).toMatchObject({ counts: { rows: 3, answered: 3 }, dimensions: { web: {} } });
});
