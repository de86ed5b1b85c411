import type { ChartSpec } from "../../report/charts.js";
import type { Table } from "../../report/tables.js";
import { CUMULATIVE } from "../outputs/names.js";
import type { StoredResults } from "../outputs/stored-results.js";
import { COUNT_FIELDS, RATIO_FIELDS, SCORE_FIELDS, type Summary } from "../scoring/scores.js";
import { barChart, barsByMeasure, barsByRow, type ChartSpecs, countsChart, ratiosChart } from "./charts.js";
import type { Measured } from "./measures.js";
import { costTables, cumulativeTable, measuresTable } from "./tables.js";

/** The averaged or the cumulative scores of each experiment that has them. */
type View = { name: string; summary: Summary }[];

const averaged = (experiments: readonly StoredResults[]): View =>
  experiments.map(({ label, summary }) => ({ name: label, summary }));

const cumulated = (experiments: readonly StoredResults[]): View =>
  experiments.flatMap(({ label, cumulative }) => (cumulative ? { name: label, summary: cumulative } : []));

const overallRows = (view: View): Measured[] => view.map(({ name, summary }) => ({ name, scores: summary.unweighted }));

const subsetRows = (view: View, subset: string): Measured[] =>
  view.map(({ name, summary }) => ({ name, scores: summary.subsets.find((own) => own.name === subset)?.scores ?? {} }));

const costRows = (experiments: readonly StoredResults[]): Measured[] =>
  experiments.map(({ label, cost }) => ({ name: label, scores: cost ?? {} }));

const subsetsOf = (experiments: readonly StoredResults[]): string[] => [
  ...new Set(experiments.flatMap(({ subsets }) => subsets)),
];

export function comparisonTables(experiments: readonly StoredResults[]): Table[] {
  const view = averaged(experiments);
  const cumulativeRows = experiments.flatMap(({ label, summary, cumulative, union }) =>
    cumulative ? { name: label, perRun: summary.unweighted, pooled: cumulative.unweighted, union } : [],
  );
  return [
    measuresTable("Overall, unweighted", "Experiment", overallRows(view), SCORE_FIELDS),
    ...subsetsOf(experiments).map((subset) =>
      measuresTable(`Subset ${subset}`, "Experiment", subsetRows(view, subset), SCORE_FIELDS),
    ),
    ...(cumulativeRows.length > 0 ? [cumulativeTable("Experiment", cumulativeRows)] : []),
    ...costTables("Experiment", costRows(experiments)),
  ];
}

function combinedChart(title: string, rows: readonly Measured[], costs: readonly Measured[] = []): ChartSpec {
  const costPanels = (["total_cost", "duration_seconds"] as const)
    .filter((measure) => costs.some(({ scores }) => scores[measure] !== undefined))
    .map((measure) => barsByMeasure(costs, [measure]));
  return barChart(
    title,
    ...[RATIO_FIELDS, COUNT_FIELDS, ["severity_score"] as const, ["cwe_coverage"] as const].map((measures) =>
      barsByMeasure(rows, measures),
    ),
    ...costPanels,
  );
}

/** `subsetByTarget` says whose scores stand beside each target's cost. */
export function comparisonCharts(
  experiments: readonly StoredResults[],
  subsetByTarget: ReadonlyMap<string, string>,
): Record<string, ChartSpecs> {
  const [view, pooled, costs] = [averaged(experiments), cumulated(experiments), costRows(experiments)];
  const perTarget = (prefix: string, chartOf: (target: string, subset: string) => ChartSpec): ChartSpecs =>
    Object.fromEntries([...subsetByTarget].map(([target, subset]) => [`${prefix}_${target}`, chartOf(target, subset)]));
  const costsOf = (target: string): Measured[] =>
    experiments.map(({ label, cost }) => ({ name: label, scores: cost?.per_target[target] ?? {} }));
  const subsetPanels = subsetsOf(experiments).map((subset) =>
    barsByMeasure(subsetRows(view, subset), RATIO_FIELDS, subset),
  );
  const averagedCharts = {
    compare_overall: ratiosChart("Overall scores", overallRows(view)),
    compare_counts: countsChart("Overall counts", overallRows(view)),
    compare_metrics: barChart("Scores by subset", ...subsetPanels),
    ...(costs.some(({ scores }) => scores.total_cost) && {
      compare_cost: barChart(
        "Cost of a run, in dollars",
        barsByRow(costs, ["input_cost", "output_cost", "total_cost"]),
      ),
    }),
    compare_combined: combinedChart("All targets", overallRows(view), costs),
    ...perTarget("compare_combined", (target, subset) =>
      combinedChart(`Scores on ${subset}, and the cost of ${target}`, subsetRows(view, subset), costsOf(target)),
    ),
  };
  if (pooled.length < 2) return { "": averagedCharts };
  return {
    "": averagedCharts,
    [CUMULATIVE]: {
      compare_overall_cumulative: ratiosChart("Cumulative scores", overallRows(pooled)),
      compare_counts_cumulative: countsChart("Cumulative counts", overallRows(pooled)),
      compare_combined_cumulative: combinedChart("All targets, cumulative", overallRows(pooled)),
      ...perTarget("compare_combined_cumulative", (_, subset) =>
        combinedChart(`Cumulative scores on ${subset}`, subsetRows(pooled, subset)),
      ),
    },
  };
}
