import type { Experiment } from "./experiment.js";
import type { VerdictOf } from "./judge/index.js";
import type { Provenance } from "./outputs/manifest.js";
import { type Overlap, poolRuns, runOverlap, type Union, unionOfHits } from "./scoring/across-runs.js";
import { assign, type Fit } from "./scoring/assign.js";
import { markCopies } from "./scoring/copies.js";
import { type CostSummary, summariseCost } from "./scoring/cost.js";
import { averageRuns, type RunSummary, type Summary, scoreRun } from "./scoring/scores.js";
import type { TextScores } from "./text-scores.js";
import type { Entry, JudgedRun, Subset } from "./types.js";

export interface ScoredRun extends JudgedRun {
  summary: RunSummary;
}

export interface BySubset<Value> {
  per_subset: Record<string, Value>;
  overall: Value;
}

/** Everything that the files and reports of one experiment show. */
export interface Evaluation {
  label: string;
  provenance: Provenance;
  subsets: readonly Subset[];
  runs: ScoredRun[];
  summary: Summary;
  cost: CostSummary | undefined;
  /** Present for two runs or more. */
  cumulative: { pooled: ScoredRun; overlap: BySubset<Overlap>; union: BySubset<Union> } | undefined;
  verdictOf: VerdictOf;
  text: TextScores;
}

export function scoreExperiment(
  { label, subsets, runs: inputs }: Experiment,
  provenance: Provenance,
  verdictOf: VerdictOf,
  text: TextScores,
): Evaluation {
  const fitOf: Fit = (finding, entry) => text.of(finding, entry).fit;
  const scored = (run: JudgedRun): ScoredRun => ({ ...run, summary: scoreRun(run, subsets) });
  const runs = inputs.map(({ name, findings }) => {
    const replicates = Array.from({ length: provenance.replicates }, (_, replicate) => {
      const claims = findings.map((finding) => ({
        finding,
        matches: text.entriesOf(finding.target).filter((entry) => verdictOf({ finding, entry, replicate })?.match),
      }));
      return assign(
        markCopies(
          claims,
          subsets.flatMap(({ entries }) => entries),
        ),
        fitOf,
      );
    });
    return scored({ name, replicates });
  });
  const bySubset = <Value>(measure: (runs: JudgedRun[], entries: readonly Entry[]) => Value): BySubset<Value> => ({
    per_subset: Object.fromEntries(subsets.map(({ name, entries }) => [name, measure(runs, entries)])),
    overall: measure(
      runs,
      subsets.flatMap(({ entries }) => entries),
    ),
  });
  const summary = averageRuns(runs.map((run) => run.summary));
  const cost = summariseCost(
    inputs.map(({ usages }) => usages),
    summary.unweighted.true_positives,
  );
  const cumulative =
    runs.length > 1
      ? { pooled: scored(poolRuns(runs, fitOf)), overlap: bySubset(runOverlap), union: bySubset(unionOfHits) }
      : undefined;
  return { label, provenance, subsets, runs, summary, cost, cumulative, verdictOf, text };
}
