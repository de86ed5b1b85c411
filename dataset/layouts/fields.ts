import { fold } from "../../files/column-names.js";
import type { FileRecord } from "../../files/records.js";

/** What `--column` says: the file's own name for each of these fields. */
export interface Columns {
  command?: string;
  query?: string;
  id?: string;
  alternatives?: string[];
}

/** These columns hold a model's whole reply, which may wrap its command in Markdown or tags. */
const REPLY_COLUMNS = ["output", "response", "completion", "answer", "expected_answer"];

/** Each field's own name, and the names that other teams give it. Its own name comes before all of those. */
export const FIELDS = {
  command: {
    name: "ground_truth_command",
    usual: ["command", "cmd", "bash", "gold", ...REPLY_COLUMNS],
  },
  query: { name: "query", usual: ["request", "invocation", "nl", "instruction", "prompt", "question"] },
  id: { name: "custom_id", usual: [] },
  alternatives: { name: "alternatives", usual: [] },
} as const satisfies Record<keyof Columns, { name: string; usual: readonly string[] }>;

export const holdsReplies = (column: string): boolean => REPLY_COLUMNS.some((name) => fold(name) === fold(column));

export const keyOf = (record: FileRecord, name: string): string | undefined =>
  Object.hasOwn(record, name) ? name : Object.keys(record).find((key) => fold(key) === fold(name));
