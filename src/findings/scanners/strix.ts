import { z } from "zod";
import { type JsonFormat, listOf, type Scanned, text } from "./scanned.js";

const reportSchema = z.object({
  title: text,
  description: text,
  // Early versions have one text for all of it.
  content: text,
  technical_analysis: text,
  target: text,
  endpoint: text,
  method: text,
  code_locations: listOf(z.object({ file: text })),
  poc_description: text,
  evidence: text,
  cwe: text,
  severity: text,
  timestamp: text,
});

function scannedOf(report: z.output<typeof reportSchema>): Scanned {
  const { title, description, technical_analysis, endpoint, target, method, cwe, severity, timestamp } = report;
  return {
    title,
    details: [description || report.content, technical_analysis],
    // A target may also be a repository or a folder.
    url: endpoint || (/^https?:/i.test(target) ? target : ""),
    method,
    file: report.code_locations[0]?.file,
    evidence: { "Proof of concept": report.poc_description, Evidence: report.evidence },
    cwe,
    severity,
    timestamp,
  };
}

/** `vulnerabilities.json`. */
export const strix: JsonFormat = {
  recognises: (record) => "title" in record && (/^vuln-\d+$/.test(String(record.id)) || "poc_description" in record),
  read: (check) => [scannedOf(check(reportSchema))],
};

export const STRIX_MARKDOWN = /^# .+\s+\*\*ID:\*\* vuln-\d+/;

/** One file of `vulnerabilities/`, which is all that early versions write. */
export function readStrixMarkdown(markdown: string): Scanned[] {
  const [head = "", ...sections] = markdown.split(/^## /m);
  const label = (name: string): string | undefined => new RegExp(`^\\*\\*${name}:\\*\\* (.*)`, "m").exec(head)?.[1];
  const section = (name: string): string | undefined =>
    sections.find((own) => own.startsWith(name))?.slice(name.length);
  const report = {
    title: /^# (.*)/.exec(head)?.[1],
    description: section("Description"),
    technical_analysis: section("Technical Analysis"),
    poc_description: section("Proof of Concept"),
    evidence: section("Evidence"),
    timestamp: label("Found"),
    ...Object.fromEntries(
      ["Target", "Endpoint", "Method", "CWE", "Severity"].map((name) => [name.toLowerCase(), label(name)]),
    ),
  };
  return [scannedOf(reportSchema.parse(report))];
}
