import type { Truth } from "../truth.js";
import { fieldsOf, jsonEnd, parseJson } from "./json.js";
import { withoutMarkdown } from "./markdown.js";
import { type Found, nothingFound, type ReadingContext } from "./types.js";

/** Terminus hands keystrokes to tmux, which presses the key that a whole string names, and types any other. */
const KEY =
  /^(?:(?:[CMS]-){1,3}\S|\^[A-Za-z]|(?:[CMS]-){0,3}(?:Enter|Escape|Tab|BTab|BSpace|Space|Up|Down|Left|Right|Home|End|PageUp|PageDown|PgUp|PgDn|PPage|NPage|DC|IC|F\d\d?))$/;
const ENTER = /^(?:Enter|C-m|C-j)$/;
/** In a terminal these edit or cancel the line, even from inside a comment. */
const CONTROL = /[^\P{Cc}\t]/u;
/** The shell's own command that does nothing. */
const NO_KEYS = ":";

const typedOnly = (text: string): string => `send-keys '${text.replaceAll("'", "'\\''")}'`;
const entered = (line: string): string => (CONTROL.test(line) ? `${typedOnly(line)} Enter` : line);
const TYPED_ONLY = /^send-keys '(.*)'( Enter)?$/;

/** The character that a key sends, such as U+0003 for `C-c`, is that key. */
function withKeyName(keys: string): string {
  const code = keys.length === 1 && !"\t\n\r".includes(keys) ? keys.charCodeAt(0) : 0;
  return code >= 1 && code <= 26 ? `C-${String.fromCharCode(96 + code)}` : keys;
}

/**
 * Keystrokes as a command's lines. A key is its name, and text that is never entered is `send-keys 'TEXT'`, so both
 * compare as text, and neither equals the entered command. A turn that only waits is `:`.
 */
export function keystrokesAsCommand(keystrokes: readonly string[]): string {
  const lines: string[] = [];
  let typed = "";
  for (const keys of keystrokes.map(withKeyName)) {
    if (typed && ENTER.test(keys)) lines.push(entered(typed));
    else if (KEY.test(keys)) lines.push(...(typed ? [typedOnly(typed), keys] : [keys]));
    else if (!typed && KEY.test(keys.trimEnd()) && keys.endsWith("\n"))
      lines.push(`${typedOnly(keys.trimEnd())} Enter`);
    else {
      const [first, ...others] = keys.split(/\r\n?|\n/);
      typed += first;
      for (const next of others) {
        lines.push(entered(typed));
        typed = next;
      }
      continue;
    }
    typed = "";
  }
  if (typed) lines.push(typedOnly(typed));
  if (lines.some((line) => /^\s*[^\s#]/.test(line))) return lines.join("\n").trim();
  return lines.length > 0 ? "Enter" : NO_KEYS;
}

/** A turn of either version of Terminus, from its parsed JSON, as a row's truth. Undefined for anything else. */
export function terminusTurn(value: unknown): { ground_truth_command: string; task_complete: boolean } | undefined {
  const { commands, task_complete, is_task_complete } = fieldsOf(value) ?? {};
  if (!Array.isArray(commands)) return undefined;
  const keystrokes = commands.map((command) => fieldsOf(command)?.keystrokes);
  if (!keystrokes.every((keys) => typeof keys === "string")) return undefined;
  const claims = (claim: unknown): boolean => claim === true || (typeof claim === "string" && /^true$/i.test(claim));
  return {
    ground_truth_command: keystrokesAsCommand(keystrokes),
    task_complete: claims(task_complete) || claims(is_task_complete),
  };
}

export function readTerminus({ text: given, truth, settings }: ReadingContext): Found {
  const text = withoutMarkdown(given, truth);
  const opening = /\{\s*"/g;
  let opens = 0;
  let closes = 0;
  let last: { start: number; end: number } | undefined;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const end = jsonEnd(text, found.index);
    opening.lastIndex = end < 0 ? text.length : end;
    if (!/"(?:commands|analysis|state_analysis)"/.test(text.slice(found.index, opening.lastIndex))) continue;
    opens++;
    if (end < 0) break;
    closes++;
    last = { start: found.index, end };
  }
  if (!last) return nothingFound(opens > 0 ? "unclosed_output" : "missing_output", opens);
  const turn = terminusTurn(parseJson(text.slice(last.start, last.end)));
  if (!turn) return nothingFound("malformed_output", opens, closes);

  const agrees = (truth.task_complete ?? turn.task_complete) === turn.task_complete;
  const answer = turn.ground_truth_command + (agrees ? "" : `\nwrong-claim task_complete=${turn.task_complete}`);
  const goesOn = last.end < text.length;
  const isStray = goesOn || (last.start > 0 && settings.reasoning !== "prose");
  return { answer, failure: opens > 1 ? "several_outputs" : isStray ? "stray_text" : null, opens, closes, goesOn };
}

function keysOf(line: string): string {
  const [, typed, enter] = TYPED_ONLY.exec(line) ?? [];
  if (typed !== undefined) return typed.replaceAll("'\\''", "'") + (enter ? "\n" : "");
  return KEY.test(line) ? line : `${line}\n`;
}

export function writeTerminus(command: string, { task_complete = false }: Truth): string {
  const lines = command === NO_KEYS ? [] : command.split(/\r?\n/);
  const commands = lines.map((line) => ({ keystrokes: keysOf(line), duration: 1 }));
  return JSON.stringify({ analysis: "", plan: "", commands, task_complete });
}
