import { closeSync, openSync, readSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { type FileRecord, fileError, type Located, readAllRecords, readText, validate } from "../../../files/index.js";
import { isRecord, tryJson } from "../../../files/json.js";
import { DrygradeError } from "../../../rewards/errors.js";
import { readBurpXml } from "./burp.js";
import { parseXml } from "./markup.js";
import { nuclei } from "./nuclei.js";
import { readPlain } from "./plain.js";
import { isStrixLog, sarif } from "./sarif.js";
import { toRecord } from "./scanned.js";
import { readStrixMarkdown, STRIX_MARKDOWN, strix } from "./strix.js";
import { readZapXml, zap } from "./zap.js";

export const FORMAT_NAMES =
  "SARIF 2.1, nuclei's JSON, ZAP's XML or JSON, Burp's XML, Strix's, or a JSON list of findings";

const JSON_FORMATS = { sarif, nuclei, zap, strix };
const XML_FORMATS = { OWASPZAPReport: readZapXml, issues: readBurpXml };

export interface Report {
  format: keyof typeof JSON_FORMATS | "xml" | "strixMarkdown" | "strixSarif" | "plain" | "empty";
  records: FileRecord[];
}

/** Past Burp's declarations, which come before its first element. */
const HEAD_BYTES = 1 << 14;
const LARGEST_REPORT_MIB = 256;
/** A file with such a name is meant as data, so a fault in it is an error. Any other may be a log. */
const DATA_FILE = /\.(json|jsonl|ndjson|sarif)$/i;
/** Only these are empty after a scan that found nothing. Any other empty file is an export that failed. */
const LINES_FILE = /\.(jsonl|ndjson)$/i;
const SCANNER_MARK =
  /<(OWASPZAPReport|issues)[\s>]|[{,]\s*"(template-id|@generated|driver|poc_description)"\s*:|sarif-(schema-)?2/;

/** What a file reports, by its content. Undefined for a file that is no report. */
export async function readReport(path: string): Promise<Report | undefined> {
  const [head, { size }] = [readHead(path), statSync(path)];
  if (head === "" && size < HEAD_BYTES) return LINES_FILE.test(path) ? { format: "empty", records: [] } : undefined;
  const root =
    head.startsWith("<") && !/^<(!doctype )?html/i.test(head) && /<(OWASPZAPReport|issues)[\s>/]/.exec(head)?.[1];
  const isJson = DATA_FILE.test(path) || /^(\[\s*)?\{\s*"/.test(head);
  if (!root && !isJson && !STRIX_MARKDOWN.test(head)) return undefined;
  if (size > LARGEST_REPORT_MIB * 2 ** 20) {
    throw fileError(path, undefined, `larger than ${LARGEST_REPORT_MIB} MiB: export it without requests and responses`);
  }
  if (root) return readXml(path, root as keyof typeof XML_FORMATS);
  if (!isJson)
    return { format: "strixMarkdown", records: readStrixMarkdown((await readText(path)).trim()).map(toRecord) };
  const records = await readJson(path);
  return records && (readScannerJson(path, records) ?? plainReport(records, head.startsWith("[")));
}

function readHead(path: string): string {
  const [file, buffer] = [openSync(path, "r"), Buffer.alloc(HEAD_BYTES)];
  try {
    return buffer.toString("utf8", 0, readSync(file, buffer)).trim();
  } finally {
    closeSync(file);
  }
}

/** A guess from the file's first lines, which spares reading an agent's logs in full. */
export function seemsScanned(path: string): boolean {
  return /\.(sarif|json|jsonl|ndjson|xml)$/i.test(path) && SCANNER_MARK.test(readHead(path));
}

async function readXml(path: string, name: keyof typeof XML_FORMATS): Promise<Report> {
  const xml = await readFile(path, "utf8");
  const root = parseXml(xml).find((element) => element.name === name);
  if (!root || !(xml.includes(`</${name}>`) || (xml.trimEnd().endsWith("/>") && root.children.length === 0))) {
    throw fileError(path, undefined, `the report is cut short before </${name}>`);
  }
  return { format: "xml", records: XML_FORMATS[name](root).map(toRecord) };
}

async function readJson(path: string): Promise<Located[] | undefined> {
  try {
    return await readAllRecords(path);
  } catch (error) {
    // One document may be spread over lines in any way, and may be a list of something other than records.
    const whole = await readText(path).then(tryJson, () => undefined);
    if (whole !== undefined) return isRecord(whole) ? [{ line: 1, record: whole }] : undefined;
    if (DATA_FILE.test(path) || !(error instanceof DrygradeError)) throw error;
    return undefined;
  }
}

/** Undefined unless a scanner wrote these records. */
export function readScannerJson(path: string, records: readonly Located[]): Report | undefined {
  const first = records[0]?.record;
  const [name, format] = Object.entries(JSON_FORMATS).find(([, { recognises }]) => first && recognises(first)) ?? [];
  if (!format) return undefined;
  const found = records.flatMap(({ line, record }) => format.read((schema) => validate(path, line, record, schema)));
  const isStrix = format === sarif && isStrixLog(first);
  return { format: isStrix ? "strixSarif" : (name as Report["format"]), records: found.map(toRecord) };
}

function plainReport(located: readonly Located[], isList: boolean): Report | undefined {
  const records = readPlain(
    located.map(({ record }) => record),
    isList,
  );
  return records && { format: records.length > 0 ? "plain" : "empty", records };
}
