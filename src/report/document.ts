import { type Chart, chartToHtml } from "./charts.js";
import { type Content, html } from "./html.js";
import { type Table, tableToHtml, tableToLatex, tableToMarkdown } from "./tables.js";
import { latexText, markdownText } from "./text.js";

export interface ReportTable extends Table {
  /** Starts closed in the page. */
  folded?: boolean;
  /** Names rows or tools one by one, and may be long. */
  isList?: boolean;
}

export interface Section {
  title: string;
  notices?: readonly string[];
  /** Drawn only for the page. */
  charts?: () => Chart[];
  tables: readonly ReportTable[];
}

export interface Document {
  title: string;
  /** How to read the numbers. */
  note: string;
  notices: readonly string[];
  sections: readonly Section[];
}

export function documentToMarkdown({ title, note, notices, sections }: Document): string {
  const quote = (text: string) => `> ${markdownText(text)}\n`;
  const blocks = sections.flatMap((section) => [
    `## ${section.title}\n`,
    ...(section.notices ?? []).map(quote),
    // Each table starts with its caption as a heading, which belongs one level below the section's.
    ...section.tables.map((table) => `#${tableToMarkdown(table)}`),
  ]);
  return [`# ${markdownText(title)}\n`, `${note}\n`, ...notices.map(quote), ...blocks].join("\n");
}

/** Tables to `\input` or copy into a paper. A float cannot break across pages, so the long lists are left out. */
export function documentToLatex({ note, notices, sections }: Document): string {
  const paragraph = (text: string) => `\\noindent ${latexText(text)}\\par\n`;
  const blocks = sections.flatMap((section) => [
    ...(section.notices ?? []).map(paragraph),
    ...section.tables.filter(({ isList }) => !isList).map(tableToLatex),
  ]);
  return [paragraph(note), ...notices.map(paragraph), ...blocks].join("\n");
}

const anchorOf = (title: string): string => title.toLowerCase().replaceAll(" ", "-");
const notice = (text: string): Content => html`<p class="notice">${text}</p>`;

function tableBlock(table: ReportTable): Content {
  if (!table.folded) return tableToHtml(table);
  return html`<details><summary>${table.caption}</summary>${tableToHtml({ ...table, caption: undefined })}</details>`;
}

function sectionBlock({ title, notices = [], charts, tables }: Section): Content {
  return html`<section id="${anchorOf(title)}"><h2>${title}</h2>${notices.map(notice)}${charts && chartToHtml(...charts())}${tables.map(tableBlock)}</section>`;
}

/** A page's body. `laterTitles` are those of sections that the caller adds. */
export function documentToHtml({ note, notices, sections }: Document, laterTitles: readonly string[] = []): Content {
  const links = [...sections.map(({ title }) => title), ...laterTitles].map(
    (title) => html`<a href="#${anchorOf(title)}">${title}</a>`,
  );
  return [html`<nav>${links}</nav><p class="muted">${note}</p>`, notices.map(notice), sections.map(sectionBlock)];
}
