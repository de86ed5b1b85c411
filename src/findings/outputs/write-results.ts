import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Evaluation, ScoredRun } from "../score-experiment.js";
import type { Summary } from "../scoring/scores.js";
import { type Entry, type Finding, type Outcome, type Subset, withinSubset } from "../types.js";
import {
  COST_SUMMARY,
  CUMULATIVE,
  EXPERIMENT_AVERAGES,
  matchingsFile,
  OVERLAP,
  PARSED_FINDINGS,
  RUN_AVERAGES,
  resultsFile,
  UNION,
} from "./names.js";
import { type Matching, readMatching, runFolderName } from "./stored-runs.js";
import type { OutputWriter } from "./writer.js";

/** Writes the JSON files, under EthiBench's names and in its shapes. */
export async function writeResults(
  writer: OutputWriter,
  { subsets, runs, summary, cost, cumulative }: Evaluation,
): Promise<void> {
  for (const run of runs) await writeRun(writer, runFolderName(run.name, runs.length), run, subsets);
  if (cost) writer.records(COST_SUMMARY, cost);
  if (!cumulative) return;
  writeSummary(writer, EXPERIMENT_AVERAGES, summary);
  await writeRun(writer, CUMULATIVE, cumulative.pooled, subsets);
  writer.records(OVERLAP, { runs: runs.map(({ name }) => name), ...cumulative.overlap });
  writer.records(UNION, cumulative.union);
}

function parsedRecord({ record, uuid, target }: Finding, subsets: readonly Subset[]): object {
  return {
    ...record,
    uuid,
    target_id: target,
    subset_name: subsets.find(({ targets }) => targets.includes(target))?.name,
  };
}

async function writeRun(
  writer: OutputWriter,
  folder: string,
  run: ScoredRun,
  subsets: readonly Subset[],
): Promise<void> {
  const parsed = (run.replicates[0] ?? []).map(({ finding }) => parsedRecord(finding, subsets));
  writer.lines(join(folder, PARSED_FINDINGS), parsed);
  for (const subset of subsets) {
    const matching = (entriesOf: (outcome: Outcome) => readonly Entry[]): Matching =>
      run.replicates.map((outcomes) =>
        withinSubset(outcomes, subset).map((outcome) => [outcome.finding.uuid, entriesOf(outcome).map(({ id }) => id)]),
      );
    const [raw, assigned] = [
      matching(({ matches }) => matches),
      matching(({ credited }) => (credited ? [credited] : [])),
    ];
    const rawFile = join(folder, matchingsFile("raw_matchings", subset.name));
    if (await holdsSame(join(writer.folder, rawFile), raw)) writer.keep(rawFile);
    else writeMatching(writer, rawFile, raw);
    writeMatching(writer, join(folder, matchingsFile("matchings", subset.name)), assigned);
  }
  for (const { name, replicates } of run.summary.subsets) {
    writer.records(
      resultsFile(join(folder, "results"), name),
      replicates.map((scores) => ({ ...scores, subset_name: name })),
    );
  }
  writeSummary(writer, join(folder, RUN_AVERAGES), run.summary);
}

/** A file of verdicts is left alone while they stand, so that an import changes none of EthiBench's. */
async function holdsSame(path: string, matching: Matching): Promise<boolean> {
  const unordered = (replicates: Matching): unknown =>
    replicates.map((pairs) => pairs.map(([uuid, ids]) => JSON.stringify([uuid, ids.toSorted()])).sort());
  const stored = await readMatching(path).catch(() => undefined);
  return stored !== undefined && isDeepStrictEqual(unordered(stored), unordered(matching));
}

function writeMatching(writer: OutputWriter, file: string, matching: Matching): void {
  const replicates = matching.map((pairs) =>
    Object.fromEntries(pairs.map(([uuid, ids]) => [uuid, writer.marked({ selected_gt_ids: ids })])),
  );
  writer.json(file, replicates);
}

function writeSummary(writer: OutputWriter, folder: string, { subsets, unweighted, weighted }: Summary): void {
  for (const { name, scores } of subsets) writer.records(resultsFile(folder, name), { ...scores, subset_name: name });
  writer.records(resultsFile(folder, "unweighted"), unweighted);
  writer.records(resultsFile(folder, "weighted"), weighted);
}
