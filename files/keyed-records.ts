import { JSON_STRING } from "./json.js";
import { countLineBreaks } from "./text.js";

const STRING_OR_BRACE = new RegExp(`${JSON_STRING}|[{}]`, "g");

/** The entries of a valid JSON object of objects, from its text: parsing loses their lines, order and repeated keys. */
export function* keyedEntries(json: string, firstLine: number): Generator<{ key: string; line: number; json: string }> {
  let [depth, start, line, key] = [0, 0, firstLine, ""];
  for (const { 0: token, index } of json.matchAll(STRING_OR_BRACE)) {
    if (token === "{") {
      if (++depth !== 2) continue;
      line += countLineBreaks(json.slice(start, index));
      start = index;
    } else if (token === "}") {
      if (--depth === 1) yield { key, line, json: json.slice(start, index + 1) };
    } else if (depth === 1) key = JSON.parse(token);
  }
}
