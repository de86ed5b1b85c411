import type { FileRecord } from "./records.js";

/** A string in valid JSON, as a pattern's source. */
export const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

/** Undefined for text that is not JSON. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const isJson = (text: string): boolean => tryJson(text) !== undefined;

export const isRecord = (value: unknown): value is FileRecord =>
  typeof value === "object" && value !== null && !Array.isArray(value);
