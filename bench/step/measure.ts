import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { packagePath } from "../../files/package-path.js";
import { compileTruth, score } from "../../rewards/index.js";
import type { Group } from "./rollouts.js";

/** Seconds for one step. */
export interface Timing {
  yardstick: number;
  ours: number;
}

/** How the trainer's dataset and rollouts look. */
export interface Shape {
  ids?: boolean;
  chat?: boolean;
}

export class Timer {
  readonly #python;
  readonly #answers;

  constructor(url: string, backToBack = false) {
    const args = [packagePath("bench/step/timer.py"), url, ...(backToBack ? ["--back-to-back"] : [])];
    this.#python = spawn(process.env.DRYGRADE_PYTHON ?? "python3", args, {
      env: { ...process.env, PYTHONPATH: packagePath("clients/python") },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.#answers = createInterface(this.#python.stdout)[Symbol.asyncIterator]();
  }

  /** Each step goes to the yardstick, and then through the client's six functions to the server. */
  async throughClient(steps: Group[][], shape: Shape): Promise<Timing[]> {
    const timings = await this.#ask(steps.map((step) => ({ ...flat(step), arguments: trlArguments(step, shape) })));
    for (const [index, { total }] of timings.entries()) {
      const expected = scoreInProcess(steps[index] as Group[]);
      if (Math.abs(total - expected) > 1e-6) throw new Error(`the client's rewards total ${total}, not ${expected}`);
    }
    return timings;
  }

  /** Each step goes to the yardstick, and then to the library, whose time includes compiling the truths. */
  async throughLibrary(steps: Group[][]): Promise<Timing[]> {
    const timings = [];
    for (const step of steps) {
      const [timing] = await this.#ask([flat(step)]);
      // As a caller has them: parsed from JSON, and not ropes that the scorer would have to flatten.
      const parsed: Group[] = JSON.parse(JSON.stringify(step));
      const started = performance.now();
      scoreInProcess(parsed);
      timings.push({ ...(timing as Timing), ours: (performance.now() - started) / 1000 });
    }
    return timings;
  }

  stop(): void {
    this.#python.stdin.end();
  }

  async #ask(steps: object[]): Promise<(Timing & { total: number })[]> {
    this.#python.stdin.write(`${JSON.stringify(steps)}\n`);
    const { done, value } = await this.#answers.next();
    if (done) throw new Error("the Python timer exited");
    return JSON.parse(value);
  }
}

function scoreInProcess(step: Group[]): number {
  let total = 0;
  for (const { row, replies } of step) {
    const truth = compileTruth(row);
    for (const reply of replies) total += score(truth, reply).reward;
  }
  return total;
}

/** One row per reply. The yardstick gets its labels already parsed, which is its faster case. */
function flat(step: Group[]) {
  return {
    rows: step.flatMap(({ row, replies }) => replies.map(() => row)),
    replies: step.flatMap(({ replies }) => replies),
  };
}

function trlArguments(step: Group[], { ids, chat }: Shape): object {
  const { rows, replies } = flat(step);
  const always = {
    prompts: rows.map((row) => row.query),
    completions: chat ? replies.map((content) => [{ role: "assistant", content }]) : replies,
    custom_id: rows.map((row) => row.custom_id),
  };
  if (ids) return always;
  return {
    ...always,
    ground_truth_command: rows.map((row) => row.ground_truth_command),
    tool_name: rows.map((row) => row.tool_name),
    optional_args: rows.map((row) => JSON.stringify(row.optional_args)),
    positional_args: rows.map((row) => JSON.stringify(row.positional_args)),
  };
}
