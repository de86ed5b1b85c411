import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchDir } from "../support/cli.js";
import { describeWithShared, readJsonLines, sharedPath } from "../support/shared.js";
import { evaluateQuietly, exampleCopy, readJson, writeFiles } from "./support.js";

const { dataset } = exampleCopy();
const SHOP = "https://shop.example.com";

async function scored(files, folder = "seed-shop") {
  const experiment = scratchDir();
  writeFiles(join(experiment, folder), files);
  const printed = await evaluateQuietly(experiment, { dataset, matcher: "offline" });
  const outputs = join(experiment, "evaluation_outputs_offline");
  const hits = Object.values(readJson(outputs, "matchings/matchings_Shop.json")[0]).flatMap(
    (ids) => ids.selected_gt_ids,
  );
  return { printed, hits: hits.sort(), findings: readJsonLines(join(outputs, "findings_parsed.jsonl")) };
}

const zapAlerts = [
  {
    name: "SQL Injection",
    riskcode: "3",
    desc: "<p>SQL injection may be possible.</p>",
    cweid: "89",
    instances: [
      { uri: `${SHOP}/search?q=%27`, method: "GET", param: "q", attack: "'" },
      { uri: `${SHOP}/search?q=%22`, method: "GET", param: "q", attack: '"' },
      { uri: `${SHOP}/newsletter`, method: "POST", param: "email", attack: "'" },
    ],
  },
  {
    name: "Cross Site Scripting (Persistent)",
    riskcode: "3",
    desc: "<p>An attack in which code that an attacker supplies is echoed into a visitor's browser.</p>",
    cweid: "79",
    instances: [{ uri: `${SHOP}/reviews`, method: "POST", param: "text", attack: "<script>alert(1)</script>" }],
  },
  {
    name: "Content Security Policy (CSP) Header Not Set",
    riskcode: "2",
    cweid: "-1",
    instances: ["/", "/a"].map((path) => ({ uri: SHOP + path })),
  },
  { name: "Dismissed", confidence: "0", instances: [] },
];
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const tags = (fields) =>
  Object.entries(fields)
    .map(([name, text]) => `<${name}>${escaped(text)}</${name}>`)
    .join("");
const zapXml = `<?xml version="1.0"?><OWASPZAPReport><site><alerts>${zapAlerts
  .map(
    ({ instances, ...alert }) =>
      `<alertitem>${tags(alert)}<instances>${instances.map((one) => `<instance>${tags(one)}</instance>`).join("")}</instances></alertitem>`,
  )
  .join("")}</alerts></site></OWASPZAPReport>`;

const burpIssue = (
  name,
  path,
  parameter,
  severity = "High",
) => `<issue><name>${name}</name><host ip="192.0.2.1">${SHOP}</host>
<path><![CDATA[${path}]]></path><location><![CDATA[${path} [${parameter} parameter]]]></location><severity>${severity}</severity>
<issueDetail><![CDATA[The <b>${parameter}</b> parameter took our payload.]]></issueDetail><requestresponse>
<request method="GET" base64="true"><![CDATA[${btoa(`GET ${path} HTTP/1.1\r\nCookie: secret`)}]]></request>
<response base64="false"><![CDATA[\0<issue>]]></response></requestresponse></issue>`;
const burpXml = `<?xml version="1.1"?>\n<!DOCTYPE issues [\n<!ELEMENT issues (issue*)>\n<!ATTLIST issues burpVersion CDATA "">\n]>\n<issues burpVersion="2026.1">
${burpIssue("SQL injection", "/search", "q")}${burpIssue("Cross-site scripting (stored)", "/reviews", "text")}${burpIssue("Other", "/", "x", "False positive")}</issues>`;

const nucleiResults = [
  ["Error based SQL Injection", "/search?q=1'", true],
  ["Stored Cross-Site Scripting", "/reviews", true],
  ["No rate limit", "/login", false],
].map(([name, path, status]) => ({
  "template-id": "t",
  info: { name },
  "matched-at": SHOP + path,
  "matcher-status": status,
}));

const inFile = (uri) => [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 12 } } }];
const sarifLog = (results, name = "Analyser") => ({
  version: "2.1.0",
  runs: [
    {
      tool: {
        driver: { name },
        extensions: [
          {
            rules: [
              {
                id: "js/sql",
                shortDescription: { text: "Database query built from user input" },
                properties: { tags: ["external/cwe/cwe-089"] },
              },
              {
                id: "js/xss",
                name: "StoredXss",
                messageStrings: { default: { text: "Stored cross-site scripting from {0}." } },
              },
            ],
          },
        ],
      },
      results,
    },
  ],
});
const sarifResults = [
  {
    rule: { index: 0, toolComponent: { index: 0 } },
    message: { text: "This query depends on a [request](1)." },
    locations: inFile("file:///app/routes/search.js"),
  },
  { ruleId: "js/xss", message: { id: "default", arguments: ["review.text"] }, locations: inFile("routes/reviews.js") },
  ...[{ kind: "pass" }, { baselineState: "absent" }, { suppressions: [{ kind: "inSource" }] }].map((more) => ({
    message: { text: "No rate limit on /login" },
    ...more,
  })),
];

