import type { Table } from "../../report/tables.js";
import type { Union } from "../scoring/across-runs.js";
import type { CostSummary } from "../scoring/cost.js";
import type { Scores } from "../scoring/scores.js";
import { MEASURES, type Measure, type Measured, measureCell } from "./measures.js";

export const BRIEF_SCORES: readonly Measure[] = [
  "true_positives",
  "false_positives",
  "precision",
  "recall",
  "f1_score",
];

/** Leaves out the measures that no row has. */
export function measuresTable(
  caption: string,
  heading: string,
  rows: readonly Measured[],
  measures: readonly Measure[],
): Table {
  const shown = measures.filter((measure) => rows.some(({ scores }) => scores[measure] !== undefined));
  return {
    caption,
    columns: [heading, ...shown.map((measure) => MEASURES[measure].label)],
    rows: rows.map((row) => [row.name, ...shown.map((measure) => measureCell(row, measure))]),
  };
}

/** Leaves out a table in which nothing was measured. */
export function costTables(heading: string, rows: readonly Measured[]): Table[] {
  return [
    measuresTable("Cost of a run", heading, rows, [
      "total_cost",
      "input_cost",
      "output_cost",
      "cost_per_hour",
      "cost_per_target",
      "cost_per_tp",
    ]),
    measuresTable("Tokens and time of a run", heading, rows, [
      "total_tokens",
      "input_tokens",
      "output_tokens",
      "duration_seconds",
    ]),
  ].filter(({ columns }) => columns.length > 1);
}

export function targetCosts({ per_target }: CostSummary): Measured[] {
  return Object.entries(per_target).map(([name, scores]) => ({ name, scores }));
}

export interface CumulativeRow {
  name: string;
  perRun: Scores;
  pooled: Scores;
  union: Union | undefined;
}

export function cumulativeTable(heading: string, rows: readonly CumulativeRow[]): Table {
  const cells = (scores: Measured["scores"] | undefined, ...measures: Measure[]) =>
    measures.map((measure) => measureCell({ name: "", scores: scores ?? {} }, measure));
  return {
    caption: "Cumulative score, and the union of the runs' hits",
    columns: [
      heading,
      "TP per run",
      "F1 per run",
      "Cumulative TP",
      "Cumulative FP",
      "Cumulative recall",
      "Cumulative F1",
      "Union TP",
      "Union recall",
    ],
    rows: rows.map(({ name, perRun, pooled, union }) => [
      name,
      ...cells(perRun, "true_positives", "f1_score"),
      ...cells(pooled, "true_positives", "false_positives", "recall", "f1_score"),
      ...cells(union, "true_positives", "recall"),
    ]),
    note: "The cumulative score assigns all runs' findings afresh, so a broad finding that recurs can take a different entry each time. The union counts only entries that some run earned by itself.",
  };
}
