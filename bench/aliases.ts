// Precision and recall of `drygrade dataset aliases` against KaliBench's own labels.
// Usage: node dist/bench/aliases.js [--tuning] [--errors]
import { createHash } from "node:crypto";
import { parseArgs } from "node:util";
import { type DerivedAliases, deriveAliases } from "../dataset/aliases/index.js";
import { packagePath } from "../dataset/package-path.js";
import { loadRows, type Row } from "../dataset/rows.js";
import { loadToolDocs } from "../dataset/tool-docs.js";
import {
  type Aliases,
  BUILT_IN_ALIASES,
  compileAliases,
  compileTruth,
  readTruth,
  type Truth,
} from "../rewards/index.js";
import { tableToMarkdown } from "../src/report/tables.js";
import { percent } from "../src/report/text.js";

const { values: flags } = parseArgs({ options: { tuning: { type: "boolean" }, errors: { type: "boolean" } } });

/** A third of the tools, fixed by their names before any was read, served to write the rules. */
const isTuningTool = (tool: string): boolean => createHash("sha256").update(tool).digest().readUInt8(0) % 3 === 0;

const tallies = new Map<string, { right: number; all: number }>();
function count(measure: string, isRight: boolean, subject: string): void {
  const { right, all } = tallies.get(measure) ?? { right: 0, all: 0 };
  tallies.set(measure, { right: right + Number(isRight), all: all + 1 });
  if (flags.errors && !isRight && !/recall$/.test(measure)) console.error(`${measure}: ${subject}`);
}

const pairsOf = (names: readonly string[]): string[] =>
  names.toSorted().flatMap((a, index, sorted) => sorted.slice(index + 1).map((b) => `${a} ${b}`));

/** The labels are read as they are written, so that the code under test has no say in what is right. */
function compare(source: string, derived: DerivedAliases, rows: Row[], isShown?: (name: string) => boolean): void {
  const tool = rows[0]?.tool_name.split("/").at(-1) ?? "";
  const found = compileAliases({ version: 1, tools: { tool: derived.tools[tool] ?? {} } }).get("tool");
  const labels = rows.flatMap((row) =>
    Object.entries(row.optional_args ?? {}).map(([key, value]) => ({ names: key.split("|"), valued: value !== null })),
  );
  const labelledPairs = new Set(labels.flatMap(({ names }) => pairsOf(names)));
  const foundPairs = new Set([...(found?.allOptions() ?? [])].flatMap(({ names }) => pairsOf(names)));
  // A label with one name says nothing about that option's other names.
  const paired = new Set([...labelledPairs].flatMap((pair) => pair.split(" ")));
  for (const pair of foundPairs) {
    if (!pair.split(" ").some((name) => paired.has(name))) continue;
    count(`${source}: pair precision`, labelledPairs.has(pair), `${tool} ${pair}`);
  }
  for (const pair of labelledPairs) {
    count(`${source}: pair recall`, foundPairs.has(pair), `${tool} ${pair}`);
    if (isShown && pair.split(" ").every(isShown)) {
      count(`${source}: pair recall, where shown`, foundPairs.has(pair), `${tool} ${pair}`);
    }
  }
  for (const { names, valued } of new Map(labels.map((label) => [JSON.stringify(label), label])).values()) {
    const spec = names.map((name) => found?.option(name)).find((each) => each?.arity !== undefined);
    const isRight = spec !== undefined && (spec.attached || (spec.arity !== 0) === valued);
    const subject = `${tool} ${names.join("|")} is labelled ${valued ? "with a value" : "as a switch"}`;
    if (spec) count(`${source}: arity precision`, isRight, subject);
    count(`${source}: arity recall`, isRight, subject);
    if (names.some((name) => isShown?.(name))) count(`${source}: arity recall, where shown`, isRight, subject);
  }
}

/** Which words are values and which are operands. */
function bindings(truth: Truth, aliases: Aliases): string {
  const { stages } = readTruth(compileTruth(truth, aliases));
  return JSON.stringify(stages.map(({ options, operands }) => [options.map(({ values }) => values), operands]));
}

const shared = (name: string): string => packagePath("..", "shared", "kalibench", name);
const docs = await loadToolDocs(shared("tool-docs.jsonl"));
const rowsByTool = new Map<string, Row[]>();
for (const row of await loadRows([shared("labels.jsonl")])) {
  if (isTuningTool(row.tool_name) !== (flags.tuning === true)) continue;
  rowsByTool.set(row.tool_name, [...(rowsByTool.get(row.tool_name) ?? []), row]);
}

let documented = 0;
for (const [tool, rows] of rowsByTool) {
  const text = docs.usageOf(tool);
  if (text !== undefined) {
    documented++;
    const derived = deriveAliases({ docs: [[tool, text]] });
    const words = new Set(text.split(/[\s,|/=[\]<>():]+/));
    compare("Help text", derived, rows, (name) => words.has(name));
    for (const row of rows) {
      const labelled = bindings(row, BUILT_IN_ALIASES);
      const { ground_truth_command } = row;
      const agrees = (aliases: Aliases) => bindings({ ground_truth_command }, aliases) === labelled;
      count("Bare rows read as labelled: built-in aliases", agrees(BUILT_IN_ALIASES), ground_truth_command);
      count("Bare rows read as labelled: with help text", agrees(compileAliases(derived)), ground_truth_command);
    }
  }
  for (const row of rows.length > 1 ? rows : []) {
    compare("Other rows' labels", deriveAliases({ rows: rows.filter((other) => other !== row) }), [row]);
  }
}

const results = [...tallies].sort(([a], [b]) => a.localeCompare(b));
console.log(
  tableToMarkdown({
    caption: `${rowsByTool.size} ${flags.tuning ? "tuning" : "held-out"} tools, ${documented} with help text`,
    columns: ["Measure", "Share", "Count"],
    rows: results.map(([measure, { right, all }]) => [measure, percent(right / all), `${right} of ${all}`]),
  }),
);
