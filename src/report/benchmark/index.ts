import { extname, join } from "node:path";
import { bearsMark, claimOutputs, refuseOverwritingInput, writeFileAtomic } from "../../../dataset/files/index.js";
import { loadTaxonomy } from "../../../dataset/taxonomy.js";
import { DrygradeError } from "../../../rewards/errors.js";
import { notice } from "../../notice.js";
import { tableToTerminal } from "../tables.js";
import { buildReport, type Report } from "./build-report.js";
import { meansCsv, paperTableCsv, rowsCsv } from "./csv.js";
import { reportToLatex, reportToMarkdown } from "./documents.js";
import { findRuns } from "./find-runs.js";
import { narrowTable } from "./leaderboard.js";
import { loadRun } from "./load-run.js";
import { reportToHtml } from "./page.js";
import type { Run } from "./run.js";

export interface ReportFlags {
  out?: string[];
  title: string;
  taxonomy?: string;
  maxRows: number;
}

type Render = (report: Report) => string;

const BY_EXTENSION = new Map<string, Render>([
  [".html", reportToHtml],
  [".htm", reportToHtml],
  [".md", reportToMarkdown],
  [".csv", meansCsv],
  [".tex", reportToLatex],
]);

const FOLDER_CONTENTS: Record<string, Render> = {
  "report.html": reportToHtml,
  "report.md": reportToMarkdown,
  "report.csv": meansCsv,
  "report.tex": reportToLatex,
  "rows.csv": rowsCsv,
  "results_table.csv": paperTableCsv,
};

/** What every version has written: the page's policy, the documents' first note, and the tables' headers. */
const EARLIER_REPORT =
  /content="default-src 'none'; img-src data:|Scores are percentages, with 95|\bmodel,mode,rewrite,scoring,data,|,Avg\.TS,scoring,data\b/;

function outputsOf(path: string): [string, Render][] {
  const extension = extname(path).toLowerCase();
  const render = BY_EXTENSION.get(extension);
  if (render) return [[path, render]];
  if (/^\.[a-z]+$/.test(extension) && !/[/\\]$/.test(path)) {
    throw new DrygradeError(
      "bad_output",
      `cannot write ${extension}: name a .html, .md, .csv or .tex file, or a folder/`,
    );
  }
  return Object.entries(FOLDER_CONTENTS).map(([name, each]) => [join(path, name), each]);
}

export async function runReport(sources: readonly string[], flags: ReportFlags): Promise<void> {
  const found = findRuns(sources);
  const outputs = (flags.out ?? ["report.html"]).flatMap(outputsOf);
  const inputs = [flags.taxonomy, ...found.flatMap(({ scores, summary }) => [scores, summary])];
  for (const [path] of outputs) await refuseOverwritingInput(path, inputs);
  for (const [path] of outputs) await claimOutputs([path], await bearsMark(path, EARLIER_REPORT));

  const taxonomy = flags.taxonomy === undefined ? undefined : await loadTaxonomy(flags.taxonomy);
  const runs: Run[] = [];
  for (const paths of found) runs.push(await loadRun(paths, { taxonomy, listedRows: flags.maxRows }));
  const report = buildReport(flags.title, runs);
  for (const [path, render] of outputs) await writeFileAtomic(path, render(report));

  for (const cohort of report.cohorts) console.log(tableToTerminal(narrowTable(cohort)));
  [...report.notices, ...report.sections.flatMap(({ notices = [] }) => notices)].forEach(notice);
  console.error(`Wrote ${outputs.map(([path]) => path).join(", ")}`);
}
