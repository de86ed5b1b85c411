import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { createRandom, shuffle } from "../../dataset/random.js";
import { readAllRecords, writeRecords } from "../../files/index.js";
import { packagePath } from "../../files/package-path.js";
import { PROFILES } from "../../rewards/settings.js";
import { tableToMarkdown } from "../../src/report/tables.js";
import { nonNegativeInteger, positiveInteger } from "../../src/terminal/number-flags.js";

const options = new Command("npm run bench:score --")
  .description("Time drygrade score against a read, evaluate and write loop over the yardstick.")
  .option("--rows <n>", "predictions: KaliBench's, repeated under new ids", positiveInteger, 1_000_000)
  .option("--samples <n>", "predictions for each label", positiveInteger, 1)
  .option("--shuffle", "put the predictions in another order than the labels")
  .option("--reasoning <characters>", "in front of each reply", nonNegativeInteger, 0)
  .option("--keep <dir>", "leave the files here")
  .parse()
  .opts<{ rows: number; samples: number; shuffle?: true; reasoning: number; keep?: string }>();

const folder = options.keep ?? mkdtempSync(join(tmpdir(), "drygrade-bench-"));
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

function measure(name: string, program: string, args: string[]) {
  const start = performance.now();
  const output = execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
  const seconds = (performance.now() - start) / 1000;
  const usage: { cpu: number; peakKiB: number } = JSON.parse(output.trim().split("\n").at(-1) as string);
  return { name, seconds, ...usage };
}

// Worker threads inherit this module, and only the main thread's exit is the process's.
const REPORT_USAGE = `import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    console.log(JSON.stringify({ cpu: (userCPUTime + systemCPUTime) / 1e6, peakKiB: maxRSS }));
  });`;

try {
  const order = [...Array(options.rows).keys()];
  await repeat("labels.jsonl", labels, order.slice(0, labelCount));
  await repeat(
    "predictions.jsonl",
    predictions,
    options.shuffle ? shuffle(order, createRandom(0)) : order,
    withReasoning,
  );
  const loop = [packagePath("bench/score/loop.py"), labels, predictions, join(folder, "loop.jsonl")];
  const baseline = measure("Yardstick loop", "python3", loop);
  const runs = PROFILES.map((profile) =>
    measure(`score --profile ${profile}`, process.execPath, [
      ...["--import", `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`, packagePath("dist/src/cli/main.js")],
      ...[
        "score",
        "--labels",
        labels,
        "--predictions",
        predictions,
        "--out",
        join(folder, profile),
        "--profile",
        profile,
      ],
    ]),
  );
  const rows = [baseline, ...runs].map(({ name, seconds, cpu, peakKiB }) => [
    name,
    ...[seconds, baseline.seconds / seconds, cpu, baseline.cpu / cpu].map((value) => Number(value.toFixed(1))),
    Math.round((peakKiB * 1024) / 1e6),
  ]);
  const columns = ["Scorer", "Seconds", "× as fast", "CPU seconds", "× less CPU", "Peak MB"];
  const note = `${options.rows} predictions, ${labelCount} labels; ${cpus().length} × ${cpus()[0]?.model}; Node ${process.version}.`;
  console.log(tableToMarkdown({ columns, rows, note }));
} finally {
  if (!options.keep) rmSync(folder, { recursive: true, force: true });
}
