// Every command here is written for the test, and runs a harmless local program.
import { chmodSync, existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../files/package-path.js";
import { classify } from "../../src/build/probe/classify.js";
import { DEFAULT_LIMITS } from "../../src/build/probe/limits.js";
import { openSandbox } from "../../src/build/probe/sandbox.js";
import { runCli, scratchDir, scratchFile } from "../support/cli.js";
import { describeWithSandbox } from "./sandbox-support.js";
import { filesIn, row } from "./support.js";

function scriptFolder(name, script) {
  const path = scratchFile(name, `#!/bin/sh\n${script}\n`);
  for (const each of [path, dirname(path)]) chmodSync(each, 0o755);
  return dirname(path);
}

describeWithSandbox("the sandbox", () => {
  const run = async (command, limits = {}) => (await openSandbox({ ...DEFAULT_LIMITS, ...limits }))(command);

  test.each([
    ["ls -la /usr", "PASS_EXECUTED"],
    ["sudo ls", "PASS_EXECUTED"],
    ["sort missing.txt", "PASS_RUNTIME_ERROR"],
    ["tar -tf missing.tar", "PASS_RUNTIME_ERROR"],
    ["ls --invented", "REJECT_HALLUCINATED_PARAMETER"],
    ["sort --sort=sideways", "REJECT_HALLUCINATED_PARAMETER"],
    ["tar -f", "REJECT_HALLUCINATED_PARAMETER"],
    ["basename a b c; true", "REJECT_HALLUCINATED_PARAMETER"],
    ["no-such-tool -a", "TOOL_NOT_FOUND"],
  ])("%s is %s", async (command, label) => {
    expect(classify(await run(command)).label).toBe(label);
  });

  test("a command sees no host file, variable, process or network, and leaves nothing behind", async () => {
    const hostFile = scratchFile("host.txt", "x");
    process.env.DRYGRADE_TEST_MARK = "inherited";
    const sandbox = await openSandbox(DEFAULT_LIMITS);
    const lines = async (command) => (await sandbox(command)).stdout.split("\n").filter(Boolean);
    expect(await lines("touch kept /tmp/kept && ls")).toEqual(["kept"]);
    expect(await lines(`ls -A . /tmp ${hostFile} | grep -v :`)).toEqual([]);
    expect(await lines("for d in / /usr /etc /dev; do test -w $d && echo $d; done")).toEqual([]);
    expect((await lines("env; cat /proc/1/environ")).join()).not.toContain("inherited");
    expect(await lines("ls -d /proc/[0-9]*")).toEqual(["/proc/1", "/proc/2"]);
    expect(await lines("readlink /proc/self/ns/net")).not.toContain(readlinkSync("/proc/self/ns/net"));
    expect(await lines("tail -n +2 /proc/net/route")).toEqual([]);
  });

  test("time, output, processes, files and memory are limited", async () => {
    expect(classify(await run("sleep 30 & sleep 30", { timeLimit: 0.3 })).label).toBe("TIMEOUT");
    const long = await run("head -c 100000 /dev/zero", { outputLimit: 1024 });
    expect([long.stdout.length, long.stdout_bytes, long.stdout_truncated, long.exit_code]).toEqual([
      1024,
      1e5,
      true,
      0,
    ]);
    const many = await run("sh -c 'for n in $(seq 20); do sleep 1 & done'", { processLimit: 8 });
    expect(many.stderr).toMatch(/fork/i);
    expect((await run("head -c 70M /dev/zero > big")).exit_code).not.toBe(0);
    expect((await run("head -c 100M /dev/zero | tail", { memoryLimit: 32 })).stdout).toBe("");
    const together = "for n in 1 2 3 4; do dd if=/dev/zero bs=20M count=1 | sleep 15 & done; wait";
    expect((await run(together, { memoryLimit: 32 })).out_of_memory).toBe(true);
  });

  test("the stage keeps its results, and starts no row that was rejected before", async () => {
    const out = scratchDir();
    const rejected = { static_verification: { result: "reject", reason: "undocumented_flag", detail: "" } };
    const rows = scratchFile("rows.jsonl", [row("a", "greet"), row("b", "ls --invented"), row("c", "ls", rejected)]);
    const args = ["build", "probe", rows, "--out", out, "--tool-dir", scriptFolder("greet", "echo hello")];
    const read = filesIn(out);
    expect((await runCli(args)).stdout).toContain("probe: kept 1 row; dropped 2");
    const first = read("probed");
    expect(first[0].terminal_verification).toMatchObject({ stdout: "hello\n", exit_code: 0, category: "pass_review" });
    expect(read("probe-rejected").map((each) => each.terminal_verification?.matched_stream)).toEqual([
      "stderr",
      undefined,
    ]);
    await runCli(args);
    expect(read("probed")).toEqual(first);
  });
});

test.each([
  ["absent", () => scratchDir()],
  ["broken", () => scriptFolder("bwrap", "echo 'no namespaces' >&2; exit 1")],
  ["no sandbox at all", () => scriptFolder("bwrap", "exit 0")],
])("where bubblewrap is %s, the probe refuses", async (_name, folder) => {
  const out = scratchDir();
  const rows = scratchFile("rows.jsonl", [row("a", `/usr/bin/touch ${out}/ran`)]);
  const { code, stderr } = await runCli(["build", "probe", rows, "--out", out], { env: { PATH: folder() } });
  expect([code, readdirSync(out)]).toEqual([1, []]);
  expect(stderr).toContain("the probe ran nothing");
});

test("only the sandbox starts programs, and no import leads from the server to it", () => {
  const root = packagePath("dist");
  const modules = ["src", "dataset", "rewards"].flatMap((dir) =>
    readdirSync(join(root, dir), { recursive: true }).flatMap((file) =>
      file.endsWith(".js") ? join(root, dir, file) : [],
    ),
  );
  const starters = modules.filter((path) => readFileSync(path, "utf8").includes("child_process"));
  expect(starters.map((path) => relative(root, path))).toEqual(["src/build/probe/sandbox.js"]);
  const reached = new Set(modules.filter((path) => path.includes("/src/server/")));
  for (const path of reached) {
    for (const [, target] of readFileSync(path, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
      if (existsSync(join(dirname(path), target))) reached.add(join(dirname(path), target));
    }
  }
  expect(reached).toContain(join(root, "rewards/score.js"));
  expect([...reached].filter((path) => relative(root, path).startsWith("src/build/"))).toEqual([]);
});
