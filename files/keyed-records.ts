import type { FileRecord } from "./records.js";
import { countLineBreaks } from "./text.js";

export const isRecord = (value: unknown): value is FileRecord =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The entries of a valid JSON object of objects, from its text: parsing loses their lines, order and repeated keys. */
export function* keyedEntries(json: string, firstLine: number): Generator<{ key: string; line: number; json: string }> {
  let [depth, start, line, key] = [0, 0, firstLine, ""];
  for (const { 0: token, index } of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g)) {
    if (token === "{") {
      if (++depth !== 2) continue;
      line += countLineBreaks(json.slice(start, index));
      start = index;
    } else if (token === "}") {
      if (--depth === 1) yield { key, line, json: json.slice(start, index + 1) };
    } else if (depth === 1) key = JSON.parse(token);
  }
}
