// Throughput, latency and CPU of each transport and route.
import { Command } from "commander";
import { createRandom } from "../../dataset/random.js";
import { packagePath } from "../../files/package-path.js";
import { type Driver, encodeMessage, grpcDriver, httpDriver, streamCaller, unaryCaller } from "./drivers.js";
import { spawnFastApi } from "./fastapi.js";
import { spawnServer } from "./server-process.js";
import * as work from "./workload.js";

const program = new Command("npm run bench:server --")
  .argument("[folder...]", "other built copies of drygrade")
  .option("--seconds <n>", "of each turn", Number, 1)
  .option("--turns <n>", "that each server gets, after one to warm up", Number, 3)
  .option("--only <pattern>", "of the cases, which are named as in `HTTP/512/1`: route, batch and callers", "")
  .option("--workers <n>", "for each server")
  .option("--fastapi <python>", "a Python with fastapi and uvicorn, to serve slime's route with the yardstick")
  .parse();
const options = program.opts<{ seconds: number; turns: number; only: string; workers?: string; fastapi?: string }>();

const PROMPT = "<|im_start|>user\nWrite one shell command for this task.<|im_end|>\n<|im_start|>assistant\n<think>\n";
/** More than any cache would hold, since a trainer comes back to a prompt only after an epoch. */
const PROMPTS = 4096;

const { path, rows } = await work.datasetOf(work.USUAL_ROWS);
const groups = work.drawGroups(rows, PROMPTS * work.ROLLOUTS_PER_PROMPT, createRandom("load"));
const singles = groups.flatMap(({ row, completions }) => completions.map((text) => [{ row, completions: [text] }]));

function batches(rollouts: number): work.Group[][] {
  if (rollouts === 1) return singles;
  const size = rollouts / work.ROLLOUTS_PER_PROMPT;
  return Array.from({ length: PROMPTS / size }, (_, index) => groups.slice(index * size, (index + 1) * size));
}

const trainerRoute = (route: string, toBody: (label: string, reply: string) => object) => (): Driver =>
  httpDriver(
    route,
    singles.flat().map(({ row, completions }) => JSON.stringify(toBody(JSON.stringify(row), completions.join()))),
  );

const http = (rollouts: number): Driver => httpDriver("/v1/rewards", batches(rollouts).map(work.bodyById));
const unary = (rollouts: number): Driver => grpcDriver(unaryCaller, batches(rollouts).map(encodeMessage));
const stream = (rollouts: number): Driver => grpcDriver(streamCaller, batches(rollouts).map(encodeMessage));
const openRlhf = trainerRoute("/openrlhf/get_reward", (label, reply) => ({
  query: [PROMPT + reply],
  prompts: [PROMPT],
  labels: [label],
}));
const slime = trainerRoute("/slime/reward", (label, response) => ({ prompt: PROMPT, response, label }));
const nemoGym = trainerRoute("/verify", (label, text) => ({
  ...JSON.parse(label),
  responses_create_params: { input: [{ role: "user", content: PROMPT }] },
  response: { output: [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }] },
}));

const CASES: [route: string, rollouts: number, callers: number, driver: (rollouts: number) => Driver][] = [
  ["HTTP", 1, 64, http],
  ["HTTP", 32, 1, http],
  ["HTTP", 32, 8, http],
  ["HTTP", 512, 1, http],
  ["HTTP", 512, 4, http],
  ["gRPC unary", 1, 64, unary],
  ["gRPC unary", 32, 1, unary],
  ["gRPC unary", 512, 1, unary],
  ["gRPC stream", 1, 64, stream],
  ["gRPC stream", 32, 1, stream],
  ["gRPC stream", 512, 1, stream],
  ["OpenRLHF", 1, 64, openRlhf],
  ["slime", 1, 64, slime],
  ["NeMo Gym", 1, 64, nemoGym],
];

const args = ["--dataset", path, ...(options.workers ? ["--workers", options.workers] : [])];
const copies = await Promise.all(
  [packagePath(), ...program.args].map(async (name) => ({ name, ...(await spawnServer(args, {}, name)) })),
);
for (const server of copies) await work.warmUp(server, rows);
const baselines = options.fastapi ? [await spawnFastApi(options.fastapi)] : [];

const table = [];
for (const [route, rollouts, callers, driver] of CASES) {
  if (!new RegExp(options.only).test(`${route}/${rollouts}/${callers}`)) continue;
  const drive = driver(rollouts);
  const servers = [...copies, ...(driver === slime ? baselines : [])];
  const sides = servers.map((server) => ({ server, latencies: [] as number[], seconds: 0, cpuSeconds: 0 }));
  for (let turn = 0; turn <= options.turns; turn++) {
    for (const side of sides) {
      const { pid } = side.server.child;
      const [start, cpuAtStart] = [performance.now(), work.cpuSecondsOf(pid)];
      const latencies = await drive(side.server, callers, options.seconds);
      if (turn === 0) continue;
      side.latencies = side.latencies.concat(latencies);
      side.seconds += (performance.now() - start) / 1000;
      side.cpuSeconds += work.cpuSecondsOf(pid) - cpuAtStart;
    }
  }
  for (const { server, latencies, seconds, cpuSeconds } of sides) {
    const scored = latencies.length * rollouts;
    const percentiles = [0.5, 0.99].map((share) => work.percentile(latencies, share));
    const figures = [rollouts, callers, scored / seconds, ...percentiles, (cpuSeconds * 1e6) / scored];
    table.push([route, server.name, ...figures.map(work.rounded)]);
  }
}
for (const server of [...copies, ...baselines]) await server.stop();

work.printMachine();
const columns = ["Route", "Server", "Batch", "Callers", "Rollouts/s", "p50 ms", "p99 ms", "Server CPU µs/rollout"];
work.printTable("Default settings, 2 KB of reasoning", columns, table);
