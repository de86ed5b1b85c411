import { compareText, pairsOf } from "../../../rewards/collections.js";
import { mean } from "../../../rewards/moments.js";
import { cohensD, welchP } from "../../report/statistics.js";
import type { Cell, Table } from "../../report/tables.js";
import { signedPercent } from "../../report/text.js";
import type { StoredResults } from "../outputs/stored-results.js";
import { MEASURES } from "./measures.js";

const MOST_COMPARED = 4;
const TESTED = ["f1_score", "f05_score", "recall", "precision"] as const;

const f1Of = ({ summary }: StoredResults): number => summary.unweighted.f1_score;

export function rankedByF1(experiments: readonly StoredResults[]): StoredResults[] {
  return experiments.toSorted((a, b) => f1Of(b) - f1Of(a) || compareText(a.label, b.label));
}

/** Each pair of the best experiments, the widest gap first, tested on their runs' unweighted scores. */
export function pairwiseTable(experiments: readonly StoredResults[]): Table {
  const best = rankedByF1(experiments).slice(0, MOST_COMPARED);
  const gapOf = ([a, b]: [StoredResults, StoredResults]): number => f1Of(a) - f1Of(b);
  const rows = pairsOf(best)
    .sort((first, second) => gapOf(second) - gapOf(first))
    .flatMap(([a, b]): Cell[][] => {
      const row = (
        label: string,
        test: (a: number[], b: number[]) => number | null,
        format: (value: number) => string,
      ): Cell[] => [
        label,
        ...TESTED.map((field) => {
          const value = test(
            a.runScores.map((run) => run[field]),
            b.runScores.map((run) => run[field]),
          );
          return value === null ? null : { text: format(value), value };
        }),
      ];
      return [
        [{ text: `${a.label} vs ${b.label}`, strong: true }, ...TESTED.map(() => "")],
        row(
          "Difference",
          (x, y) => mean(x) - mean(y),
          (gap) => signedPercent(gap, 2),
        ),
        row("p-value", welchP, (p) => p.toFixed(4)),
        row("Cohen's d", cohensD, (d) => d.toFixed(3)),
      ];
    });
  const runCounts = best.map(({ label, runScores }) => `${label} ${runScores.length}`).join(", ");
  return {
    caption: `Pairwise tests of the best ${best.length} by F1`,
    columns: ["", ...TESTED.map((field) => MEASURES[field].label)],
    rows,
    note: `Welch's two-sided test on each run's unweighted scores, not corrected for multiple tests. Runs: ${runCounts}. Few runs give little power, and n/a means one run or no spread.`,
  };
}
