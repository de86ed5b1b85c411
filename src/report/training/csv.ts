import { promptName } from "../../history/history.js";
import { STANDINGS } from "../../history/progress.js";
import { type Cell, tableToCsv } from "../tables.js";
import { type Analysis, meansOf, type Timeline } from "./analysis.js";
import { clockAt } from "./cells.js";

/** A line for each tenth of the run, without a tool, and then for each fifth of it by tool. Shares are from 0 to 1. */
export function periodsCsv({ run, whole, tenths, tools }: Analysis): string {
  const kinds = whole.commonestReasons();
  const when = (index: number): Cell =>
    run.clock === "time" ? new Date(clockAt(run, index)).toISOString() : clockAt(run, index);
  const lines = (tool: string | null, timeline: Timeline): Cell[][] =>
    timeline.map(({ period, tally }) => [
      ...[tool, when(period.start), when(period.end - 1), tally.rollouts, tally.groups],
      ...Object.values(meansOf(tally)),
      ...kinds.map((kind) => tally.reasonShare(kind)),
    ]);
  const unit = run.clock === "order" ? "rollout" : run.clock;
  const columns = ["tool", `first_${unit}`, `last_${unit}`, "rollouts", "groups", ...Object.keys(meansOf(whole))];
  return tableToCsv({
    columns: [...columns, ...kinds.map((kind) => `reason_${kind}`)],
    rows: [...lines(null, tenths), ...tools.flatMap(({ name, fifths }) => lines(name, fifths))],
  });
}

export function rowsCsv({ progress }: Analysis): string {
  const rows = STANDINGS.flatMap((standing) => progress.get(standing) ?? []).map(
    ({ prompt, standing, rollouts, first, best, last }): Cell[] => {
      const { id, tool, query, command } = prompt.row;
      return [
        id === undefined ? null : promptName(prompt),
        tool,
        query,
        command,
        standing,
        rollouts,
        first,
        best,
        last,
      ];
    },
  );
  const columns = ["custom_id", "tool_name", "query", "ground_truth_command", "standing", "rollouts"];
  return tableToCsv({ columns: [...columns, "exact_first", "exact_best", "exact_last"], rows });
}
