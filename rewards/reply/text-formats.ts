import { OUTPUT_CLOSE, OUTPUT_OPEN } from "../tags.js";
import { withoutMarkdown } from "./markdown.js";
import { type Found, nothingFound, type ReadingContext } from "./types.js";

function count(text: string, tag: string): number {
  let found = 0;
  for (let at = text.indexOf(tag); at >= 0; at = text.indexOf(tag, at + tag.length)) found++;
  return found;
}

/** The tags are counted in the reasoning too, as KaliBench counts them. */
export function readTags({ text, truth, settings, whole }: ReadingContext): Found {
  const opens = count(whole, OUTPUT_OPEN);
  const closes = count(whole, OUTPUT_CLOSE);
  const first = text.indexOf(OUTPUT_OPEN);
  if (first < 0) return nothingFound("missing_output", opens, closes);
  const lastClose = text.lastIndexOf(OUTPUT_CLOSE);
  if (lastClose < first) return nothingFound("unclosed_output", opens, closes);

  const open = opens === 1 ? first : text.lastIndexOf(OUTPUT_OPEN, lastClose);
  const close = closes === 1 ? lastClose : text.indexOf(OUTPUT_CLOSE, open);
  const answer = withoutMarkdown(text.slice(open + OUTPUT_OPEN.length, close).trim(), truth);
  if (answer === "") return nothingFound("blank_output", opens, closes);

  const goesOn = close + OUTPUT_CLOSE.length < text.length;
  const found: Found = { answer, failure: null, opens, closes, goesOn };
  if (opens > 1 && text.includes(OUTPUT_OPEN, first + 1)) found.failure = "several_outputs";
  else if (goesOn || (open > 0 && settings.reasoning !== "prose")) found.failure = "stray_text";
  return found;
}

export function readBare({ text, truth }: ReadingContext): Found {
  const answer = withoutMarkdown(text, truth);
  if (answer === "") return nothingFound("missing_output");
  return { answer, failure: null, opens: 1, closes: 1, goesOn: false };
}
