// The library's CPU time per rollout, on labelled KaliBench rows and on unlabelled NL2Bash pipelines.
// Each argument is another built copy of drygrade, to measure beside this one.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadRows, type Row } from "../../dataset/rows.js";
import { packagePath } from "../../files/package-path.js";
import { parseScript } from "../../rewards/shell/parse.js";
import {
  percentile,
  printMachine,
  printTable,
  ROLLOUTS_PER_PROMPT,
  rounded,
  SOURCE,
  WARM_UP_ROLLOUTS,
} from "../server/workload.js";
import { freshGroups, type Group, totalReward } from "./rollouts.js";

const PROMPTS = 2048;
const ROUNDS = 5;
const WARM_UP_ROUNDS = Math.ceil(WARM_UP_ROLLOUTS / (PROMPTS * ROLLOUTS_PER_PROMPT));

const pipelines = readFileSync(packagePath("../shared/nl2bash/all.cm"), "utf8")
  .split("\n")
  .filter((command) => parseScript(command).stages.some(({ connector }) => connector === "|"))
  .map((command) => ({ ground_truth_command: command }) as Row);

const roots = [packagePath(), ...process.argv.slice(2)];
const libraries = await Promise.all(roots.map((root) => import(resolve(root, "dist/rewards/index.js"))));

const table = [];
for (const [name, rows] of Object.entries({ KaliBench: await loadRows([SOURCE]), "NL2Bash pipelines": pipelines })) {
  const groups = freshGroups(rows, 2048, name);
  const times = libraries.map((): number[] => []);
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const text = JSON.stringify(Array.from({ length: PROMPTS }, () => groups.next().value));
    for (const [index, library] of libraries.entries()) {
      // As a caller has them: parsed from JSON, and not ropes that the scorer would have to flatten.
      const step: Group[] = JSON.parse(text);
      const before = process.cpuUsage();
      totalReward(library, step);
      const { user, system } = process.cpuUsage(before);
      if (round >= 0) times[index]?.push((user + system) / (PROMPTS * ROLLOUTS_PER_PROMPT));
    }
  }
  table.push([name, String(rows.length), ...times.map((each) => rounded(percentile(each, 0.5)))]);
}
printMachine();
printTable("CPU µs per rollout, compiling included", ["Truths", "Rows", ...roots], table);
