// How `build verify`'s no-model check treats real rows that have docs, and corrupted copies of them.
// Usage: node dist/bench/flag-check.js [--errors]
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { readHelpText } from "../dataset/help-text/index.js";
import { createRandom, type Random } from "../dataset/random.js";
import { loadRows, type Row, STARTER } from "../dataset/rows.js";
import { packagePath } from "../files/package-path.js";
import { type Documentation, loadDocumentation, toDocumentation } from "../src/build/tool-help.js";
import { createStaticCheck, type StaticVerdict } from "../src/build/verify/static-check.js";

const { values: flags } = parseArgs({ options: { errors: { type: "boolean" } } });

const INVENTED = ["--no-banner", "--recursive-depth", "--output-json", "--max-retries", "--skip-checks"];
const LONG_FLAG = /(?<= --)[a-z][a-z-]{3,}(?=[ =]|$)/;
const afterTool = (command: string, flag: string): string => command.replace(/^(?:sudo )?\S+/, `$& ${flag}`);
const pick = <T>(items: readonly T[], random: Random): T | undefined => items[random.below(items.length || 1)];

/** Each gives the command unchanged where it does not apply. None consults the code under test. */
const CORRUPTIONS: Record<string, (command: string, text: string, random: Random) => string> = {
  "an invented long flag": (command, _, random) => afterTool(command, pick(INVENTED, random) as string),
  "an invented letter": (command, text, random) => {
    const letter = pick(
      [..."JKQWYZjkz"].filter((each) => !text.includes(`-${each}`)),
      random,
    );
    return letter ? afterTool(command, `-${letter}`) : command;
  },
  "a misspelt long flag": (command, _, random) =>
    command.replace(LONG_FLAG, (name) => [...name].toSpliced(1 + random.below(name.length - 1), 1).join("")),
  "a lost hyphen": (command) => command.replace(/ -(-[a-z][a-z-]{3,})(?=[ =]|$)/, " $1"),
  "an unclosed quote": (command) => (command.includes("'") ? command : `${command} 'x`),
};

function printLine(name: string, verdicts: StaticVerdict[]): void {
  const cells = ["pass", "abstain", "reject"].map((result) => verdicts.filter((each) => each.result === result).length);
  console.log(`| ${[name, verdicts.length, ...cells].join(" | ")} |`);
}

function measure(name: string, rows: Row[], docs: Documentation): void {
  const check = createStaticCheck(docs);
  const verdicts = rows.map((row) => check(row.tool_name, row.ground_truth_command));
  printLine(`${name}: as they are`, verdicts);
  for (const [index, verdict] of verdicts.entries()) {
    if (flags.errors && verdict.result === "reject") console.error(rows[index]?.ground_truth_command, verdict);
  }
  for (const [kind, corrupt] of Object.entries(CORRUPTIONS)) {
    const corrupted = rows.flatMap(({ custom_id, tool_name, ground_truth_command: command }) => {
      const changed = corrupt(command, docs.find(tool_name)?.text ?? "", createRandom(kind, custom_id));
      if (changed === command) return [];
      const verdict = check(tool_name, changed);
      if (flags.errors && verdict.result === "pass") console.error(changed, verdict);
      return verdict;
    });
    printLine(`${name}: ${kind}`, corrupted);
  }
}

/** Rows that pass against a whole text, checked against its first 25% to 90%. Every rejection is a false one. */
function measureCuts(name: string, rows: Row[], docs: Documentation): void {
  const whole = createStaticCheck(docs);
  const good = rows.filter((row) => whole(row.tool_name, row.ground_truth_command).result === "pass");
  for (const [kind, mark] of Object.entries({ "cut with a mark": "\n...(truncated)", "cut without a mark": "" })) {
    const verdicts = [0.25, 0.5, 0.75, 0.9].flatMap((share) => {
      const cut = (text: string) => text.slice(0, Math.floor((text.split("```")[0] ?? "").length * share)) + mark;
      const check = createStaticCheck(toDocumentation(docs.tools.map(({ tool, text }) => [tool, cut(text)])));
      return good.map((row) => check(row.tool_name, row.ground_truth_command));
    });
    printLine(`${name}: right rows, docs ${kind}`, verdicts);
  }
}

console.log("| Rows | Count | Pass | Abstain | Reject |\n| --- | --- | --- | --- | --- |");
const shared = (name: string): string => packagePath("..", "shared", "kalibench", name);
if (existsSync(shared("labels.jsonl"))) {
  const docs = await loadDocumentation(shared("tool-docs.jsonl"));
  const rows = (await loadRows([shared("labels.jsonl")])).filter((row) => docs.find(row.tool_name)?.text);
  const isCut = (row: Row): boolean => readHelpText(docs.find(row.tool_name)?.text ?? "").cutShort;
  const whole = rows.filter((row) => !isCut(row));
  measure("KaliBench, whole docs", whole, docs);
  measureCuts("KaliBench, whole docs", whole, docs);
  measure("KaliBench, cut docs", rows.filter(isCut), docs);
} else console.error("../shared is absent, so only the starter dataset is measured.");
const labelled = (await loadRows([STARTER.rows])).filter((row) => row.optional_args);
const starter = ["Starter", labelled, await loadDocumentation(STARTER.toolDocs)] as const;
measure(...starter);
measureCuts(...starter);
