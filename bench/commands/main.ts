import { createReadStream, existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { Command } from "commander";
import { packagePath } from "../../files/package-path.js";
import { shared, writeExperiments, writeInputs } from "./inputs.js";
import { JOBS } from "./jobs.js";
import { measure } from "./measure.js";

const program = new Command("npm run bench:commands --")
  .description("Time every command but serve and build probe, on inputs of several sizes.")
  .argument("[folder...]", "other built copies of drygrade")
  .option("--rows <n...>", "sizes; there are also 4 rollouts a row, and a finding for every 10", [
    "50",
    "5000",
    "50000",
  ])
  .option("--only <pattern>", "the commands to time", ".")
  .option("--keep <dir>", "leave the files here, and use those of an earlier run")
  .parse();
const { rows, only, keep } = program.opts<{ rows: string[]; only: string; keep?: string }>();
const copies = [packagePath(), ...program.args.map((folder) => resolve(folder))];
const scratch = keep ? resolve(keep) : mkdtempSync(join(tmpdir(), "drygrade-bench-"));

/** One reply that every caller can read: the model under test, the writer and the judges. */
const content = JSON.stringify({
  answer: "<output>ls -l</output>",
  pairs: [{ query: "List the files.", command: "ls -l" }],
  verdict: "ACCURATE",
  reasons: [],
  is_match: "YES",
  findings: [],
});
const mock = createServer((request, response) => {
  if (request.method === "GET") return createReadStream(shared("nl2bash", basename(request.url ?? ""))).pipe(response);
  response.setHeader("content-type", "application/json");
  const choices = [{ message: { role: "assistant", content }, finish_reason: "stop" }];
  return request.resume().on("end", () => response.end(JSON.stringify({ choices })));
});
await new Promise<void>((listening) => mock.listen(0, "127.0.0.1", listening));
const url = `http://127.0.0.1:${(mock.address() as AddressInfo).port}`;

async function cell(command: string, root: string, size: string): Promise<string> {
  const cwd = join(scratch, size, `copy-${copies.indexOf(root)}`);
  if (!existsSync(join(scratch, size))) await writeInputs(join(scratch, size), Number(size));
  if (!existsSync(cwd)) await writeExperiments(join(cwd, "agents"), Number(size));
  const args = command.split(" ").map((word) => word.replace(/^URL/, url).replace(/^SHARED/, () => shared()));
  const { seconds, cpuSeconds, peakMiB, code, stderr } = await measure(root, args, cwd, { ETHIBENCH_API_URL: url });
  // The checks exit with 1 for what they find in the data, and say nothing of an error.
  if (code !== 0 && (code !== 1 || /^\w*error:/im.test(stderr))) {
    console.error(`${root}, ${size} rows: ${stderr.trim().slice(-300)}`);
    return "failed";
  }
  return `${seconds.toFixed(2)} / ${cpuSeconds.toFixed(2)} / ${peakMiB.toFixed(0)}`;
}

const printRow = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
try {
  const columns = rows.flatMap((size) => copies.map((root) => ({ size, root })));
  console.log("Seconds / CPU seconds / peak MiB\n");
  printRow(["Command", ...columns.map(({ size, root }) => `${size} rows, ${basename(root)}`)]);
  printRow(["---", ...columns.map(() => "---:")]);
  for (const [name, command] of Object.entries(JOBS).filter(([name]) => name.match(only))) {
    const cells = [name];
    for (const { size, root } of columns) cells.push(await cell(command, root, size));
    printRow(cells);
  }
} finally {
  mock.close();
  if (!keep) rmSync(scratch, { recursive: true, force: true });
}