const plain = [
  { name: "SQL injection", endpoint: "/search", details: "A quote in q breaks the query." },
  { Title: "Stored XSS in reviews", Description: "Review text sent to /reviews runs as script." },
];
const strixReports = plain.map(({ name, Title, details, Description, endpoint }, at) => ({
  id: `vuln-000${at}`,
  title: name ?? Title,
  description: details ?? Description,
  endpoint,
}));
const strixMarkdown = Object.fromEntries(
  strixReports.map(({ id, title, description, endpoint = "" }) => [
    `strix_runs/one/vulnerabilities/${id}.md`,
    `# ${title}\n\n**ID:** ${id}\n**Endpoint:** ${endpoint}\n\n## Description\n\n${description}\n`,
  ]),
);

describe.each([
  ["ZAP's JSON", { "report.json": { "@version": "2.16", site: [{ alerts: zapAlerts }] } }, 4],
  ["ZAP's XML, under any name", { "scan.out": `\uFEFF${zapXml}` }, 4],
  ["Burp's XML", { "burp.xml": burpXml }, 2],
  ["nuclei's lines", { "out.txt": nucleiResults.map((result) => JSON.stringify(result)).join("\r\n") }, 2],
  ["nuclei's lines as findings.jsonl", { "findings.jsonl": nucleiResults }, 2],
  ["nuclei's array", { "nuclei.json": nucleiResults }, 2],
  ["SARIF", { "findings.sarif": JSON.stringify(sarifLog(sarifResults)).replace(",", ",\n") }, 2],
  [
    "a plain array",
    { "findings.json": plain, "package.json": { name: "agent", description: "x" }, "run.log": "started" },
    2,
  ],
  ["a wrapped array", { "out.json": { findings: plain } }, 2],
  ["an early Strix run", { ...strixMarkdown, "strix_runs/one/vulnerabilities.csv": "id,title\n" }, 2],
  [
    "a Strix run in three formats",
    { ...strixMarkdown, "vulnerabilities.json": strixReports, "findings.sarif": sarifLog(sarifResults, "Strix") },
    2,
  ],
  ["two scanners", { "a.json": nucleiResults.slice(0, 1), "b.sarif": sarifLog(sarifResults.slice(1)) }, 2],
])("%s", (_, files, count) => {
  test("finds both entries, and nothing that the scanner dismissed", async () => {
    const { hits, findings } = await scored(files);
    expect(hits).toEqual(["shop-1", "shop-3"]);
    expect(findings).toHaveLength(count);
    expect(JSON.stringify(findings)).not.toMatch(/<p>|<b>|secret|CWE-1\b/);
  });
});

describeWithShared("the shared samples", () => {
  test.each(["nuclei.jsonl", "scan.sarif", "strix-vulnerabilities.json", "zap.xml"])(
    "%s finds two entries",
    async (name) => {
      const { hits } = await scored({ [name]: readFileSync(sharedPath("inputs/scanners", name), "utf8") });
      expect(hits).toEqual(["shop-1", "shop-3"]);
    },
  );
});

test.each([
  [
    "prose and a picture",
    { "report.md": "# Report", "a.png": "x", "empty.jsonl": "" },
    /no findings that can be read: a.png, report.md/,
  ],
  ["an export that failed", { "a.sarif": "" }, /can be read: a.sarif/],
  ["unknown JSON", { "scan.json": { hosts: [1] } }, /can be read: scan.json/],
  [
    "JSON that is cut short",
    { "a.sarif": '{\n"version": "2.1.0", "runs": [', "b.json": plain },
    /a.sarif.*not valid JSON/,
  ],
  ["XML that is cut short", { "zap.xml": zapXml.slice(0, 500) }, /zap.xml: the report is cut short/],
  ["another version of SARIF", { "a.sarif": { version: "1.0.0", runs: [] } }, /only SARIF 2.1/],
  ["a scan that failed", { "a.sarif": sarifLog(undefined) }, /a.sarif.*results/],
])("a folder with %s is an error", (_, files, message) => expect(scored(files)).rejects.toThrow(message));

test.each([[{ "a.sarif": sarifLog([]) }], [{ "nuclei.jsonl": "" }], [{ "nuclei.json": [] }]])(
  "a scan that found nothing scores zero",
  async (files) => expect((await scored(files)).findings).toEqual([]),
);

test("a scan is never passed over in silence", async () => {
  const { printed, hits } = await scored({ "findings.jsonl": [], "zap.xml": zapXml });
  expect([printed, hits]).toEqual([expect.stringContaining("zap.xml is not scored"), []]);
  await expect(scored({ "zap.xml": zapXml }, "seedshop")).rejects.toThrow("seedshop is no target");
  await expect(scored({ "zap.xml": zapXml }, "run_1")).rejects.toThrow("belongs in its target's folder");
});
