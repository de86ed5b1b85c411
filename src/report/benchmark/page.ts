import { readAsset } from "../../../files/package-path.js";
import { documentToHtml } from "../document.js";
import { renderPage } from "../html.js";
import type { Report } from "./build-report.js";
import { rowList } from "./row-list.js";

export function reportToHtml(report: Report): string {
  return renderPage({
    title: report.title,
    body: [documentToHtml(report, ["Rows"]), rowList(report)],
    style: readAsset("report", "report.css"),
    script: readAsset("report", "rows.js"),
  });
}
