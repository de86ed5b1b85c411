import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { createRandom, shuffle } from "../../dataset/random.js";
import { readAllRecords, writeRecords } from "../../files/index.js";
import { packagePath } from "../../files/package-path.js";
import { tableToMarkdown } from "../../src/report/tables.js";
import { nonNegativeInteger, positiveInteger } from "../../src/terminal/number-flags.js";
import { measure } from "../commands/measure.js";

const options = new Command("npm run bench:score --")
  .description("Time drygrade score against a read, evaluate and write loop over the yardstick.")
  .option("--rows <n>", "predictions: KaliBench's, repeated under new ids", positiveInteger, 1_000_000)
  .option("--samples <n>", "predictions for each label", positiveInteger, 1)
  .option("--shuffle", "put the predictions in another order than the labels")
  .option("--reasoning <characters>", "in front of each reply", nonNegativeInteger, 0)
  .option("--keep <dir>", "leave the files here")
  .parse()
  .opts<{ rows: number; samples: number; shuffle?: true; reasoning: number; keep?: string }>();

const folder = options.keep ? resolve(options.keep) : mkdtempSync(join(tmpdir(), "drygrade-bench-"));
mkdirSync(folder, { recursive: true });
const [labels, predictions] = [join(folder, "labels.jsonl"), join(folder, "predictions.jsonl")];

const labelCount = Math.ceil(options.rows / options.samples);

async function repeat(name: string, path: string, order: number[], change = (record: object) => record): Promise<void> {
  const source = await readAllRecords(packagePath("../shared/kalibench", name));
  const records = source.map(({ record }) => change(record));
  await writeRecords(
    path,
    (function* () {
      for (const index of order) {
        const [row, sample] = [index % labelCount, Math.floor(index / labelCount) || undefined];
        yield { ...records[row % records.length], custom_id: `sample_${row}`, sample };
      }
    })(),
  );
}

function withReasoning(record: object): object {
  if (options.reasoning === 0) return record;
  const reasoning = "".padEnd(options.reasoning, "Which flag does the request call for? ");
  return JSON.parse(JSON.stringify(record).replace('"content":"', `$&<think>${reasoning}</think>`));
}

function timeLoop() {
  const start = performance.now();
  const loop = [packagePath("bench/score/loop.py"), labels, predictions, join(folder, "loop.jsonl")];
  const usage: { cpuSeconds: number; peakMiB: number } = JSON.parse(
    execFileSync("python3", loop, { encoding: "utf8" }),
  );
  return { name: "Yardstick loop", seconds: (performance.now() - start) / 1000, ...usage };
}

async function timeScore(...flags: string[]) {
  const files = ["--labels", labels, "--predictions", predictions, "--out", flags.join("_").slice(2)];
  const { code, stderr, ...cost } = await measure(packagePath(), ["score", ...files, ...flags], folder);
  if (code !== 0) throw new Error(stderr);
  return { name: ["score", ...flags].join(" "), ...cost };
}

try {
  const order = [...Array(options.rows).keys()];
  await repeat("labels.jsonl", labels, order.slice(0, labelCount));
  await repeat(
    "predictions.jsonl",
    predictions,
    options.shuffle ? shuffle(order, createRandom(0)) : order,
    withReasoning,
  );
  const baseline = timeLoop();
  const runs = [
    baseline,
    await timeScore("--profile", "kalibench"),
    await timeScore("--profile", "strict"),
    await timeScore("--threads", "1"),
  ];
  const rows = runs.map(({ name, seconds, cpuSeconds, peakMiB }) => [
    name,
    ...[seconds, baseline.seconds / seconds, cpuSeconds, baseline.cpuSeconds / cpuSeconds].map((value) =>
      Number(value.toFixed(1)),
    ),
    Math.round(peakMiB),
  ]);
  const columns = ["Scorer", "Seconds", "× as fast", "CPU seconds", "× less CPU", "Peak MiB"];
  const note = `${options.rows} predictions, ${labelCount} labels; ${cpus().length} × ${cpus()[0]?.model}; Node ${process.version}.`;
  console.log(tableToMarkdown({ columns, rows, note }));
} finally {
  if (!options.keep) rmSync(folder, { recursive: true, force: true });
}
