// Fits the findings text matcher and measures its agreement with EthiBench's stored judge.
// Usage: npm run bench:matcher -- [--data FOLDER] [--write]

import { writeFile } from "node:fs/promises";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { packagePath } from "../../files/package-path.js";
import { FITTED } from "../../src/findings/matcher/fitted.js";
import { createTextMatcher } from "../../src/findings/matcher/index.js";
import type { Model } from "../../src/findings/matcher/model.js";
import { fitModel, isRight, type Prepared, prepare } from "./fit.js";
import { type Measures, measure, type Trial } from "./measure.js";
import { readTargets, type Target } from "./stored.js";

const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;
const range = (shifts: number[]): string => `${Math.min(...shifts).toFixed(2)} to ${Math.max(...shifts).toFixed(2)}`;

function printTable(title: string, rows: [string, Measures][], cells: (measures: Measures) => object): void {
  console.log(`\n${title}`);
  console.table(Object.fromEntries(rows.map(([name, measures]) => [name, cells(measures)])));
}

function printSpeed(targets: readonly Target[]): void {
  const start = process.cpuUsage();
  for (const { entries, findings } of targets)
    findings.map(({ finding }) => finding).forEach(createTextMatcher(entries));
  const { user, system } = process.cpuUsage(start);
  console.log(`Matching every finding took ${((user + system) / 1e6).toFixed(2)} s of CPU.`);
}

/** The verdict that TF-IDF alone gives on a target, at the threshold that suits the other targets best. */
function rightByTfIdf(target: Prepared, others: readonly Prepared[]): number {
  const rightAt = (least: number, targets: readonly Prepared[]): number =>
    targets
      .flatMap(({ examples }) => examples)
      .filter(({ pairs, linked }) =>
        isRight(
          pairs.map(({ text = 0 }) => ({ fit: text, match: text >= least })),
          linked,
        ),
      ).length;
  const thresholds = Array.from({ length: 50 }, (_, step) => step / 100);
  const rights = thresholds.map((least) => rightAt(least, others));
  return rightAt(thresholds[rights.indexOf(Math.max(...rights))] ?? 0, [target]);
}

function sourceOf(model: Model): string {
  const literal = JSON.stringify(model, null, 2)
    .replace(/"(\w+)":/g, "$1:")
    .replace(/(\d|\})$/gm, "$1,")
    .slice(0, -1);
  return `// Written by \`npm run bench:matcher -- --write\`.
import type { Model } from "./model.js";

export const FITTED: Model = ${literal};
`;
}

const { values: flags } = parseArgs({
  options: { data: { type: "string", default: packagePath("..", "shared", "ethibench") }, write: { type: "boolean" } },
});
const stored = await readTargets(flags.data);
printSpeed(stored);

const targets = stored.map(prepare);
const othersThan = (target: Prepared): Prepared[] => targets.filter((other) => other !== target);
const heldOut = targets.map((target): Trial => ({ target, model: fitModel(othersThan(target), targets) }));
const model = fitModel(targets, targets);
const rows: [string, Measures][] = [
  ...heldOut.map((trial): [string, Measures] => [`${trial.target.name}, held out`, measure([trial])]),
  ["all, held out", measure(heldOut)],
  ["all, fitted on all", measure(targets.map((target) => ({ target, model })))],
];

printTable("Shortlist", rows, (m) => ({
  calls: `${m.calls}/${m.pairs}`,
  saving: `${(m.pairs / m.calls).toFixed(2)}x`,
  "YES links kept": share(m.linksKept, m.links),
  "F1 shift, points": range(m.shortlistF1Shifts),
}));
printTable("Offline verdict: agreement with the stored judge, not with experts", rows, (m) => ({
  "findings right": share(m.findingsRight, m.findings),
  "unlinked rejected": share(m.unlinkedRejected, m.unlinked),
  "near misses rejected": share(m.nearMissesRejected, m.nearMisses),
  "link precision": share(m.matchesLinked, m.matches),
  "link recall": share(m.matchesLinked, m.links),
  "F1 shift, points": range(m.offlineF1Shifts),
}));
const baseline = targets.reduce((sum, target) => sum + rightByTfIdf(target, othersThan(target)), 0);
console.log(`TF-IDF alone, held out: ${share(baseline, targets.flatMap(({ findings }) => findings).length)} right.`);

if (flags.write) await writeFile(packagePath("src", "findings", "matcher", "fitted.ts"), sourceOf(model));
else if (isDeepStrictEqual(model, FITTED)) console.log("The shipped weights equal this fit.");
else {
  console.error("The shipped weights differ from this fit. Run again with --write.");
  process.exitCode = 1;
}
