import { z } from "zod";
import {
  compileTruth,
  deriveLabels,
  PaddedLabelsError,
  type Truth,
  truthSchema,
  unpadLabels,
} from "../rewards/index.js";
import { resolveSource } from "./cache.js";
import { fileError, type Located, validate } from "./files/index.js";
import { digitsOf } from "./files/long-integer.js";
import { atLine } from "./files/records.js";
import { adaptLocated, type ChatMessage, type Columns, readDataset, watchColumns } from "./layouts/index.js";
import { packagePath } from "./package-path.js";
import { type Placed, type RepeatedIds, resolveRepeatedIds } from "./repeated-ids.js";

export { REPEATED_IDS, type RepeatedIds } from "./repeated-ids.js";

/** The dataset that ships in the package. */
export const STARTER = {
  rows: packagePath("dataset/starter/rows.jsonl"),
  toolDocs: packagePath("dataset/starter/tool-docs.jsonl"),
  taxonomy: packagePath("dataset/starter/taxonomy.jsonl"),
} as const;

export interface Row extends Truth {
  custom_id: string;
  /** Empty where the file has none: scoring needs no query, and building a prompt refuses such a row. */
  query: string;
  tool_name: string;
  /** The chat so far, where that is the row's prompt. It never ends with the assistant. */
  messages?: ChatMessage[];
  [field: string]: unknown;
}

/** The flags of every command that loads a dataset. */
export interface DatasetFlags {
  repeatedIds?: RepeatedIds | undefined;
  column?: Columns | undefined;
}

export interface LoadOptions extends DatasetFlags {
  /** Told whenever rows are left out, renamed or unpadded. By default the message goes to stderr. */
  onNotice?: ((message: string) => void) | undefined;
}

export const idSchema = z
  .union([z.string().trim(), z.int().transform(String)], "must be text or a whole number")
  .nullish();

/** A row as a file holds it. Fields that are not named here are kept. */
export const rowSchema = z.looseObject({ custom_id: idSchema, query: z.string().nullish(), ...truthSchema.shape });

/** The id of a file's `position`th row, from 1. Each file counts alone, so an id never depends on the other files. */
export function rowId({ custom_id, id }: { custom_id?: unknown; id?: unknown }, position: number): string {
  const asId = (value: unknown): string =>
    typeof value === "string" || Number.isSafeInteger(value) ? String(value).trim() : (digitsOf(value) ?? "");
  return asId(custom_id) || asId(id) || `row-${position}`;
}

/** Loads files, or names such as `kalibench:test`, in order. A bad row or a repeated id stops with its file and line. */
export async function loadRows(sources: readonly string[], options: LoadOptions = {}): Promise<Row[]> {
  const { repeatedIds = "error", onNotice = console.error } = options;
  const files: Placed<Row>[][] = [];
  const watcher = watchColumns(options.column);
  for (const source of sources)
    files.push(await loadFile(resolveSource(source), options.column, watcher.see, onNotice));
  watcher.refuseUnseen();
  return resolveRepeatedIds(files.flat(), repeatedIds, onNotice);
}

/** Padding makes a file grow with the square of its rows, so the first few are tried before the rest is read. */
const EARLY_ROWS = 50;

async function loadFile(
  path: string,
  columns: Columns | undefined,
  onBatch: (batch: Located[]) => void,
  onNotice: (message: string) => void,
): Promise<Placed<Row>[]> {
  const records: Located<z.output<typeof rowSchema>>[] = [];
  for await (const batch of readDataset(path, columns)) {
    onBatch(batch);
    for (const given of batch) {
      const { line, record } = adaptLocated(path, given, columns);
      const located = { line, record: validate(path, line, record, rowSchema) };
      if (records.push(located) === EARLY_ROWS) toRows(path, records, 1, () => {});
    }
  }
  if (records.length === 0) throw fileError(path, undefined, "holds no rows");
  return toRows(path, records, 1, (dropped) => onNotice(paddingNotice(path, dropped)));
}

export const paddingNotice = (path: string, dropped: number): string =>
  `${path}: removed ${dropped} null labels with which Arrow had padded optional_args.`;

/** Completes and unpads a file's records, or a stretch of them that starts with its `firstPosition`th. */
export function toRows(
  path: string,
  records: readonly Located<z.output<typeof rowSchema>>[],
  firstPosition: number,
  onPadding: (dropped: number) => void,
): Placed<Row>[] {
  const lineOf = (index: number): number => (records[index] as Located).line;
  const rows = records.map(({ line, record }, index) => atLine(path, line, () => toRow(record, firstPosition + index)));
  try {
    const { truths, dropped } = unpadLabels(rows);
    if (dropped > 0) onPadding(dropped);
    return truths.map((row, index) => ({ path, line: lineOf(index), row }));
  } catch (error) {
    throw error instanceof PaddedLabelsError ? fileError(path, lineOf(error.index), error.message) : error;
  }
}

function toRow(record: z.output<typeof rowSchema>, position: number): Row {
  // An unusable truth must stop start-up, and not the training step that first asks for it.
  compileTruth(record);
  return {
    ...record,
    custom_id: rowId(record, position),
    query: record.query ?? "",
    tool_name: record.tool_name?.trim() || toolOf(record.ground_truth_command),
  };
}

/** A first word that is plainly the tool. Parsing every command of a large file would double the server's start-up. */
const PLAIN_TOOL = /^(?!(?:sudo|time|if|for|while|until|case|select|function|coproc) )\w[\w.-]*(?=$| [\w/.-])/;

function toolOf(command: string): string {
  return PLAIN_TOOL.exec(command)?.[0] ?? deriveLabels(command).tool_name;
}
