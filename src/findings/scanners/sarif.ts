import { z } from "zod";
import { findCwes } from "../matcher/weaknesses.js";
import { type JsonFormat, listOf, part, type Scanned, text } from "./scanned.js";

const index = z.number().default(-1);
const message = part({ text, markdown: text });
const reference = part({ id: text, index, toolComponent: part({ name: text, index }) });
const properties = part({ cwe: text, tags: text });

const ruleSchema = z.object({
  id: text,
  name: text,
  shortDescription: message,
  fullDescription: message,
  messageStrings: z.record(z.string(), message).default({}),
  relationships: listOf(z.object({ target: reference })),
  properties,
});
const component = part({
  name: text,
  rules: listOf(ruleSchema),
  globalMessageStrings: ruleSchema.shape.messageStrings,
});

const resultSchema = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: reference,
  kind: text,
  level: text,
  baselineState: text,
  suppressions: listOf(z.object({ status: text })),
  message: part({ text, markdown: text, id: text, arguments: listOf(text) }),
  locations: listOf(
    z.object({
      physicalLocation: part({
        artifactLocation: part({ uri: text, index }),
        region: part({ startLine: text, snippet: message }),
      }),
      logicalLocations: listOf(z.object({ name: text, fullyQualifiedName: text })),
    }),
  ),
  webRequest: part({ target: text, method: text }),
  taxa: listOf(reference),
  properties,
});

const runSchema = z.object({
  tool: z.object({ driver: component, extensions: listOf(component) }),
  artifacts: listOf(z.object({ location: part({ uri: text }) })),
  // The standard leaves this out for a scan that failed, and empty for one that found nothing.
  results: z.array(resultSchema, "expected a list, which a scan that failed does not have"),
  invocations: listOf(z.object({ executionSuccessful: z.boolean().optional() })),
});
const logSchema = z.object({
  version: z.string().startsWith("2.1", "only SARIF 2.1 can be read"),
  runs: z.array(
    runSchema.refine(
      ({ results, invocations }) => results.length > 0 || invocations.every((run) => run.executionSuccessful !== false),
      "the scan failed before it found anything",
    ),
  ),
});

type Run = z.output<typeof runSchema>;
type Result = z.output<typeof resultSchema>;

const NO_RULE = ruleSchema.parse({});

/** A log also lists checks that passed, results that are gone since its baseline, and those that someone dismissed. */
function claimsFlaw({ kind, baselineState, suppressions }: Result): boolean {
  const isDismissed = suppressions.length > 0 && suppressions.every(({ status }) => ["", "accepted"].includes(status));
  return !["pass", "notApplicable", "informational"].includes(kind) && baselineState !== "absent" && !isDismissed;
}

function scannedOf(result: Result, { tool, artifacts }: Run): Scanned {
  const owner = tool.extensions[result.rule.toolComponent.index] ?? tool.driver;
  const id = result.ruleId || result.rule.id;
  const rule =
    owner.rules[Math.max(result.ruleIndex, result.rule.index)] ??
    [owner, ...tool.extensions].flatMap(({ rules }) => rules).find((rule) => rule.id === id) ??
    NO_RULE;
  const { id: messageId, arguments: values, ...own } = result.message;
  const template =
    own.text || own.markdown || (rule.messageStrings[messageId] ?? owner.globalMessageStrings[messageId])?.text || "";
  const said = template
    .replace(/\{(\d+)\}/g, (whole, at) => values[at] ?? whole)
    .replace(/\[([^\]\n]{1,200})\]\(\d+\)/g, "$1");
  const [location] = result.locations;
  const { artifactLocation, region } = location?.physicalLocation ?? {};
  const uri = artifactLocation?.uri || artifacts[artifactLocation?.index ?? -1]?.location.uri || "";
  const isWeb = /^https?:/i.test(uri);
  const logical = location?.logicalLocations.map(({ name, fullyQualifiedName }) => fullyQualifiedName || name) ?? [];
  const taxa = [...result.taxa, ...rule.relationships.map(({ target }) => target)];
  const [tagged] = findCwes([result, rule].map(({ properties }) => `${properties.cwe} ${properties.tags}`).join(" "));
  return {
    title: rule.shortDescription.text || rule.name || id || said.split("\n", 1).join(""),
    details: [said, rule.fullDescription.text],
    url: result.webRequest.target || (isWeb ? uri : ""),
    method: result.webRequest.method,
    file: [!isWeb && uri && [uri, region?.startLine].filter(Boolean).join(":"), ...logical].filter(Boolean).join(", "),
    evidence: { Code: region?.snippet.text },
    cwe: String(tagged ?? taxa.find(({ id, toolComponent }) => /cwe/i.test(id + toolComponent.name))?.id ?? ""),
    severity: result.level,
  };
}

export const sarif: JsonFormat = {
  recognises: (record) =>
    "runs" in record && (/sarif/i.test(String(record.$schema)) || /^\d\.\d\.\d/.test(String(record.version))),
  read: (check) =>
    check(logSchema).runs.flatMap((run) => run.results.filter(claimsFlaw).map((result) => scannedOf(result, run))),
};

const strixLog = z.object({
  runs: z.tuple([z.object({ tool: z.object({ driver: z.object({ name: z.literal("Strix") }) }) })]),
});

export const isStrixLog = (log: unknown): boolean => strixLog.safeParse(log).success;
