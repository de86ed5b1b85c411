import { readAsset } from "../../../dataset/package-path.js";
import { type Content, html, renderPage } from "../html.js";
import { tableToHtml } from "../tables.js";
import { READING_NOTE, type Report } from "./build-report.js";
import type { ReportTable, Section } from "./estimates.js";
import { rowList } from "./row-list.js";

const anchorOf = (title: string): string => title.toLowerCase().replaceAll(" ", "-");
const notice = (text: string): Content => html`<p class="notice">${text}</p>`;

function tableBlock(table: ReportTable): Content {
  if (!table.folded) return tableToHtml(table);
  return html`<details><summary>${table.caption}</summary>${tableToHtml({ ...table, caption: undefined })}</details>`;
}

function sectionBlock({ title, notices = [], tables }: Section): Content {
  return html`<section id="${anchorOf(title)}"><h2>${title}</h2>${notices.map(notice)}${tables.map(tableBlock)}</section>`;
}

export function reportToHtml(report: Report): string {
  const links = [...report.sections.map(({ title }) => title), "Rows"].map(
    (title) => html`<a href="#${anchorOf(title)}">${title}</a>`,
  );
  const body = [
    html`<nav>${links}</nav><p class="muted">${READING_NOTE}</p>`,
    report.notices.map(notice),
    report.sections.map(sectionBlock),
    rowList(report),
  ];
  return renderPage({
    title: report.title,
    body,
    style: readAsset("report", "report.css"),
    script: readAsset("report", "rows.js"),
  });
}
