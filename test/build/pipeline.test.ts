import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, runCli, scratchDir, scratchFile, spawnCli } from "../support/cli.js";
import { startMockLlm } from "../support/mock-llm.js";
import { describeUnless } from "../support/programs.js";
import { startServer } from "../support/server.js";
import { describeWithSandbox } from "./sandbox-support.js";
import { docsOf, filesIn, idsOf, PACK_HELP, row, SHOW_HELP } from "./support.js";

const isJudging = ({ prompt }) => prompt.includes("The verdict is");
const modelFlags = (mock) => ["--model", "m", "--base-url", mock.url, "--max-attempts", "1"];

const WRITTEN = {
  pack: [["pack -av a", "pack -o x.pk --level 9 b", "pack --color c", "pack --invented d", "pack 'e", "pack f | wc"]],
  show: [
    ["show a", "show 'a'", "show wrong"],
    ["show a", "show -l 2 b", "show --all c"],
  ],
};

function respond(call) {
  if (isJudging(call)) {
    return JSON.stringify({
      reasons: ["Because."],
      verdict: call.prompt.includes("wrong") ? "HALLUCINATED" : "ACCURATE",
    });
  }
  const commands =
    WRITTEN[/Documentation of (\w+)/.exec(call.messages.at(-1).content)[1]][Number(call.prompt.includes("are taken"))];
  return JSON.stringify({ pairs: commands.map((command) => ({ query: `Do ${command}`, command })) });
}

function allCommand(mock, ...more) {
  const out = scratchDir();
  const inputs = [scratchFile("pack.txt", PACK_HELP), scratchFile("show.txt", SHOW_HELP)];
  const args = ["build", "all", ...inputs, "--out", out, "--test-size", "2", "--min-rows", "3"];
  return { out, read: filesIn(out), args: [...args, ...modelFlags(mock), ...more] };
}

test("one command makes a split that passes the checks, and takes a reviewer's decisions", async () => {
  const mock = await startMockLlm(respond);
  const { out, read, args } = allCommand(mock, "--judge-model", "j");
  expect((await runCli(args)).code).toBe(0);
  const kept = () => [...read("train"), ...read("test")];
  expect([kept().length, read("test").length]).toEqual([6, 2]);
  expect(kept().find(({ query }) => query.includes("x.pk"))).toMatchObject({
    optional_args: { "--output|-o": "x.pk", "--level|-l": "9" },
    positional_args: ["b"],
    labelled_by: "m",
    model_verification: { model: "j", model_output: { verdict: "ACCURATE" } },
  });
  expect(kept().find(({ query }) => query.includes("--color")).positional_args).toEqual(["c"]);
  const reasons = (name) => read(name).map(({ reason }) => reason);
  expect(reasons("rejected")).toEqual(["undocumented_flag", "invalid_shell", "duplicate_command", "judge_rejected"]);
  expect(reasons("generate-rejected")).toEqual(["several_commands", "repeated_pair"]);
  // Only the tool that was short is asked again, and the judge sees neither labels nor rejected commands.
  expect(mock.requests.filter((call) => !isJudging(call))).toHaveLength(3);
  expect(
    mock.requests
      .filter(isJudging)
      .map(({ prompt }) => prompt)
      .join(),
  ).not.toMatch(/invented|optional_args/);
  const check = await runCli(["dataset", "check", join(out, "train.jsonl"), "--against", join(out, "test.jsonl")]);
  expect(check.code, check.stdout).toBe(0);

  const sheet = join(out, "review.csv");
  const filled = readFileSync(sheet, "utf8").replace("Because.,,,", "Because.,Accept,It is a file's name,");
  writeFileSync(sheet, filled);
  const asked = mock.requests.length;
  expect((await runCli(args)).code).toBe(0);
  expect(kept().find(({ query }) => query.includes("wrong")).review).toEqual({
    decision: "accept",
    reason: "It is a file's name",
  });
  expect([mock.requests.length, readFileSync(sheet, "utf8")]).toEqual([asked, filled]);
});

test("a rerun with more tools keeps edits, lists the new doubts, and tests no training row", async () => {
  const mock = await startMockLlm(respond);
  const { out, read, args } = allCommand(mock);
  const [aliases, sheet] = [join(out, "aliases.json"), join(out, "review.csv")];
  mock.respond = (call) =>
    isJudging(call) && call.prompt.includes("x.pk") ? respond({ prompt: "The verdict is wrong" }) : respond(call);
  await runCli(args.toSpliced(3, 1).concat("--test-size", "1", "--rounds", "1"));
  const trained = idsOf(read("train"));
  writeFileSync(sheet, readFileSync(sheet, "utf8").replace("Because.,,,", "Because.,reject,My reason,"));
  writeFileSync(aliases, readFileSync(aliases, "utf8").replace("--all|-a", "--all|--everything|-a"));

  expect((await runCli([...args, "--rounds", "1"])).code).toBe(0);
  expect(readFileSync(sheet, "utf8")).toMatch(/x\.pk.*reject,My reason,\n.*show wrong/);
  const { tools } = JSON.parse(readFileSync(aliases, "utf8"));
  expect(tools).toMatchObject({ pack: { options: { "--all|--everything|-a": 0 } }, show: {} });
  expect(JSON.stringify(read("all"))).toContain("--everything");
  expect(idsOf(read("train"))).toEqual(expect.arrayContaining(trained));
});

