import type { FileRecord } from "./records.js";

/** Columns of the files that this project reads. They tell a table's header from a title above it. */
export const COMMON_COLUMNS: readonly string[] = [
  "custom_id",
  "id",
  "query",
  "tool_name",
  "ground_truth_command",
  "optional_args",
  "positional_args",
  "alternatives",
  "model_reply",
  "subtool",
  "usage_code",
  "tool",
  "dimensions",
  "title",
  "name",
  "description",
];

/** Columns that hold a list or an object, which a table has as text. */
export const STRUCTURED_COLUMNS: ReadonlySet<unknown> = new Set([
  "optional_args",
  "positional_args",
  "alternatives",
  "slots",
  "messages",
]);

export const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** Maps `Ground Truth Command` or `groundTruthCommand` to the expected spelling, and any other name to lower case. */
export function columnNamer(expected: readonly string[]): (name: string) => string {
  const spellings = new Map(expected.map((name) => [fold(name), name]));
  return (name) => spellings.get(fold(name)) ?? name.trim().toLowerCase().replace(/\s+/g, "_");
}

/** Gives a record's fields their expected spelling, so that `Optional_Args` is not passed over as some other field. */
export function fieldRespeller(expected: readonly string[]): (record: FileRecord) => FileRecord {
  const spellings = new Map(expected.map((name) => [fold(name), name]));
  const misspelt = new Map<string, string | undefined>(expected.map((name) => [name, undefined]));
  const correctionOf = (key: string): string | undefined => {
    if (!misspelt.has(key)) misspelt.set(key, spellings.get(fold(key)));
    return misspelt.get(key);
  };
  return (record) => {
    if (!Object.keys(record).some(correctionOf)) return record;
    const respelt = Object.entries(record).map(([key, value]) => {
      const name = correctionOf(key);
      return [name && !Object.hasOwn(record, name) ? name : key, value];
    });
    return Object.fromEntries(respelt);
  };
}
