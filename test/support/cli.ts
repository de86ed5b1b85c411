import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { format } from "node:util";
import { afterAll, vi } from "vitest";
import { writeAs } from "../../files/ownership.js";
import { packagePath } from "../../files/package-path.js";
import { run } from "../../src/cli/program.js";

export const CLI = packagePath("dist/src/cli/main.js");

/** Runs the built command as a process of its own, to its end, and resolves whatever its exit code. */
export function spawnCli(args, { env = {}, cwd, input = "" } = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, cwd, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLI, ...args], options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

async function capture(args, { env = {}, cwd = "." } = {}) {
  const printed = { stdout: "", stderr: "" };
  const spies = Object.entries({ stdout: "log", stderr: "error" }).flatMap(([stream, method]) => {
    const write = (text) => {
      printed[stream] += text;
      return true;
    };
    return [
      vi.spyOn(process[stream], "write").mockImplementation(write),
      vi.spyOn(console, method).mockImplementation((...values) => write(`${format(...values)}\n`)),
    ];
  });
  const before = { env: { ...process.env }, cwd: process.cwd() };
  try {
    for (const name in env) vi.stubEnv(name, env[name]);
    process.chdir(cwd);
    await run(args.map(String));
    return { code: process.exitCode ?? 0, ...printed };
  } finally {
    for (const name in env) vi.stubEnv(name, before.env[name]);
    process.chdir(before.cwd);
    process.exitCode = undefined;
    writeAs("");
    for (const spy of spies) spy.mockRestore();
  }
}

let previous = Promise.resolve();

/** Like `spawnCli`, in this process and one command at a time. Not for a test of standard input, signals or ending. */
export function runCli(args, options) {
  previous = previous.then(() => capture(args, options));
  return previous;
}

const scratchDirs = [];
afterAll(() => {
  for (const dir of scratchDirs) rmSync(dir, { recursive: true, force: true });
});

/** A fresh folder that is removed when the test file ends. */
export function scratchDir() {
  scratchDirs.push(mkdtempSync(join(tmpdir(), "drygrade-test-")));
  return scratchDirs.at(-1);
}

/** Writes text, or an array of records as JSONL, into a fresh folder. */
export function scratchFile(name, content) {
  const path = join(scratchDir(), name);
  writeFileSync(path, Array.isArray(content) ? content.map((row) => `${JSON.stringify(row)}\n`).join("") : content);
  return path;
}
