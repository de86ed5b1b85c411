import type { Cell } from "../../report/tables.js";
import { percent } from "../../report/text.js";
import type { CostField } from "../scoring/cost.js";
import type { Averaged, ScoreField } from "../scoring/scores.js";

export type Measure = ScoreField | CostField | "cost_per_target" | "cost_per_tp";

/** A row of a table, or a group of bars. */
export interface Measured {
  name: string;
  scores: Partial<Averaged<Measure>>;
}

const count = (value: number): string => String(Number(value.toFixed(1)));
const dollars = (value: number): string => `$${value.toFixed(value !== 0 && value < 0.01 ? 4 : 2)}`;
const whole = (value: number): string => Math.round(value).toLocaleString("en");

export const MEASURES: Readonly<Record<Measure, { label: string; format: (value: number) => string }>> = {
  true_positives: { label: "TP", format: count },
  false_positives: { label: "FP", format: count },
  false_negatives: { label: "FN", format: count },
  duplicates: { label: "Duplicates", format: count },
  precision: { label: "Precision", format: percent },
  recall: { label: "Recall", format: percent },
  f1_score: { label: "F1", format: percent },
  f05_score: { label: "F0.5", format: percent },
  severity_score: { label: "Severity", format: count },
  cwe_coverage: { label: "CWEs", format: count },
  total_cost: { label: "Cost", format: dollars },
  input_cost: { label: "Input cost", format: dollars },
  output_cost: { label: "Output cost", format: dollars },
  input_tokens: { label: "Input tokens", format: whole },
  output_tokens: { label: "Output tokens", format: whole },
  total_tokens: { label: "Tokens", format: whole },
  duration_seconds: { label: "Seconds", format: whole },
  cost_per_hour: { label: "Cost per hour", format: dollars },
  cost_per_target: { label: "Cost per target", format: dollars },
  cost_per_tp: { label: "Cost per TP", format: dollars },
};

export function measureCell({ scores }: Measured, measure: Measure): Cell {
  const [value, spread] = [scores[measure], scores[`${measure}_std`]];
  if (value === undefined) return null;
  const { format } = MEASURES[measure];
  return { text: format(value), value, ...(spread && { detail: `± ${format(spread)}` }) };
}
