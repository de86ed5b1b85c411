import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { packagePath } from "../../files/package-path.js";

export const CLI = packagePath("dist/src/cli/main.js");

/** Runs the built command to its end, and resolves whatever its exit code. */
export function runCli(args, { env = {}, cwd, input = "" } = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, cwd, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLI, ...args], options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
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
