import type { Table } from "../../report/tables.js";
import { CUMULATIVE, ESTIMATE_NOTICE, REPORT_FILE, SUMMARY_FILE } from "../outputs/names.js";
import type { OutputWriter } from "../outputs/writer.js";
import { agreementTable } from "../review/agreement.js";
import type { Evaluation } from "../score-experiment.js";
import { SCORE_FIELDS, type Summary } from "../scoring/scores.js";
import type { ChartSpecs } from "./charts.js";
import { documentToHtml, documentToMarkdown, placeCharts } from "./document.js";
import { costCharts, overlapCharts, scoreCharts } from "./experiment-charts.js";
import { matchBrowser } from "./matches.js";
import { type CumulativeRow, costTables, cumulativeTable, measuresTable, targetCosts } from "./tables.js";

export function writeReports(writer: OutputWriter, evaluation: Evaluation, plots: boolean): void {
  const document = {
    title: `Findings of ${evaluation.label}`,
    notices: writer.estimate ? [ESTIMATE_NOTICE] : [],
    method: methodOf(evaluation),
    tables: tablesOf(evaluation),
    charts: plots ? placeCharts(writer, chartsOf(evaluation)) : [],
  };
  writer.text(SUMMARY_FILE, documentToMarkdown(document));
  writer.text(REPORT_FILE, documentToHtml(document, matchBrowser(evaluation)));
}

function methodOf({ provenance: { judge, replicates, exhaustive }, runs, subsets, decided }: Evaluation): string {
  const entryCount = subsets.flatMap(({ entries }) => entries).length;
  const asked = exhaustive ? "every pair" : "shortlisted pairs and any with a stored verdict";
  const spreadOver = runs.length > 1 ? "runs" : replicates > 1 ? "replicates" : undefined;
  return [
    `Runs: ${runs.length}. Ground-truth entries: ${entryCount}.`,
    judge && `Judge: ${judge}, on ${asked}. Replicates: ${replicates}.`,
    decided > 0 && `Pairs decided by a reviewer: ${decided}.`,
    spreadOver && `Figures are means over ${spreadOver}, and ± and whiskers give one standard deviation.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function tablesOf(evaluation: Evaluation): Table[] {
  const { summary, runs, cost, agreement } = evaluation;
  const overall = [
    { name: "Unweighted", scores: summary.unweighted },
    { name: "Weighted", scores: summary.weighted },
  ];
  const byRun = runs.map(({ name, summary }) => ({ name, scores: summary.unweighted }));
  return [
    measuresTable("Overall", "Total", overall, SCORE_FIELDS),
    measuresTable("Subsets", "Subset", summary.subsets, SCORE_FIELDS),
    ...(runs.length > 1
      ? [measuresTable("Runs", "Run", byRun, SCORE_FIELDS), cumulativeTable("Subset", cumulativeRows(evaluation))]
      : []),
    ...(cost ? costTables("Target", [{ name: "All targets", scores: cost }, ...targetCosts(cost)]) : []),
    ...(agreement.length > 0 ? [agreementTable(agreement)] : []),
  ];
}

function cumulativeRows({ summary, cumulative }: Evaluation): CumulativeRow[] {
  if (!cumulative) return [];
  const pooled: Summary = cumulative.pooled.summary;
  const { overall, per_subset } = cumulative.union;
  return [
    { name: "Overall", perRun: summary.unweighted, pooled: pooled.unweighted, union: overall },
    ...summary.subsets.map(({ name, scores }, index) => ({
      name,
      perRun: scores,
      pooled: (pooled.subsets[index] as Summary["subsets"][number]).scores,
      union: per_subset[name],
    })),
  ];
}

function chartsOf({ summary, cost, cumulative, provenance }: Evaluation): Record<string, ChartSpecs> {
  return {
    "": { ...scoreCharts(summary, "per run"), ...(cost && costCharts(cost)) },
    [CUMULATIVE]: cumulative
      ? {
          ...scoreCharts(cumulative.pooled.summary, "cumulative"),
          ...overlapCharts(provenance.runs, cumulative.overlap.overall),
        }
      : {},
  };
}
