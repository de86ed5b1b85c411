import { OUTPUT_CLOSE, OUTPUT_OPEN, THINK_CLOSE, THINK_OPEN } from "../tags.js";
import { FAMILIES, type Family } from "./families.js";

const families = Object.values(FAMILIES);

const reasoningMarkers = ({ open, close, paired }: Family): string[] =>
  [open, paired ? undefined : close].filter((marker) => marker !== undefined);

/** Every marker that gives a family away. */
const FAMILY_MARKERS: readonly string[] = [
  ...new Set(families.flatMap((family) => [...reasoningMarkers(family), ...(family.framing ?? [])])),
];

/**
 * For clients. No score depends on the text before the first `reasoning_end`, back to the last of `significant`,
 * unless the reply starts with another of `families`.
 */
export const MARKERS = {
  reasoning_end: THINK_CLOSE,
  significant: [THINK_OPEN, OUTPUT_OPEN, OUTPUT_CLOSE],
  families: FAMILY_MARKERS,
};

const anyOf = (texts: readonly string[]): RegExp =>
  new RegExp(texts.map((text) => text.replace(/[|[\]]/g, "\\$&")).join("|"), "g");

const ANY_MARKER = anyOf(FAMILY_MARKERS);
const FOREIGN_OPENINGS = families.flatMap(({ open }) => (open && open !== THINK_OPEN ? open : []));
const FOREIGN_START = new RegExp(`^\\s*(${anyOf(FOREIGN_OPENINGS).source})`);
const THINK_TAG = anyOf([THINK_OPEN, THINK_CLOSE]);
const PLAIN_WORDS = families.flatMap(({ words }) => words ?? []);
const FRAMING = anyOf(families.flatMap(({ framing }) => framing ?? []));

export function dropEndTokens(reply: string, endTokens: readonly string[]): string {
  let text = reply.trimEnd();
  for (let index = 0; index < endTokens.length; index++) {
    const token = endTokens[index] as string;
    // Tokens tend to share their last character, and seldom the one before it.
    if (token.length > 1 && text.charCodeAt(text.length - 2) !== token.charCodeAt(token.length - 2)) continue;
    if (token === "" || !text.endsWith(token)) continue;
    text = text.slice(0, -token.length).trimEnd();
    index = -1;
  }
  return text;
}

const familyOf = (text: string): Family | undefined =>
  families.find((family) => reasoningMarkers(family).some((marker) => text.includes(marker)));

/** Inside reasoning that the reply opens with another family's marker, `</think>` is text and closes nothing. */
function withoutFalseClose(text: string): string {
  const start = FOREIGN_START.exec(text)?.[1];
  const close = start && families.find(({ open }) => open === start)?.close;
  if (!close) return text;
  const end = text.includes(close) ? text.indexOf(close) : text.length;
  return text.slice(0, end).replace(THINK_TAG, " ") + text.slice(end);
}

/** Writes the reply's reasoning markers as `<think>` tags. A reply has one family, so another's markers stay text. */
export function withThinkTags(given: string, mayBeCommand = true): string {
  const text = withoutFalseClose(given);
  if (text.includes(THINK_CLOSE)) return text;
  if (text.search(ANY_MARKER) < 0) {
    for (const { open, likelyOpen, close } of PLAIN_WORDS) {
      const start = mayBeCommand || open.test(text) ? open : likelyOpen;
      if (start.test(text)) return text.replace(start, THINK_OPEN).replace(close, THINK_CLOSE);
    }
    return text;
  }
  const { open = THINK_OPEN, close = THINK_CLOSE, paired } = familyOf(text) ?? {};
  const pieces = text.split(open).map((piece, index) => {
    if (!paired) return piece.replaceAll(close, THINK_CLOSE);
    return index === 0 ? piece : piece.replace(close, THINK_CLOSE);
  });
  return pieces.join(THINK_OPEN).replace(FRAMING, "");
}

/** A chat template that prefilled the opening marker for a rollout does not put it before a finished turn. */
export function withOpenedReasoning(text: string): string {
  const { open, close, paired } = familyOf(text) ?? {};
  if (!open || !close || paired) return text;
  const end = text.indexOf(close);
  return end >= 0 && !text.slice(0, end).includes(open) ? open + text : text;
}

export const hasReasoning = (text: string): boolean => withThinkTags(text).includes(THINK_CLOSE);

export interface Separated {
  /** The text outside the reasoning: before it, and after each time that it closes. */
  spoken: string[];
  /** Reasoning opens after the last time that it closes. */
  unfinished: boolean;
}

/** Takes text with `<think>` tags. Chat templates prefill the first, so text that only closes is reasoning too. */
export function separateReasoning(text: string): Separated {
  const spoken: string[] = [];
  for (let start = 0; ; ) {
    const end = text.indexOf(THINK_CLOSE, start);
    const piece = end < 0 ? text.slice(start) : text.slice(start, end);
    const open = piece.indexOf(THINK_OPEN);
    spoken.push(open >= 0 ? piece.slice(0, open) : start === 0 && end >= 0 ? "" : piece);
    if (end < 0) return { spoken, unfinished: open >= 0 };
    start = end + THINK_CLOSE.length;
  }
}
