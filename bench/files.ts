// How fast files are read: node dist/bench/files.js [LINES]
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { loadRows, type Row, STARTER } from "../dataset/rows.js";
import { inTemporaryFolder } from "../files/folders.js";
import { readRecords, writeRecords } from "../files/index.js";

/** The size of KaliBench's two splits together. */
const DATASET_ROWS = 8504;
const lines = Number(process.argv[2] ?? 1_000_000);
const starter = await loadRows([STARTER.rows]);

function* repeated(count: number, shape: (row: Row) => object): Generator<object> {
  for (let index = 0; index < count; index++) {
    yield shape({ ...(starter[index % starter.length] as Row), custom_id: `row-${index}` });
  }
}

async function cpuSeconds(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

async function compareStreaming(path: string): Promise<void> {
  const prediction = ({ custom_id, query, ground_truth_command }: Row): object => ({
    custom_id,
    model_reply: `<think>${query}</think><output>${ground_truth_command}</output>`,
  });
  await writeRecords(path, repeated(lines, prediction));
  let read = 0;
  const ours = await cpuSeconds(async () => {
    for await (const batch of readRecords(path)) read += batch.length;
  });
  const peakMiB = Math.round(process.resourceUsage().maxRSS / 1024);
  const plain = await cpuSeconds(async () => {
    for await (const line of createInterface(createReadStream(path))) JSON.parse(line);
  });
  console.log(`${read} JSONL lines: ${ours.toFixed(2)} s of CPU, with the process's peak memory at ${peakMiB} MiB`);
  console.log(`readline and JSON.parse: ${plain.toFixed(2)} s (${(plain / ours).toFixed(2)} times as long)`);
}

async function timeLoading(path: string, shape: (row: Row) => object): Promise<string> {
  await writeRecords(path, repeated(DATASET_ROWS, shape));
  return `${Math.round(1000 * (await cpuSeconds(() => loadRows([path]))))} ms of CPU`;
}

await inTemporaryFolder(async (folder) => {
  await compareStreaming(join(folder, "predictions.jsonl"));
  for (const name of ["rows.jsonl", "rows.json", "rows.csv", "rows.parquet"]) {
    console.log(`${DATASET_ROWS} rows from ${name}: ${await timeLoading(join(folder, name), (row) => row)}`);
  }
  const bare = ({ query, ground_truth_command }: Row): object => ({ query, ground_truth_command });
  console.log(`${DATASET_ROWS} rows without labels: ${await timeLoading(join(folder, "bare.jsonl"), bare)}`);
});
