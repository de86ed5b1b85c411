import type { AliasesFile } from "../../rewards/index.js";

export const RECORD_FORMAT = { format: "drygrade-record", version: 1 } as const;

/** When the file was begun, by which server, and its number there. So names sort by age. */
export const RECORD_FILE = /^record-\d{8}T\d{6}Z-[0-9a-f]{8}-\d+\.jsonl$/;

export function recordFileName(begun: Date, writer: string, number: number): string {
  return `record-${begun.toISOString().replace(/[-:]|\.\d+/g, "")}-${writer}-${String(number).padStart(5, "0")}.jsonl`;
}

/** A file's first line. With the aliases, a reader can find an answer's reasons again. */
export interface RecordHeader {
  format: string;
  version: number;
  rules_version: number;
  aliases?: AliasesFile | undefined;
}
