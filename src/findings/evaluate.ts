import { DrygradeError } from "../../rewards/errors.js";
import { notice } from "../notice.js";
import { tableToTerminal } from "../report/tables.js";
import { oneLine } from "../report/text.js";
import { entryDigest, textDigest } from "./digest.js";
import { type Experiment, loadExperiment } from "./experiment.js";
import { hasText } from "./inputs/findings.js";
import { type Benchmark, type BenchmarkOptions, loadBenchmark } from "./inputs/ground-truth.js";
import { isExperiment, labelOf } from "./inputs/layout.js";
import { type JudgeOptions, judgeWith, type VerdictOf } from "./judge/index.js";
import { readJudgeSettings } from "./judge/settings.js";
import { ESTIMATE_NOTICE, type Matcher, REPORT_FILE } from "./outputs/names.js";
import { claimResults, replaceResults } from "./outputs/replace-results.js";
import { childFolders } from "./outputs/stored-results.js";
import { writeResults } from "./outputs/write-results.js";
import { writeReports } from "./report/experiment-report.js";
import { BRIEF_SCORES, measuresTable } from "./report/tables.js";
import { type Evaluation, scoreExperiment } from "./score-experiment.js";
import { onlyOutputDir, type Selection } from "./selection.js";
import { TextScores } from "./text-scores.js";

export interface EvaluateOptions extends BenchmarkOptions, JudgeOptions, Selection {
  matcher: Matcher;
  plots: boolean;
}

export async function evaluate(path: string | undefined, options: EvaluateOptions): Promise<void> {
  const { matcher } = options;
  const settings = matcher === "judge" ? readJudgeSettings(options.apiKeyEnv) : undefined;
  const benchmark = await loadBenchmark(options);
  const paths = path === undefined ? experimentsIn(options.parentDir as string, benchmark) : [path];
  const outputDir = onlyOutputDir(paths, options);
  // Every input is checked before the first call is paid for.
  const experiments: Experiment[] = [];
  for (const folder of paths) experiments.push(await loadExperiment(folder, benchmark, matcher, outputDir));
  for (const { outputs } of experiments) await claimResults(outputs);

  const text = new TextScores(benchmark.subsets);
  const settle = settings
    ? judgeWith(settings, options, text, experiments)
    : async (): Promise<VerdictOf> => offlineVerdicts(text);
  const finished: Pick<Evaluation, "label" | "summary">[] = [];
  const failures: string[] = [];
  for (const experiment of experiments) {
    const { label, outputs, runs, subsets } = experiment;
    const verdictOf = await settle(experiment).catch((error: unknown) => {
      if (!(error instanceof DrygradeError)) throw error;
      failures.push(oneLine(`${label} was not scored: ${error.message}`));
    });
    if (!verdictOf) continue;
    const provenance = {
      matcher,
      judge: settings?.name,
      exhaustive: options.exhaustive ?? false,
      replicates: settings ? options.replicates : 1,
      runs: runs.map(({ name }) => name),
      subsets: subsets.map(({ name }) => name),
      ground_truth: textDigest(...subsets.flatMap(({ entries }) => entries.map(entryDigest)).sort()),
    };
    const evaluation = scoreExperiment(experiment, provenance, verdictOf, text);
    await replaceResults(outputs, provenance, async (writer) => {
      await writeResults(writer, evaluation);
      writeReports(writer, evaluation, options.plots);
    });
    finished.push({ label, summary: evaluation.summary });
    notice(`${label}: wrote ${outputs}, with ${REPORT_FILE}`);
  }
  if (finished.length > 0) {
    const rows = finished.map(({ label, summary }) => ({ name: label, scores: summary.unweighted }));
    const table = measuresTable(settings ? "Overall, unweighted" : ESTIMATE_NOTICE, "Experiment", rows, BRIEF_SCORES);
    console.log(tableToTerminal(table));
  }
  if (failures.length > 0) throw new DrygradeError("not_scored", failures.join("\n"));
}

const OFFLINE_REASONS = {
  denied: "The finding says that the flaw is not there, or was not tested.",
  ungrounded: "The finding gives no place or evidence that fits this entry.",
  none: "Estimated from the text alone.",
};

function offlineVerdicts(text: TextScores): VerdictOf {
  return ({ finding, entry }) => {
    const { match, veto } = text.of(finding, entry);
    return { match: hasText(finding) && match, reason: OFFLINE_REASONS[veto ?? "none"] };
  };
}

function experimentsIn(parent: string, benchmark: Benchmark): string[] {
  const children = childFolders(parent);
  const experiments = children.filter((child) => isExperiment(child, benchmark));
  if (experiments.length === 0) throw new DrygradeError("bad_layout", `no folder in ${parent} holds runs or targets`);
  const skipped = children.filter((child) => !experiments.includes(child)).map(labelOf);
  if (skipped.length > 0) notice(`skipping folders without runs or targets: ${skipped.join(", ")}`);
  return experiments;
}
