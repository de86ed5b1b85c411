import { z } from "zod";
import { type FileRecord, type Located, validate } from "../../../dataset/files/index.js";
import { adaptLocated } from "../../../dataset/layouts/index.js";
import { rowSchema } from "../../../dataset/rows.js";

type LabelRecord = z.output<typeof rowSchema>;

const compiledSchema = z.compile(rowSchema);

const USUAL_FIELDS = ["custom_id", "query", "tool_name", "ground_truth_command", "optional_args", "positional_args"];
const RARER_FIELDS = Object.keys(rowSchema.shape).filter((field) => !USUAL_FIELDS.includes(field));

const isText = (value: unknown): value is string => typeof value === "string";
const isTrimmed = (value: unknown): boolean => isText(value) && value !== "" && value.trim() === value;
const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

function isOptionLabels(labels: unknown): boolean {
  if (typeof labels !== "object" || labels === null || Array.isArray(labels)) return false;
  for (const key in labels) {
    const value = (labels as FileRecord)[key];
    if (key === "__proto__" || !(value === null || isText(value) || isTextList(value))) return false;
  }
  return true;
}

function fromJsonText(value: unknown): unknown {
  try {
    return isText(value) ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

/** What the schema would give for a record of the usual form, without its slow copy of the labels. Else undefined. */
export function readUsualRecord(record: FileRecord): LabelRecord | undefined {
  const { custom_id, query, tool_name, ground_truth_command } = record;
  if (!isTrimmed(custom_id) || !isText(query) || !isTrimmed(tool_name) || !isTrimmed(ground_truth_command)) return;
  const optional_args = fromJsonText(record.optional_args);
  const positional_args = fromJsonText(record.positional_args);
  if (!isOptionLabels(optional_args) || !isTextList(positional_args)) return;
  if (RARER_FIELDS.some((field) => record[field] !== undefined)) return;
  return { ...record, optional_args, positional_args } as LabelRecord;
}

/** Parses a record of the labels, or throws with its file, line and cause. */
export function readLabelRecord(path: string, given: Located): Located<LabelRecord> {
  const { line, record } = adaptLocated(path, given);
  return { line, record: readUsualRecord(record) ?? validate(path, line, record, compiledSchema) };
}
