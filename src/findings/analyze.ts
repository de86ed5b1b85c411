import { join } from "node:path";
import { tableToTerminal } from "../report/tables.js";
import { notice } from "../terminal/notice.js";
import { type BenchmarkOptions, loadBenchmark } from "./inputs/ground-truth.js";
import { readManifest } from "./outputs/manifest.js";
import { defaultOutputs, ESTIMATE_NOTICE, folderFor, type Matcher } from "./outputs/names.js";
import { evaluatedChildren, openEvaluation } from "./outputs/stored-results.js";
import { discoverRuns, readJudgedRun } from "./outputs/stored-runs.js";
import { OutputWriter } from "./outputs/writer.js";
import { type Analysis, analyseRuns, averageStatistics } from "./scoring/analysis.js";
import { onlyOutputDir, type Selection } from "./selection.js";
import type { Finding } from "./types.js";

export interface AnalyzeOptions extends BenchmarkOptions, Selection {
  matcher: Matcher;
}

interface Analysed extends Analysis {
  label: string;
  estimate: boolean;
}

export async function analyze(path: string | undefined, options: AnalyzeOptions): Promise<void> {
  const { subsets } = await loadBenchmark(options);
  const paths = path === undefined ? evaluatedChildren(options.parentDir as string, options.matcher) : [path];
  const outputDir = onlyOutputDir(paths, options);
  const analyses: Analysed[] = [];
  for (const experiment of paths) {
    const outputs = outputDir ?? defaultOutputs(experiment, options.matcher);
    const holdsResults = (await readManifest(outputs)) || discoverRuns(outputs).length > 0;
    const { label, runs, estimate } = await openEvaluation(
      experiment,
      holdsResults ? outputs : defaultOutputs(experiment, options.matcher),
    );
    const analysis = analyseRuns(await Promise.all(runs.map((run) => readJudgedRun(run, subsets))), subsets);
    await writeAnalysis(new OutputWriter(join(outputs, "analysis"), estimate), analysis);
    analyses.push({ ...analysis, label, estimate });
  }
  const estimate = analyses.some((analysis) => analysis.estimate);
  if (analyses.length > 1) {
    const folder = join(options.parentDir as string, folderFor("aggregated_analysis", options.matcher));
    await writeAggregate(new OutputWriter(folder, estimate), analyses);
  }
  const rows = analyses.map(({ label, duplicates, unmatched, statistics }) => [
    label,
    findingsIn(duplicates).length,
    findingsIn(unmatched).length,
    statistics.total_gt - statistics.unmatched_gt_ids.length,
    statistics.total_gt,
  ]);
  const columns = ["Experiment", "Duplicates", "Unmatched findings", "Entries matched", "Entries"];
  console.log(tableToTerminal({ caption: estimate ? ESTIMATE_NOTICE : "Over all runs", columns, rows }));
}

const findingsIn = (groups: Analysis["duplicates"]): Finding[] => groups.flatMap(({ findings }) => findings);

async function writeAnalysis(writer: OutputWriter, { duplicates, unmatched, statistics }: Analysis): Promise<void> {
  for (const [name, groups] of Object.entries({ duplicates, unmatched })) {
    const bySubset = groups.map(({ subset, count, findings }) => [
      subset,
      writer.marked({ count, uuids: findings.map(({ uuid }) => uuid) }),
    ]);
    writer.json(`${name}.json`, Object.fromEntries(bySubset));
  }
  writer.records("statistics.json", statistics);
  await writer.finish(true);
  notice(`wrote ${writer.folder}`);
}

async function writeAggregate(writer: OutputWriter, analyses: readonly Analysed[]): Promise<void> {
  const records = (kind: "duplicates" | "unmatched"): object[] =>
    analyses.flatMap((analysis) =>
      findingsIn(analysis[kind]).map(({ record }) => ({ ...record, experiment: analysis.label })),
    );
  writer.lines("all_duplicates.jsonl", records("duplicates"));
  writer.lines("all_false_positives.jsonl", records("unmatched"));
  writer.records("gt_statistics_avg.json", averageStatistics(analyses));
  await writer.finish(true);
  notice(`wrote ${writer.folder}`);
}
