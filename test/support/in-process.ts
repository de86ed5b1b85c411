import { format } from "node:util";
import { vi } from "vitest";
import { run } from "../../src/cli/program.js";

async function capture(args) {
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
  try {
    await run(args);
    return { code: process.exitCode ?? 0, ...printed };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

let previous = Promise.resolve();

/**
 * Like `runCli`, without the cost of starting Node, and one command at a time. Not for a test of standard input,
 * the environment, signals, or writing over an earlier run's files, which one process remembers as its own.
 */
export function runInProcess(args) {
  previous = previous.then(() => capture(args));
  return previous;
}
