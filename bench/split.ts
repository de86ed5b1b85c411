// CPU time of `build split` as its input grows, on rows whose labels give different alias groups.
// Usage: node dist/bench/split.js
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRandom, sample } from "../dataset/random.js";
import { writeRecords } from "../files/index.js";
import { runSplit } from "../src/build/split/index.js";

const SWITCHES = ["all", "brief", "color", "debug", "force", "quiet", "recursive", "verbose"];

function* rowsOf(count: number, tools: number): Generator<object> {
  const random = createRandom("split", count, tools);
  for (let index = 0; index < count; index++) {
    const switches = sample(SWITCHES, random.below(4), random).map((name) => {
      const spelling = random.below(2) ? `--${name}` : `-${name[0]}`;
      return { spelling, label: random.below(2) ? `--${name}|-${name[0]}` : spelling };
    });
    const [tool, port, host] = [`tool${random.below(tools)}`, `${random.below(20)}`, `10.0.0.${random.below(100)}`];
    yield {
      custom_id: `row-${index}`,
      query: `Task ${index}`,
      tool_name: tool,
      ground_truth_command: [tool, ...switches.map(({ spelling }) => spelling), "-p", port, host].join(" "),
      optional_args: { ...Object.fromEntries(switches.map(({ label }) => [label, null])), "--port|-p": port },
      positional_args: [host],
    };
  }
}

const out = mkdtempSync(join(tmpdir(), "drygrade-split-"));
const results = [];
for (const tools of [1000, 1]) {
  for (const rows of [10_000, 100_000]) {
    await writeRecords(join(out, "rows.jsonl"), rowsOf(rows, tools));
    const before = process.cpuUsage();
    await runSplit(join(out, "rows.jsonl"), { out: join(out, `${tools}-${rows}`), testSize: rows / 10, seed: 0 });
    const { user, system } = process.cpuUsage(before);
    results.push({ rows, tools, "CPU seconds": Math.round((user + system) / 1e4) / 100 });
  }
}
rmSync(out, { recursive: true });
console.table(results);
console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`);
