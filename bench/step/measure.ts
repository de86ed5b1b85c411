import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { packagePath } from "../../files/package-path.js";
import * as rewards from "../../rewards/index.js";
import { type Group, totalReward } from "./rollouts.js";

/** Seconds for one step, and the sum of the client's rewards. */
export interface Timing {
  yardstick: number;
  ours: number;
  total: number;
}

/** How the trainer's dataset and rollouts look. */
export interface Shape {
  ids?: boolean;
  chat?: boolean;
}

/** A Python process with the client of the copy at `root`. */
export class Timer {
  readonly #python;
  readonly #answers;

  constructor(
    url: string,
    root: string,
    private readonly shape: Shape,
  ) {
    this.#python = spawn(process.env.DRYGRADE_PYTHON ?? "python3", [packagePath("bench/step/timer.py"), url], {
      env: { ...process.env, PYTHONPATH: join(root, "clients/python") },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.#answers = createInterface(this.#python.stdout)[Symbol.asyncIterator]();
  }

  /** The yardstick scores the step's first rollouts, and then the client's six functions score them all. */
  async time(step: Group[], forYardstick: number): Promise<Timing> {
    const { rows, replies } = flat(step);
    const first = { rows: rows.slice(0, forYardstick), replies: replies.slice(0, forYardstick) };
    this.#python.stdin.write(`${JSON.stringify({ ...first, arguments: trlArguments(step, this.shape) })}\n`);
    const { done, value } = await this.#answers.next();
    if (done) throw new Error("the Python timer exited");
    return JSON.parse(value);
  }

  stop(): void {
    this.#python.stdin.end();
  }
}

export function checkTotal(step: Group[], total: number): void {
  const expected = totalReward(rewards, step);
  if (Math.abs(total - expected) > 1e-6) throw new Error(`the client's rewards total ${total}, not ${expected}`);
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
