import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { Command } from "commander";
import { loadRows, STARTER } from "../../dataset/rows.js";
import { writeFileAtomic } from "../../files/index.js";
import { packagePath } from "../../files/package-path.js";
import { drawChart } from "../../src/report/charts.js";
import { tableToMarkdown } from "../../src/report/tables.js";
import { positiveInteger } from "../../src/terminal/number-flags.js";
import { spawnServer } from "../server/server-process.js";
import { Timer, type Timing } from "./measure.js";
import { freshGroups } from "./rollouts.js";

const WORKS = [
  { name: "One step: 4 prompts × 8 rollouts, 2 KB of reasoning each", label: "Step", prompts: 4, kb: 2, target: 10 },
  { name: "The same with 16 KB of reasoning", label: "Step, 16 KB", prompts: 4, kb: 16, target: 8 },
  { name: "512 rollouts, 2 KB", label: "512 rollouts", prompts: 64, kb: 2, target: 25 },
  { name: "The library on one thread, per rollout", label: "Library", prompts: 64, kb: 2, target: 40, library: true },
];
const PROMPTS_PER_ROUND = 128;
const WARM_UP_ROUNDS = 2;

const kalibench = packagePath("../shared/kalibench/labels.jsonl");
const options = new Command("npm run bench --")
  .description("Time drygrade against the published scorer, taking turns on fresh rollouts.")
  .option("--dataset <file>", "the rows", existsSync(kalibench) ? kalibench : STARTER.rows)
  .option("--rounds <n>", `each has ${PROMPTS_PER_ROUND} prompts for every row of the table`, positiveInteger, 20)
  .option("--seed <text>", "of the rollouts", "0")
  .option("--ids", "name loaded rows, in place of sending KaliBench's columns")
  .option("--chat", "send completions as chat messages")
  .option("--grpc", "use gRPC, which needs the client's extra in the Python that DRYGRADE_PYTHON names")
  .option("--back-to-back", "take turns by round and not by step, so that neither side waits between its steps")
  .option("--chart <file.svg>", "also draw the ratios")
  .parse()
  .opts<{
    dataset: string;
    rounds: number;
    seed: string;
    ids?: true;
    chat?: true;
    grpc?: true;
    backToBack?: true;
    chart?: string;
  }>();

const rows = await loadRows([options.dataset]);
const server = await spawnServer(["--dataset", options.dataset]);
const timer = new Timer(options.grpc ? `grpc://${server.grpcAddress}` : server.url, options.backToBack);
const runs = WORKS.map((work) => ({
  ...work,
  groups: freshGroups(rows, work.kb * 1024, `${options.seed} ${work.name}`),
  timings: [] as Timing[],
}));

for (let round = -WARM_UP_ROUNDS; round < options.rounds; round++) {
  for (const { prompts, groups, library, timings } of runs) {
    const step = () => Array.from({ length: prompts }, () => groups.next().value);
    const steps = Array.from({ length: PROMPTS_PER_ROUND / prompts }, step);
    const measured = await (library ? timer.throughLibrary(steps) : timer.throughClient(steps, options));
    if (round >= 0) timings.push(...measured);
  }
}
timer.stop();
await server.stop();

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;
const results = runs.map((run) => {
  const [yardstick, ours] = [median(run.timings.map((t) => t.yardstick)), median(run.timings.map((t) => t.ours))];
  const [scale, unit] = run.library ? [1e6 / (8 * run.prompts), "µs"] : [1e3, "ms"];
  const time = (seconds: number) => ({ text: `${(seconds * scale).toFixed(2)} ${unit}`, value: seconds });
  return { ...run, times: [time(yardstick), time(ours)], ratio: yardstick / ours };
});

const table = tableToMarkdown({
  columns: ["Work", "Yardstick", "drygrade", "Ratio", "Target", "Met"],
  rows: results.map(({ name, times, ratio, target }) => [
    name,
    ...times,
    { text: `${ratio.toFixed(1)}×`, value: ratio },
    { text: `${target}×`, value: target },
    ratio >= target ? "yes" : "no",
  ]),
  note:
    `Medians of ${results.map(({ timings }) => timings.length).join(", ")} steps over ${rows.length} rows. ` +
    `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}.`,
});
console.log(table);

if (options.chart) {
  const series = [
    { name: "Measured", values: results.map(({ ratio }) => ratio) },
    { name: "Target", values: results.map(({ target }) => target) },
  ];
  const panel = { kind: "bars", categories: results.map(({ label }) => label), series } as const;
  await writeFileAtomic(
    options.chart,
    drawChart({ title: "Times faster than the published scorer", panels: [panel] }).svg,
  );
}
