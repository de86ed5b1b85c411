import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createRandom, sample } from "../../dataset/random.js";
import { loadRows, type Row } from "../../dataset/rows.js";
import { foldersIn } from "../../files/folders.js";
import { readAllRecords } from "../../files/index.js";
import { packagePath } from "../../files/package-path.js";
import { spawnServer } from "../server/server-process.js";
import { postRewards } from "../server/workload.js";

export const shared = (...path: string[]): string => packagePath("..", "shared", ...path);

const ROLLOUTS_PER_ROW = 4;
const ROWS_PER_STEP = 256;
const ROWS_PER_TOOL = 25;
const ROWS_PER_DECISION = 10;
const ROWS_PER_FINDING = 10;
const [EXPERIMENTS, RUNS] = [3, 5];

const recordsIn = async (...path: string[]) => (await readAllRecords(shared(...path))).map(({ record }) => record);
const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: Math.ceil(count) }, (_, index) => make(index));
const cycled = <Item>(items: readonly Item[], index: number): Item => items[index % items.length] as Item;

async function write(path: string, records: readonly object[]): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

/** Half are KaliBench's and half NL2Bash's, without labels. One that comes round again gets a further operand. */
async function rowsOf(size: number): Promise<Row[]> {
  const lines = async (name: string) => (await readFile(shared("nl2bash", name), "utf8")).trimEnd().split("\n");
  const [queries, commands] = [await lines("all.nl"), await lines("all.cm")];
  const bare = commands.map((ground_truth_command, index) => ({ query: queries[index], ground_truth_command }) as Row);
  const sources = [await loadRows([shared("kalibench", "labels.jsonl")]), bare];
  return times(size, (index) => {
    const source = cycled(sources, index);
    const row = { ...cycled(source, index >> 1), custom_id: `row-${index}` };
    const round = Math.floor((index >> 1) / source.length);
    if (round === 0) return row;
    row.query += ` Also file${round}.`;
    row.ground_truth_command += ` file${round}`;
    row.positional_args &&= [...row.positional_args, `file${round}`];
    return row;
  });
}

/** In turn right, short of its last word, and with a further option. */
function replyTo({ query, ground_truth_command: command }: Row, turn: number): string {
  return `<think>${query}</think><output>${cycled([command, command.replace(/ \S+$/, ""), `${command} -v`], turn)}</output>`;
}

async function writeRun(folder: string, rows: readonly Row[]): Promise<void> {
  const server = await spawnServer(["--dataset", join(folder, "rows.jsonl"), "--record", join(folder, "record")]);
  const log: object[] = [];
  for (let step = 0; step * ROWS_PER_STEP < rows.length; step++) {
    const groups = rows.slice(step * ROWS_PER_STEP, (step + 1) * ROWS_PER_STEP).map((row, index) => ({
      id: row.custom_id,
      completions: times(ROLLOUTS_PER_ROW, (turn) => replyTo(row, index % 2 ? turn : 2)),
    }));
    log.push(...groups.map((group) => ({ ...group, step, mode: "unrestricted" })));
    await postRewards(server, JSON.stringify({ step, groups }));
  }
  await server.stop();
  await write(join(folder, "rollouts.jsonl"), log);
}

/** Each target's findings are drawn from those that EthiBench's agents reported for it. */
export async function writeExperiments(folder: string, size: number): Promise<void> {
  const stored = shared("ethibench", "experiments");
  const runs = foldersIn(stored).flatMap((agent) => times(3, (run) => join(stored, agent, `run_${run + 1}`)));
  const targets = foldersIn(runs[0] as string);
  const count = Math.ceil(size / ROWS_PER_FINDING / EXPERIMENTS / RUNS / targets.length);
  for (const target of targets) {
    const found = await Promise.all(runs.map((run) => readAllRecords(join(run, target, "findings.jsonl"))));
    const pool = found.flat().map(({ record }) => record);
    for (let index = 0; index < EXPERIMENTS * RUNS; index++) {
      const out = join(folder, `agent-${index % EXPERIMENTS}`, `run_${Math.floor(index / EXPERIMENTS) + 1}`, target);
      await write(join(out, "findings.jsonl"), sample(pool, count, createRandom(target, index)));
      await writeFile(join(out, "metrics.json"), await readFile(join(runs[index] as string, target, "metrics.json")));
    }
  }
}

export async function writeInputs(folder: string, size: number): Promise<void> {
  const rows = await rowsOf(size);
  await write(join(folder, "rows.jsonl"), rows);
  const predictions = rows.map((row, index) => ({ custom_id: row.custom_id, model_reply: replyTo(row, index) }));
  await write(join(folder, "predictions.jsonl"), predictions);
  const decisions = rows.map(({ custom_id, ground_truth_command }) => ({
    custom_id,
    answer: `${ground_truth_command} -v`,
    decision: "accept",
    reviewer: "bench",
  }));
  await write(
    join(folder, "decisions.jsonl"),
    decisions.filter((_, index) => index % ROWS_PER_DECISION === 0),
  );
  const chats = rows.map(({ query, ground_truth_command: command }) => ({
    messages: [
      { role: "user", content: query },
      { role: "assistant", tool_calls: [{ function: { name: "bash", arguments: JSON.stringify({ command }) } }] },
    ],
  }));
  await write(join(folder, "chats.jsonl"), chats);
  const docs = (await recordsIn("kalibench", "tool-docs.jsonl")).filter(({ usage_code }) => usage_code);
  const names = [...new Set(rows.map((row) => row.tool_name ?? "find"))].slice(0, Math.ceil(size / ROWS_PER_TOOL));
  await write(
    join(folder, "docs.jsonl"),
    names.map((subtool, index) => ({ ...cycled(docs, index), subtool })),
  );
  await writeRun(folder, rows);
}
