import { promptName, toolOf } from "../../history/history.js";
import { type Progress, STANDINGS } from "../../history/progress.js";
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

const ROW_COLUMNS = [
  "custom_id",
  "tool_name",
  "query",
  "ground_truth_command",
  "standing",
  "rollouts",
  "exact_first",
  "exact_best",
  "exact_last",
];
const ROWS_AT_ONCE = 1000;

function rowCells({ prompt, standing, rollouts, first, best, last }: Progress): Cell[] {
  const { id, query, command } = prompt.row;
  return [
    id === undefined ? null : promptName(prompt),
    toolOf(prompt.row),
    query,
    command,
    standing,
    rollouts,
    first,
    best,
    last,
  ];
}

/** In pieces, since it may be as large as the dataset. */
export function* rowsCsv({ progress }: Analysis): Generator<string> {
  const all = STANDINGS.flatMap((standing) => progress.get(standing) ?? []);
  for (let start = 0; start < all.length; start += ROWS_AT_ONCE) {
    const text = tableToCsv({ columns: ROW_COLUMNS, rows: all.slice(start, start + ROWS_AT_ONCE).map(rowCells) });
    yield start === 0 ? text : text.slice(text.indexOf("\n") + 1);
  }
}
