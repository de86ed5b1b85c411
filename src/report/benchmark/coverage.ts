import { passAtK, reportedKs } from "../../evaluate/pass-at-k.js";
import { isAnswered, type Status } from "../../evaluate/run-format.js";
import type { Section } from "../document.js";
import { type Estimate, estimateScore } from "../statistics.js";
import type { Table } from "../tables.js";
import { estimate, estimateCell } from "./estimates.js";
import { type ReportRow, type Run, runName } from "./run.js";

const FAULTS: readonly Status[] = ["truncated", "refused", "failed", "missing"];

export function answeredRows({ rows }: Run): Pick<ReportRow, "samples">[] {
  return rows
    .map(({ samples }) => ({ samples: samples.filter(({ status }) => isAnswered(status)) }))
    .filter(({ samples }) => samples.length > 0);
}

export function mostSamples({ rows }: Run): number {
  return rows.reduce((most, { samples }) => Math.max(most, samples.length), 0);
}

export function estimatePassAtK({ rows }: Run, k: number): Estimate {
  const exact = ({ samples }: ReportRow) => samples.filter((sample) => sample.exact_match === 1).length;
  return estimateScore(rows.map((row) => passAtK(row.samples.length, exact(row), k)));
}

function repliesTable(runs: readonly Run[]): Table {
  return {
    caption: "Answered rows",
    columns: ["Run", "Rows", "Answered", "Total if answered", "Exact if answered"].concat(
      ["Truncated", "Refused", "Failed", "Missing"],
      ["Tokens in", "Tokens out"],
    ),
    rows: runs.map((run) => {
      const answered = answeredRows(run);
      const samples = run.rows.flatMap((row) => row.samples);
      return [
        runName(run),
        run.rows.length,
        answered.length,
        estimateCell(estimate(answered, "total_score")),
        estimateCell(estimate(answered, "exact_match")),
        ...FAULTS.map((fault) => samples.filter(({ status }) => status === fault).length),
        run.tokens?.input ?? null,
        run.tokens?.output ?? null,
      ];
    }),
    note: "Truncated, refused, failed and missing count replies. Every other table's means include those replies.",
  };
}

function passAtKTables(runs: readonly Run[]): Table[] {
  const sampled = runs.filter((run) => mostSamples(run) > 1);
  if (sampled.length === 0) return [];
  const ks = reportedKs(Math.max(...sampled.map(mostSamples)));
  const rows = sampled.map((run) => [
    runName(run),
    ...ks.map((k) => (k <= mostSamples(run) ? estimateCell(estimatePassAtK(run, k)) : null)),
  ]);
  return [{ caption: "Exact match within k samples", columns: ["Run", ...ks.map((k) => `pass@${k}`)], rows }];
}

export function repliesSection(runs: readonly Run[]): Section {
  return { title: "Replies", tables: [repliesTable(runs), ...passAtKTables(runs)] };
}
