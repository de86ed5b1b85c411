import { Command } from "commander";
import { nonNegativeInteger, positiveInteger } from "../../src/terminal/number-flags.js";
import { runPairs, selectSame } from "./check.js";
import { type Pair, randomPairs, swappedPairs } from "./pairs.js";
import { PROGRAMS } from "./programs.js";
import { installed } from "./run.js";

const options = new Command("npm run bench:behaviour --")
  .description("Run generated pairs of commands that strict calls the same, and list those that behave differently.")
  .option("--pairs <n>", "distinct pairs to run", positiveInteger, 50_000)
  .option("--seed <n>", "seed of the generator", nonNegativeInteger, 0)
  .option("--programs <names...>", "only these")
  .parse()
  .opts<{ pairs: number; seed: number; programs?: string[] }>();

const names = options.programs ?? PROGRAMS.map(({ name }) => name);
const present = await installed(names);
const programs = PROGRAMS.filter(({ name }) => present.has(name));
const absent = names.filter((name) => !present.has(name));
if (absent.length > 0) console.log(`Not installed, so left out: ${absent.join(", ")}`);

function* allPairs(): Generator<Pair> {
  for (const program of programs) yield* swappedPairs(program, options.seed);
  // A truth gives several pairs, so this bound is reached only if the chosen programs have run out of new ones.
  for (let index = 0; index < options.pairs; index++) yield* randomPairs(programs, options.seed, index);
}

const { same, called } = selectSame(allPairs(), options.pairs);
const { agreed, succeeded, differing, unrepeatable } = await runPairs(same);

for (const { truth, answer } of unrepeatable) console.log(`Not repeatable: ${truth}  /  ${answer}`);
for (const { truth, answer, difference } of differing.sort((a, b) => a.program.localeCompare(b.program)))
  console.log(`${truth}\n${answer}\n  ${difference}\n`);
const list = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(", ");
console.log(`Distinct pairs for ${programs.length} programs were called: ${list(called)}.`);
console.log(`Ran the ${same.length} that were called the same. In ${succeeded}, the truth exits with 0.`);
console.log(`Agree: ${list(agreed)}.`);
console.log(`Not repeatable: ${unrepeatable.length}. Behave differently: ${differing.length}.`);
if (differing.length > 0) process.exitCode = 1;
