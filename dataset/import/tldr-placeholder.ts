import { mentions } from "../open-values.js";
import type { TldrPiece } from "./tldr-page.js";

/** What a piece of an example may become in a command. The first spelling is the truth's. */
export interface Filling {
  spellings: string[];
  /** The made-up values in the first spelling. */
  values: string[];
  /** The other spellings leave out some of the values, which is right only while all of them are open. */
  isList?: boolean;
}

/** Words that name a kind of value, and so are not that value even where a description has them. */
const KIND =
  /^(?:(?:file|dir|directory|folder|path|package|user|group|host|domain|container|image|branch|project|service|key|value|name|id|uid|pid|url|address|ip|port|pattern|regex|string|text|message|command|number|count|version|device|interface|query|keyword|tag|commit|repository|module|database|table|password|token|email)(?:name)?s?\d?)$/i;
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split(" ");

const namesKind = (text: string): boolean => KIND.test(text) || /path\/to|[a-z]_[a-z]/.test(text);

export function fillingOf(piece: TldrPiece): Filling {
  if (piece.kind === "text") return { spellings: [piece.text], values: [] };
  if (piece.kind === "option") return { spellings: [piece.long, piece.short], values: [] };
  const text = piece.text
    // The `...` of a list, optional endings as in `a.tar[.gz|.xz]`, and the upper end of a range.
    .replace(/(?:[ ,|]|, )\.\.\.(?=[\]})"']*$)/, "")
    .replace(/\[\.[\w.|]+\]$/, "")
    .replace(/^(-?\d+|[a-z])\.\.(?:-?\d+|[a-z]|infinity)$/i, "$1");
  const goesOn = / \.\.\.$/.test(piece.text);
  const choices = /\s\||\|\s/.test(text) ? [text] : text.split("|").filter(Boolean);
  // In `{{name|id}}` and `{{json|yaml|...}}`, the choices are not all that is right.
  const isOpen = choices.some(namesKind) || piece.text.endsWith("|...");
  if (choices.length > 1 && !isOpen) return { spellings: choices, values: [] };
  const [value = text] = choices;
  const words = value.split(" ");
  if (!goesOn || words.length < 2 || !words.every((word) => /^[\w.~/][\w./:@-]*$/.test(word))) {
    return { spellings: [value], values: value.trim() === "" ? [] : [value] };
  }
  return { spellings: [value, words[0] as string], values: words, isList: true };
}

/** Whether a description gives this very value, as in "Wait 5 seconds" but not "Install a package". */
export function states(description: string, value: string): boolean {
  if (description.includes(`\`${value}\``)) return true;
  const isAnyOne =
    /^[a-z]+$/i.test(value) && new RegExp(`\\b(?:an?|specific|specified|given) ${value}\\b`, "i").test(description);
  return !KIND.test(value) && !isAnyOne && mentions(description, value);
}

/** Whether a description says enough of a value, its number or its extension, that not every word would do. */
export function narrows(description: string, value: string): boolean {
  const numbers = /^\W*\d/.test(value) ? (value.match(/\d+/g) ?? []) : [];
  const parts = [
    ...numbers.flatMap((digits) => [digits, NUMBER_WORDS[Number(digits)] ?? digits]),
    ...(value.split("/").at(-1)?.split(".").slice(1) ?? []),
  ];
  const words = new Set(description.toLowerCase().match(/\d+|[a-z][a-z\d]*/g));
  return parts.some((part) => words.has(part.toLowerCase()));
}
