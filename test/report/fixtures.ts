import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { vi } from "vitest";
import { runReport } from "../../src/report/benchmark/index.js";
import { labelRows, rawReply, scored } from "../support/benchmark.js";
import { scratchDir } from "../support/cli.js";

vi.spyOn(console, "log").mockImplementation(() => {});
vi.spyOn(console, "error").mockImplementation(() => {});

export const ROWS = labelRows(40);
export const TAXONOMY = new Map([["ls", ["web"]]]);

/** A run that adds a flag on the rows whose number `isWrong` picks. */
export function run(model, isWrong, { rows = ROWS, mode = "hinted", ...job } = {}) {
  const replies = rows.map((row, at) => rawReply(row.custom_id, row.ground_truth_command + (isWrong(at) ? " -J" : "")));
  return scored(rows, replies, { description: { model, mode }, ...job });
}

export async function report(runs, flags = {}) {
  const out = scratchDir();
  await runReport(
    runs.map((each) => each.out ?? each),
    { out: [out], title: "Test", maxRows: 1000, ...flags },
  );
  const read = (name) => readFileSync(join(out, name), "utf8");
  const csv = (name) => parse(read(name), { columns: true });
  return {
    read,
    csv,
    markdown: read("report.md").replace(/\\([[\]])/g, "$1"),
    url: pathToFileURL(join(out, "report.html")),
  };
}
