import { MODES } from "../../../dataset/prompts/modes.js";
import { reportedKs } from "../../evaluate/pass-at-k.js";
import { METRICS, type Metric } from "../../evaluate/run-format.js";
import type { Estimate } from "../statistics.js";
import { type Cell, tableToCsv } from "../tables.js";
import { byDimension, byPhase, byTool } from "./breakdowns.js";
import type { Report } from "./build-report.js";
import { difference } from "./comparisons.js";
import { answeredRows, estimatePassAtK, mostSamples } from "./coverage.js";
import { estimate } from "./estimates.js";
import { type ReportRow, type Run, runName } from "./run.js";

const RUN_COLUMNS = ["model", "mode", "rewrite", "scoring", "data"];
const runCells = (run: Run): Cell[] => [run.series, run.mode, run.rewrite ?? null, run.scoring, run.data];

/** Every mean of the report, one a line, from 0 to 1. */
export function meansCsv({ runs, comparisons }: Report): string {
  const rows = runs.flatMap((run) => {
    const line = (group: string, name: string, metric: string, { mean, interval, count }: Estimate): Cell[] => [
      ...runCells(run),
      ...[group, name, metric, mean, interval?.low ?? null, interval?.high ?? null, count],
    ];
    const lines = (group: string, name: string, members: Pick<ReportRow, "samples">[], metrics: readonly Metric[]) =>
      members.length === 0 ? [] : metrics.map((metric) => line(group, name, metric, estimate(members, metric)));
    const breakdowns = Object.entries({ phase: byPhase(run), dimension: byDimension(run), tool: byTool(run) });
    const samples = mostSamples(run);
    return [
      ...lines("all", "", run.rows, METRICS),
      ...lines("answered", "", answeredRows(run), METRICS),
      ...(samples > 1 ? reportedKs(samples) : []).map((k) => line("all", "", `pass@${k}`, estimatePassAtK(run, k))),
      ...comparisons
        .filter((comparison) => comparison.run === run)
        .flatMap((each) =>
          METRICS.map((metric) => line("change", runName(each.baseline), metric, difference(each, metric))),
        ),
      ...breakdowns.flatMap(([group, groups]) =>
        [...groups].flatMap(([name, members]) => lines(group, name, members, ["total_score", "exact_match"])),
      ),
    ];
  });
  return tableToCsv({ columns: [...RUN_COLUMNS, "group", "name", "metric", "mean", "low", "high", "rows"], rows });
}

/** The page's list of rows: one line for each reply. */
export function rowsCsv({ runs }: Report): string {
  const columns = [...RUN_COLUMNS, "custom_id", "sample", "tool_name", "query", "gt_cmd", "pred_cmd", "status"];
  const rows = runs.flatMap((run) =>
    run.rows.flatMap(({ id, tool, detail }) =>
      (detail?.samples ?? []).map((sample, index): Cell[] => [
        ...runCells(run),
        ...[id, index, tool, detail?.query ?? "", detail?.truth ?? "", sample.answer, sample.status],
        ...METRICS.map((metric) => sample[metric]),
        sample.messages.join("; "),
        sample.outcome,
      ]),
    ),
  );
  return tableToCsv({ columns: [...columns, ...METRICS, "reasons", "outcome"], rows });
}

const PAPER_METRICS = {
  Tool: "tool_score",
  OptF1: "optional_f1",
  PosF1: "positional_f1",
  Total: "total_score",
  EM: "exact_match",
} as const;

/** The largest size in a name such as `Qwen3-235B-A22B`, in billions, and KaliBench's group for it. */
function sizeCells(model: string): Cell[] {
  const sizes = Array.from(model.matchAll(/(?<![\d.])(?:(\d+)x)?(\d+(?:\.\d+)?)([bm])(?![a-z])/gi), (match) => {
    const [, experts = 1, size, unit] = match;
    return (Number(experts) * Number(size)) / (unit?.toLowerCase() === "m" ? 1000 : 1);
  });
  if (sizes.length === 0) return [null, null, null];
  const size = Math.max(...sizes);
  const group = size <= 10 ? 0 : size < 50 ? 1 : 2;
  return [["8B", "20B-32B", "70B+"][group] as string, group, size];
}

/** The columns of KaliBench's result table, then the rules and data that each line was scored under. */
export function paperTableCsv({ cohorts }: Report): string {
  const metrics = MODES.flatMap((mode) =>
    Object.entries(PAPER_METRICS).map(([name, metric]) => ({
      name: `${name}_${mode[0]?.toUpperCase()}`,
      mode,
      metric,
    })),
  );
  const rows = cohorts.flatMap(({ standings }) =>
    standings.map(({ series, byMode, average }): Cell[] => {
      const [run] = [...byMode.values()] as [Run];
      const model = run.model ?? series;
      return [
        ...sizeCells(model),
        ...[series, model, run.inference_api ?? null, run.output_policy ?? null],
        ...metrics.map(({ mode, metric }) =>
          byMode.has(mode) ? estimate(byMode.get(mode)?.rows ?? [], metric).mean : null,
        ),
        ...[average.mean, run.scoring, run.data],
      ];
    }),
  );
  const names = ["size_group", "size_group_sort", "size_b", "display_model", "model_name"];
  const columns = [...names, "config_inference_api", "config_output_policy", ...metrics.map(({ name }) => name)];
  return tableToCsv({ columns: [...columns, "Avg.TS", "scoring", "data"], rows });
}
