import { Command } from "commander";
import { loadRows } from "../../dataset/rows.js";
import { packagePath } from "../../files/package-path.js";
import { positiveInteger } from "../../src/terminal/number-flags.js";
import { spawnServer } from "../server/server-process.js";
import {
  percentile,
  printMachine,
  printTable,
  ROLLOUTS_PER_PROMPT,
  rounded,
  SOURCE,
  warmUp,
} from "../server/workload.js";
import { startCanned } from "./canned.js";
import { checkTotal, type Shape, Timer } from "./measure.js";
import { freshGroups } from "./rollouts.js";

const WORKS = [
  { prompts: 4, kb: 2, stepsPerRound: 32 },
  { prompts: 4, kb: 16, stepsPerRound: 32 },
  { prompts: 64, kb: 2, stepsPerRound: 2 },
  { prompts: 1024, kb: 2, stepsPerRound: 1 },
];
const WARM_UP_ROUNDS = 2;
/** Every side waits for the yardstick before its step, but only this copy for all of a large one. */
const ROLLOUTS_TO_WAIT_FOR = 32;

const program = new Command("npm run bench --")
  .description("Time a trainer's step through the client, beside the published scorer and a canned reply.")
  .argument("[folder...]", "other built copies of drygrade, each with its own client")
  .option("--dataset <file>", "the rows", SOURCE)
  .option("--rounds <n>", "turns that each side gets", positiveInteger, 7)
  .option("--rollouts <n...>", "only steps of these sizes")
  .option("--seed <text>", "of the rollouts", "0")
  .option("--warm", "first score enough rollouts for V8 to optimise the servers")
  .option("--ids", "name loaded rows, in place of sending KaliBench's columns")
  .option("--chat", "send completions as chat messages")
  .option("--grpc", "use gRPC, which needs the client's extra in the Python that DRYGRADE_PYTHON names")
  .parse();
const options = program.opts<
  Shape & { dataset: string; rounds: number; rollouts?: string[]; seed: string; warm?: true; grpc?: true }
>();

async function startCopy(root: string) {
  const server = await spawnServer(["--dataset", options.dataset], {}, root);
  if (options.warm) await warmUp(server, rows);
  return { server, timer: new Timer(options.grpc ? `grpc://${server.grpcAddress}` : server.url, root, options) };
}

const rows = await loadRows([options.dataset]);
const own = await startCopy(packagePath());
const others = await Promise.all(program.args.map(startCopy));
const canned = await startCanned(own.server.url);
const rivals = [new Timer(canned.url, packagePath(), options), ...others.map(({ timer }) => timer)];

const runs = WORKS.map((work) => ({
  ...work,
  rollouts: work.prompts * ROLLOUTS_PER_PROMPT,
  groups: freshGroups(rows, work.kb * 1024, `${options.seed} ${work.prompts} ${work.kb}`),
  /** For each step, the seconds of the yardstick, this copy, and each rival. */
  times: [] as number[][],
})).filter(({ rollouts }) => options.rollouts?.includes(String(rollouts)) ?? true);

for (let round = -WARM_UP_ROUNDS; round < options.rounds; round++) {
  for (const { prompts, rollouts, stepsPerRound, groups, times } of runs) {
    await canned.answerFor(rollouts);
    for (let count = 0; count < stepsPerRound; count++) {
      const step = Array.from({ length: prompts }, () => groups.next().value);
      const { yardstick, ours, total } = await own.timer.time(step, round < 0 ? ROLLOUTS_TO_WAIT_FOR : rollouts);
      const seconds = [yardstick, ours];
      for (const timer of rivals) seconds.push((await timer.time(step, ROLLOUTS_TO_WAIT_FOR)).ours);
      checkTotal(step, total);
      if (round >= 0) times.push(seconds);
    }
  }
}
for (const timer of [own.timer, ...rivals]) timer.stop();
canned.stop();
for (const { server } of [own, ...others]) await server.stop();

const sides = ["Yardstick", "drygrade", "Canned reply", ...program.args];
printMachine();
printTable(
  "A step through TRL's six functions: median ms",
  ["Rollouts", "Reasoning KB", "Steps", ...sides, "Yardstick ÷ drygrade"],
  runs.map(({ rollouts, kb, times }) => {
    const medianMs = (side: number): number =>
      percentile(
        times.map((seconds) => 1000 * (seconds[side] as number)),
        0.5,
      );
    const figures = [...sides.map((_, side) => medianMs(side)), medianMs(0) / medianMs(1)];
    return [...[rollouts, kb, times.length].map(String), ...figures.map(rounded)];
  }),
);
