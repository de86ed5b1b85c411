import { tryJson } from "../rewards/json.js";

export { isRecord, tryJson } from "../rewards/json.js";

/** A string in valid JSON, as a pattern's source. */
export const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

export const isJson = (text: string): boolean => tryJson(text) !== undefined;
