import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  peakMiB: number;
  code: number | null;
  stderr: string;
}

// Worker threads inherit this module, and only the main thread's exit is the process's.
const REPORT_USAGE = `import { isMainThread } from "node:worker_threads"; import { writeSync } from "node:fs";
  if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Runs the command of the built copy at `root`. Without the caller's variables, it can reach no real model. */
export async function measure(root: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = {}): Promise<Cost> {
  const start = performance.now();
  const child = spawn(
    process.execPath,
    ["--import", `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`, `${root}/dist/src/cli/main.js`, ...args],
    { cwd, env: { ...env, XDG_STATE_HOME: cwd, DRYGRADE_CACHE: cwd }, stdio: ["ignore", "ignore", "pipe", "pipe"] },
  );
  const read = (stream: number): Promise<string> => text(child.stdio[stream] as NodeJS.ReadableStream);
  const [stderr, usage, [code]] = await Promise.all([read(2), read(3), once(child, "close")]);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(usage || "{}");
  const seconds = (performance.now() - start) / 1000;
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024, code, stderr };
}