test("a user's file in the folder stops the run before any request", async () => {
  const mock = await startMockLlm(respond);
  const { out, read, args } = allCommand(mock);
  writeFileSync(join(out, "train.jsonl"), '{"mine": 1}');
  expect(await runCli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining("no record of writing it") });
  expect([read("train"), mock.requests]).toEqual([[{ mine: 1 }], []]);
});

test("after kill -9 it asks only for the rest, and ends with the same files", async () => {
  const mock = await startMockLlm(respond);
  const whole = allCommand(mock, "--concurrency", "1");
  await runCli(whole.args);
  const needed = mock.requests.splice(0).length;

  const { out, read, args } = allCommand(mock, "--concurrency", "1");
  const child = spawn(process.execPath, [CLI, ...args], { stdio: "ignore" });
  mock.respond = (call) => (call.index === 4 && child.kill("SIGKILL") ? { hang: true } : respond(call));
  await once(child, "exit");
  appendFileSync(join(out, "verify.checkpoint.jsonl"), '{"key":"torn');
  expect((await runCli(args)).code).toBe(0);
  expect(mock.requests).toHaveLength(needed + 1);
  for (const name of ["train", "test", "rejected"]) expect(read(name)).toEqual(whole.read(name));
});

test("a model's error is never a verdict", async () => {
  const faults = [{ status: 500 }, "Sure!", { text: "{", finish: "truncated" }, { finish: "refused" }, { drop: true }];
  const mock = await startMockLlm((call) => faults[call.index] ?? respond(call));
  const out = scratchDir();
  const rows = scratchFile(
    "rows.jsonl",
    [..."abcdef"].map((id) => row(id, `pack ${id}`)),
  );
  const docs = scratchFile("docs.jsonl", docsOf({ pack: PACK_HELP }));
  const args = ["build", "verify", rows, "--tool-docs", docs, "--out", out, ...modelFlags(mock), "--concurrency", "1"];
  const read = filesIn(out);
  const first = await runCli(args);
  expect([first.code, read("verify-rejected"), idsOf(read("unjudged"))]).toEqual([
    1,
    [],
    expect.arrayContaining([..."abcde"]),
  ]);
  expect((await runCli(args)).code).toBe(0);
  expect([idsOf(read("verified")), read("unjudged"), mock.requests.length]).toEqual([[..."abcdef"], [], 11]);
});

test("no split is made while replies are missing, unless that is allowed", async () => {
  const mock = await startMockLlm((call) =>
    isJudging(call) && call.prompt.includes("x.pk") ? { status: 500 } : respond(call),
  );
  const { read, args } = allCommand(mock);
  const stopped = await runCli(args);
  expect([stopped.code, read("train")]).toEqual([1, undefined]);
  expect((await runCli([...args, "--allow-errors"])).code).toBe(0);
  expect(read("unjudged")).toHaveLength(1);
  expect(JSON.stringify(["train", "test", "rejected"].map(read))).not.toContain("x.pk");
});

test("the stages run alone, and a second round keeps the first one's ids", async () => {
  const mock = await startMockLlm(respond);
  const out = scratchDir();
  const read = filesIn(out);
  const docs = scratchFile("docs.jsonl", docsOf({ pack: PACK_HELP, show: SHOW_HELP, blank: "" }));
  const generate = (...more) => runCli(["build", "generate", docs, "--out", out, ...modelFlags(mock), ...more]);
  expect((await generate()).stdout).toContain("1  tools skipped: no_docs");
  const firstIds = idsOf(read("candidates"));
  await runCli([
    "build",
    "verify",
    join(out, "candidates.jsonl"),
    "--tool-docs",
    docs,
    "--out",
    out,
    "--no-judge",
    "--min-rows",
    "3",
  ]);
  expect(read("remaining-tools").map(({ subtool }) => subtool)).toEqual(["show"]);
  await generate("--round", "2", "--tools", join(out, "remaining-tools.jsonl"));
  expect(idsOf(read("candidates"))).toEqual([...firstIds, expect.any(String), expect.any(String)]);
  expect((await generate("--model", "other")).stderr).toContain('model was "m"');
});

