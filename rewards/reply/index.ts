import type { FormatFailure } from "../explanation.js";
import type { Settings } from "../settings.js";
import { findTags, OUTPUT_CLOSE, OUTPUT_OPEN, tagCredit } from "../tags.js";
import type { Reply } from "./types.js";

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

const OPENING_FENCE = /^(`{3,}|~{3,})(?:[ \t]*[\w+-]*\r?\n|[ \t]*[\w+-]+[ \t]+\r?\n)?/;

function unfence(block: string): string {
  // Real fences are short, and the cut keeps a long run of backticks or spaces cheap.
  const opening = (block[0] === "`" || block[0] === "~") && OPENING_FENCE.exec(block.slice(0, 80));
  if (!opening) return block;
  const [line, fence = ""] = opening;
  const closed = block.length >= line.length + fence.length && block.endsWith(fence);
  return closed ? block.slice(line.length, -fence.length).trim() : block;
}

/** Finds the answer and judges the format, in time linear in the reply. */
export function readReply(reply: string, settings: Pick<Settings, "reasoning" | "endTokens">): Reply {
  const text = dropEndTokens(reply, settings.endTokens);
  const tags = findTags(text);
  const { tail, reopened, firstOpen, lastOpen, blockOpen, blockClose } = tags;
  const reasoned = tail > 0;
  const excused = !reasoned && !reopened && settings.reasoning === "optional";
  if (excused) tags.thinkCloses = 1;
  const formatApprox = tagCredit(tags);
  const failed = (formatFailure: FormatFailure): Reply => ({ answer: null, formatFailure, formatApprox });

  if (reopened) return failed("unfinished_reasoning");
  if (firstOpen < 0) return failed(reasoned || excused || text === "" ? "missing_output" : "unfinished_reasoning");
  if (blockOpen < 0) return failed("unclosed_output");

  const goesOn = blockClose + OUTPUT_CLOSE.length < text.length;
  // Chat templates prefill `<think>`, so a block with text after it and no `</think>` is a draft in cut-off reasoning.
  if (goesOn && !reasoned && !excused) return failed("unfinished_reasoning");
  const answer = unfence(text.slice(blockOpen + OUTPUT_OPEN.length, blockClose).trim());
  if (answer === "") return failed("blank_output");

  let formatFailure: FormatFailure | null = null;
  if (tags.thinkCloses !== 1) formatFailure = reasoned ? "repeated_think_close" : "missing_reasoning";
  else if (firstOpen < lastOpen) formatFailure = "several_outputs";
  else if (goesOn || text.slice(tail, blockOpen).trim() !== "") formatFailure = "stray_text";
  return { answer, formatFailure, formatApprox };
}
