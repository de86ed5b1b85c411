import { type Fields, fieldsOf, jsonEnd, LONGEST_JSON, parseJson } from "./json.js";
import { readPythonCalls } from "./python-calls.js";

/** A call that cannot be read has no arguments. */
export interface Call {
  name: string;
  arguments: Fields | undefined;
}

/** Far above a real episode. Further calls are not read, and count as one that is stray. */
export const MOST_CALLS = 256;

const BARE_CALL = String.raw`(?=\{\s*(?:"type"\s*:\s*"function"\s*,\s*)?"name"\s*:\s*"[\w.-]+"\s*,\s*"(?:parameters|arguments)")`;

/** How chat templates write a call. One that has no `close` ends with its JSON. */
const SYNTAXES: readonly { open: RegExp; close?: RegExp }[] = [
  { open: /<tool_call>(?=\s*[\w{<]|\s*$)/, close: /<\/tool_call>/g }, // Qwen, GLM, Nemotron
  { open: /<function(?:=| name=")/, close: /<\/function>/g }, // Qwen3-Coder, Llama, MiniCPM
  { open: /<(?:\w{1,16}:|｜DSML｜ ?)?invoke name="/, close: /<\/(?:\w{1,16}:|｜DSML｜ ?)?invoke>/g }, // MiniMax, DeepSeek, Muse
  { open: /<\|tool_call>call:/, close: /<tool_call\|>/g }, // Gemma
  { open: /<[|｜]tool[_▁]call[_▁]begin[|｜]>/, close: /<[|｜]tool[_▁]call[_▁]end[|｜]>/g }, // Kimi, DeepSeek
  { open: /(?:<\|channel\|>\w{1,16})? ?to=(?:functions\.|(?=container\.exec))/ }, // gpt-oss
  { open: /\[TOOL_CALLS\]|<\|content_invoke_tool_json\|>/ }, // Mistral, Inkling
  { open: /<(?:TOOLCALL|\|tool_call\||\|START_ACTION\|)>(?=\s{0,8}\[)|<tool_call>(?=\s{0,8}\[\s*\{)/ }, // Nemotron, Granite, Command
  { open: new RegExp(String.raw`^\s*(?:<\|python_tag\|>)?${BARE_CALL}`) }, // Llama
  { open: /<function_calls>(?=\s{0,8}[\w.-]{1,64}\()/, close: /<\/function_calls>/g }, // OLMo
  { open: /<\|tool_call_start\|>/, close: /<\|tool_call_end\|>/g }, // LFM
  { open: /(?:^\s*|<\|python_(?:tag|start)\|>)(?=\[[\w.-]{1,64}\(\w+=)/, close: /<\|python_end\|>|$/g }, // Llama
];

const OPENING = new RegExp(SYNTAXES.map(({ open }) => `(${open.source})`).join("|"), "g");
/** Once a reply has made a call, a further one needs no marker. */
const LATER_OPENING = new RegExp(`${OPENING.source}|${BARE_CALL}`, "g");
const PYTHON_CALL = /^\[?\s*[\w.-]+\(/;
const NAME = /^(?:<function=|function<｜tool▁sep｜>|functions\.)?([\w.-]+)/;
/** Arguments that are not JSON. A value may run to the end, which keeps the search linear. */
const PAIRS = [
  /<[^<>]{0,20}param(?:eter)?(?:=| name=")(\w{1,64})[^<>]{0,40}>([\s\S]*?)(?:<\/[^<>]{0,20}param(?:eter)?>|$)/g,
  /<arg_key>(\w{1,64})<\/arg_key>\s*<arg_value>([\s\S]*?)(?:<\/arg_value>|$)/g,
  /[{,](\w{1,64}):<\|"\|>([\s\S]*?)(?:<\|"\|>|$)/g,
];
const JSON_ARGUMENTS = /\{\s*["}]/;
const JSON_START = /\{|\[\s*\{/g;

export const UNREADABLE: Call = { name: "", arguments: undefined };

/** From an object as the chat APIs and most templates have it. */
export function toCall(value: unknown): Call {
  const outer = fieldsOf(value);
  const fields = fieldsOf(outer?.function) ?? outer ?? {};
  const { tool_name, name = tool_name, arguments: given, parameters, args, input } = fields;
  if (typeof name !== "string") return UNREADABLE;
  const values = given ?? parameters ?? args ?? input;
  return { name, arguments: fieldsOf(typeof values === "string" ? parseJson(values) : values) };
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** The syntax that starts first is the call's own. Any other is text inside one of its values. */
function readNamed(body: string): Call[] {
  const name = NAME.exec(body)?.[1] ?? "";
  const [first] = [...PAIRS, JSON_ARGUMENTS]
    .map((pattern) => ({ pattern, start: body.search(pattern) }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  if (!first) return [{ name, arguments: undefined }];
  if (first.pattern !== JSON_ARGUMENTS) {
    const pairs = Array.from(body.matchAll(first.pattern), ([, key, value]) => [key, value]);
    return [{ name, arguments: Object.fromEntries(pairs) }];
  }
  const end = jsonEnd(body, first.start);
  const call = toCall({ name, arguments: body.slice(first.start, end) });
  return end >= 0 && body.includes("{", end) ? [call, UNREADABLE] : [call];
}

function readBody(body: string): Call[] {
  if (body.length > LONGEST_JSON) return [UNREADABLE];
  if (PYTHON_CALL.test(body)) return readPythonCalls(body)?.slice(0, MOST_CALLS) ?? [UNREADABLE];
  if (!NAME.test(body)) return [parseJson(body)].flat().slice(0, MOST_CALLS).map(toCall);
  // One wrapper may hold several of Qwen3-Coder's calls.
  return (body.startsWith("<function=") ? body.split(/(?=<function=)/, MOST_CALLS) : [body]).flatMap(readNamed);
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
  for (let count = 0, opening = search(OPENING, text, 0); opening; opening = search(LATER_OPENING, text, at)) {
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