test("the inputs may lie in the output folder, or the output folder among the inputs", async () => {
  const mock = await startMockLlm(respond);
  const help = join(scratchDir(), "help");
  mkdirSync(help);
  writeFileSync(join(help, "pack.txt"), PACK_HELP);
  const into = (out) =>
    runCli(["build", "all", help, "--out", out, "--test-size", "0", "--rounds", "1", ...modelFlags(mock)]);
  for (const out of [dirname(help), join(help, "data"), join(help, "data")]) {
    expect((await into(out)).stdout).toContain("extract: kept 1 tool; dropped 0");
  }
  expect((await into(help)).stderr).toContain("a folder of its own");
});

const helpOf = (tool) => String(spawnSync(tool, ["--help"], { env: { ...process.env, LC_ALL: "C" } }).stdout);

const COREUTILS = {
  sort: ["sort -ru a.txt", "sort -k 2 -t , b.csv", "sort --shuffle a.txt"],
  cut: ["cut -d : -f 1 a.txt", "cut --characters=1-4 a.txt"],
  head: ["head -n 3 a.txt", "head --lines=3 a.txt", "head -qc 9 a.txt b.txt"],
};
const isGnu = Object.keys(COREUTILS).every((tool) => helpOf(tool).includes("GNU coreutils"));

describeUnless(isGnu ? undefined : "GNU coreutils is not installed", "on the real help of sort, cut and head", () => {
  test("the output loads into serve and evaluate", async () => {
    const mock = await startMockLlm((call) => {
      if (isJudging(call)) return respond(call);
      const commands = COREUTILS[/Documentation of (\w+)/.exec(call.messages.at(-1).content)[1]];
      return JSON.stringify({ pairs: commands.map((command) => ({ query: `Do ${command}`, command })) });
    });
    const out = scratchDir();
    const read = filesIn(out);
    const inputs = Object.keys(COREUTILS).map((tool) => scratchFile(`${tool}.txt`, helpOf(tool)));
    await runCli(["build", "all", ...inputs, "--out", out, "--test-size", "3", "--rounds", "1", ...modelFlags(mock)]);
    expect(
      read("test")
        .map(({ tool_name }) => tool_name)
        .sort(),
    ).toEqual(["cut", "head", "sort"]);
    expect(
      read("rejected")
        .map(({ reason }) => reason)
        .sort(),
    ).toEqual(["duplicate_command", "undocumented_flag"]);

    const flags = (...names) => names.flatMap(([flag, file]) => [flag, join(out, file)]);
    const data = flags(["--dataset", "train.jsonl"], ["--dataset", "test.jsonl"], ["--aliases", "aliases.json"]);
    const { custom_id: id } = [...read("train"), ...read("test")].find(({ query }) => query.includes("-ru"));
    const completions = ["sort --unique --reverse a.txt", "sort -r a.txt"].map(
      (text) => `</think><output>${text}</output>`,
    );
    const { body } = await (await startServer(data)).post("/v1/rewards", { groups: [{ id, completions }] });
    expect(body.components.exact_match).toEqual([1, 0]);

    mock.respond = ({ prompt }) => `<output>${/Do ((?:sort|cut|head) .*\.(?:txt|csv))/.exec(prompt)[1]}</output>`;
    const run = flags(["--tool-docs", "tool-docs.jsonl"], ["--out", "run"]);
    const { code, stderr } = await runCli(["evaluate", ...data, ...run, "--mode", "all", ...modelFlags(mock)]);
    expect(code, stderr).toBe(0);
    for (const mode of ["unrestricted", "restricted", "hinted"]) {
      expect(read(`run/${mode}/scores`).map(({ exact_match }) => exact_match)).toEqual(Array(6).fill(1));
    }
  });
});

describeWithSandbox("with the probe", () => {
  test("the real help of sort leads to rows that export", async () => {
    // The mock repeats commands that are written here, so the probe runs nothing else.
    const commands = ["sort -ru", "sort -k 2 -t , names.csv", "sort --sort=sideways", "sort --shuffle"];
    const pairs = commands.map((command) => ({ query: `Do ${command}`, command }));
    const mock = await startMockLlm((call) => (isJudging(call) ? respond(call) : JSON.stringify({ pairs })));
    const out = scratchDir();
    const input = helpOf("sort");
    const args = ["-", "--tool", "sort", "--out", out, "--test-size", "0", "--rounds", "1", "--probe"];
    expect((await spawnCli(["build", "all", ...args, ...modelFlags(mock)], { input })).code).toBe(0);
    const read = filesIn(out);
    expect(read("train").map((each) => each.terminal_verification.label)).toEqual([
      "PASS_EXECUTED",
      "PASS_RUNTIME_ERROR",
    ]);
    expect(read("rejected").map(({ reason }) => reason)).toEqual(["probe_rejected", "undocumented_flag"]);
    const files = [
      join(out, "train.jsonl"),
      "--tool-docs",
      join(out, "tool-docs.jsonl"),
      "--out",
      join(out, "grpo.jsonl"),
    ];
    expect((await runCli(["dataset", "export", "--for", "grpo", "--dataset", ...files])).code).toBe(0);
    expect(JSON.stringify(read("grpo"))).toContain("--field-separator");
  });
});
