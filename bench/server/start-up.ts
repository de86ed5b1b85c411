// Start-up and reload with large datasets. Each argument is another built copy of drygrade, to measure beside this one.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { packagePath } from "../../files/package-path.js";
import { spawnServer } from "./server-process.js";
import * as work from "./workload.js";

const program = new Command("npm run bench:start --")
  .argument("[folder...]", "other built copies of drygrade")
  .option("--rows <n...>", "sizes of the dataset", ["200000", "500000"])
  .option("--reloads <n>", "reloads, one after another", "1")
  .parse();
const options = program.opts<{ rows: string[]; reloads: string }>();

/** Too large for the main thread, so that the answer shows a worker to be ready. */
const body = (id: string): string => JSON.stringify({ groups: [{ id, completions: ["x".repeat(1 << 20)] }] });

async function measure(root: string, path: string, id: string): Promise<number[]> {
  const begun = performance.now();
  const server = await spawnServer(["--dataset", path, "--workers", "2"], {}, root);
  // Linux alone says how much memory a process has had at most.
  const status = (): string => readFileSync(`/proc/${server.child.pid}/status`, "utf8");
  const peakMib = (): number => Number(/VmHWM:\s*(\d+)/.exec(status())?.[1]) / 1024;
  const cpuSeconds = (): number => work.cpuSecondsOf(server.child.pid);
  const useWorkers = () => Promise.all([1, 2].map(() => work.postRewards(server, body(id))));
  await useWorkers();
  const seconds = (performance.now() - begun) / 1000;
  const startCpu = cpuSeconds();
  const startPeak = peakMib();
  const reloads = Number(options.reloads);
  for (let count = 1; count <= reloads; count++) {
    server.child.kill("SIGHUP");
    await server.waitForOutput(new RegExp(`(?:[^]*?reloaded){${count}}`));
    await useWorkers();
    await sleep(500);
  }
  const reloadCpu = (cpuSeconds() - startCpu) / reloads;
  const figures = [seconds, startCpu, startPeak, reloadCpu, peakMib()];
  await server.stop("SIGKILL");
  return figures;
}

work.printMachine();
const table = [];
for (const count of options.rows) {
  const { path, rows } = await work.datasetOf(Number(count));
  for (const root of [packagePath(), ...program.args]) {
    table.push([count, root, ...(await measure(root, path, rows[0]?.custom_id as string)).map(work.rounded)]);
  }
}
const columns = ["Rows", "Copy", "Start s", "Start CPU s", "Peak MiB", "Reload CPU s", "Peak MiB with reload"];
work.printTable("Start-up and reload, 2 workers", columns, table);
