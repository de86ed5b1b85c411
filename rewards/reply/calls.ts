import { type Fields, fieldsOf, jsonEnd, parseJson } from "./json.js";

/** A call that cannot be read has no arguments. */
export interface Call {
  name: string;
  arguments: Fields | undefined;
}

/** Far above a real episode. Further calls are not read, and count as one that is stray. */
export const MOST_CALLS = 256;

/** How chat templates write a call. One that has no `close` ends with its JSON. */
const SYNTAXES: readonly { open: RegExp; close?: RegExp }[] = [
  { open: /<tool_call>(?=\s*[\w{<]|\s*$)/, close: /<\/tool_call>/g }, // Qwen, GLM, Nemotron
  { open: /<function(?:=| name=")/, close: /<\/function>/g }, // Qwen3-Coder, Llama, MiniCPM
  { open: /<(?:\w{1,16}:|｜DSML｜ ?)?invoke name="/, close: /<\/(?:\w{1,16}:|｜DSML｜ ?)?invoke>/g }, // MiniMax, DeepSeek, Muse
  { open: /<\|tool_call>call:/, close: /<tool_call\|>/g }, // Gemma
  { open: /<[|｜]tool[_▁]call[_▁]begin[|｜]>/, close: /<[|｜]tool[_▁]call[_▁]end[|｜]>/g }, // Kimi, DeepSeek
  { open: /(?:<\|channel\|>\w{1,16})? ?to=functions\./ }, // gpt-oss
  { open: /\[TOOL_CALLS\]|<\|content_invoke_tool_json\|>/ }, // Mistral, Inkling
  { open: /^\s*(?:<\|python_tag\|>)?(?=\{\s*"name"\s*:\s*"[\w.-]+"\s*,\s*"(?:parameters|arguments)")/ }, // Llama
];

const OPENING = new RegExp(SYNTAXES.map(({ open }) => `(${open.source})`).join("|"), "g");
const NAME = /^(?:<function=|function<｜tool▁sep｜>|functions\.)?([\w.-]+)/;
/** Arguments that are not JSON. A value may run to the end, which keeps the search linear. */
const PAIRS = [
  /<[^<>]{0,20}param(?:eter)?(?:=| name=")(\w{1,64})[^<>]{0,40}>([\s\S]*?)(?:<\/[^<>]{0,20}param(?:eter)?>|$)/g,
  /<arg_key>(\w{1,64})<\/arg_key>\s*<arg_value>([\s\S]*?)(?:<\/arg_value>|$)/g,
  /[{,](\w{1,64}):<\|"\|>([\s\S]*?)(?:<\|"\|>|$)/g,
];
const JSON_START = /\{|\[\s*\{/g;

export const UNREADABLE: Call = { name: "", arguments: undefined };

/** From an object as the chat APIs and most templates have it. */
export function toCall(value: unknown): Call {
  const outer = fieldsOf(value);
  const { name, arguments: given, parameters, args, input } = fieldsOf(outer?.function) ?? outer ?? {};
  if (typeof name !== "string") return UNREADABLE;
  const values = given ?? parameters ?? args ?? input;
  return { name, arguments: fieldsOf(typeof values === "string" ? parseJson(values) : values) };
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

function readBody(body: string): Call[] {
  const name = NAME.exec(body)?.[1];
  if (name === undefined) return [parseJson(body)].flat().slice(0, MOST_CALLS).map(toCall);
  for (const pattern of PAIRS) {
    const pairs = Array.from(body.matchAll(pattern), ([, key, value]) => [key, value]);
    if (pairs.length > 0) return [{ name, arguments: Object.fromEntries(pairs) }];
  }
  const start = body.indexOf("{");
  return [toCall({ name, arguments: start < 0 ? undefined : body.slice(start, jsonEnd(body, start)) })];
}

/** Where a call's body ends, and where the text after the call starts. */
function endOfCall(text: string, start: number, close: RegExp | undefined): [number, number] | undefined {
  const found = search(close ?? JSON_START, text, start);
  if (!found) return undefined;
  if (close) return [found.index, found.index + found[0].length];
  const end = jsonEnd(text, found.index);
  return end < 0 ? undefined : [end, end];
}

export interface WrittenCalls {
  calls: Call[];
  /** The text without them. */
  prose: string;
  /** Whether text follows the last. */
  goesOn: boolean;
}

/** The calls that a text holds in a chat template's own syntax. */
export function findCalls(text: string): WrittenCalls {
  const calls: Call[] = [];
  let prose = "";
  let at = 0;
  for (let count = 0, opening = search(OPENING, text, 0); opening; opening = search(OPENING, text, at)) {
    const start = opening.index + opening[0].length;
    const { close } = SYNTAXES[opening.slice(1).findIndex((group) => group !== undefined)] ?? {};
    const end = count++ < MOST_CALLS ? endOfCall(text, start, close) : undefined;
    calls.push(...(end ? readBody(text.slice(start, end[0]).trim()) : [UNREADABLE]));
    prose += text.slice(at, opening.index);
    at = end?.[1] ?? text.length;
  }
  const rest = text.slice(at);
  // Some templates close a wrapper around their calls.
  return { calls, prose: prose + rest, goesOn: at > 0 && !/^\s*(?:<[^<>]{1,40}>\s*)?$/.test(rest) };
}
