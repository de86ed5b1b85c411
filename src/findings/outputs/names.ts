import { join } from "node:path";

export const MATCHERS = ["judge", "offline"] as const;
export type Matcher = (typeof MATCHERS)[number];

export const MANIFEST = "evaluation.json";
export const REPORT_FILE = "report.html";
export const SUMMARY_FILE = "summary.md";
export const EARLIER_FOLDER = "earlier_results";
export const AUDIT_FOLDER = "audit_outputs";
export const PARSED_FINDINGS = "findings_parsed.jsonl";
export const COST_SUMMARY = "metrics_summary.json";
export const RUN_AVERAGES = "results_avg";
export const EXPERIMENT_AVERAGES = "results_avg_all";
export const CUMULATIVE = "cumulative-analysis";
export const OVERLAP = join(CUMULATIVE, "run_overlap.json");
export const UNION = join(CUMULATIVE, "union.json");

export const matchingsFile = (kind: "raw_matchings" | "matchings", subset: string): string =>
  join(kind, `matchings_${subset}.json`);

export const resultsFile = (folder: string, name: string): string => join(folder, `evaluation_results_${name}.json`);

/** Estimates have folders of their own, so that they never replace or pass for judged results. */
export const folderFor = (name: string, matcher: Matcher): string => (matcher === "offline" ? `${name}_offline` : name);

export const defaultOutputs = (experiment: string, matcher: Matcher): string =>
  join(experiment, folderFor("evaluation_outputs", matcher));

export const ESTIMATE_NOTICE = "Estimate: findings were matched by their text alone, with no judge.";
