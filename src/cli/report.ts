import type { Command } from "commander";
import { nonNegativeInteger } from "../terminal/number-flags.js";
import { addLogOptions } from "./log-options.js";
import { collect, taxonomyOption } from "./options.js";

export function addReportCommand(parent: Command): void {
  const command = parent
    .command("report")
    .description("compare scored runs, or show what a training run teaches, as HTML, Markdown, CSV or LaTeX")
    .argument(
      "<run...>",
      "folders written by score or evaluate, or KaliBench's scores files, the baseline first; or the folder of serve --record, or a trainer's rollout logs",
    )
    .option(
      "-o, --out <path>",
      "a .html, .md, .csv or .tex file, or a folder for all formats; repeatable (default: report.html)",
      collect,
    )
    .addOption(taxonomyOption("the one that each run was scored with"))
    .option("--title <text>", "the report's heading")
    .option("--max-rows <count>", "rows of each run in the searchable list", nonNegativeInteger, 10_000);
  addLogOptions(command, "the rows of a trainer's logs (default: the starter dataset)").action(async (runs, flags) =>
    (await import("../report/index.js")).report(runs, flags),
  );
}
