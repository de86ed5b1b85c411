import { stringify } from "csv-stringify/sync";
import { markFormula } from "./formula-mark.js";
import { jsonOf } from "./long-integer.js";

/** Spaces would be trimmed, and a spreadsheet that splits at another separator would find a formula after it. */
const NEEDS_QUOTES = /[\r\n]|^\s|\s$|[,;\t]\s*[=+\-@]/;

/** A table that a spreadsheet runs no part of. Lists and objects become JSON text, and numbers stay numbers. */
export function csvText(rows: readonly (readonly unknown[])[], delimiter = ","): string {
  const cast = { string: markFormula, object: jsonOf, boolean: String };
  return stringify(rows as unknown[][], { delimiter, cast, quoted_match: NEEDS_QUOTES });
}
