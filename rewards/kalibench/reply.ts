import type { FormatFailure } from "../explanation.js";
import type { Reply } from "../reply/types.js";
import { OUTPUT_CLOSE, OUTPUT_OPEN, type TagCounts, THINK_CLOSE, tagCredit } from "../tags.js";
import { skipSpace, strip } from "./python-text.js";

// Each function gives the result of one of the published regular expressions, in linear time.

const END_TOKEN = "<|im_end|>";

/** One pass, from bracket to bracket: a search for one character runs at memory speed, and reasoning is long. */
function findTags(reply: string): TagCounts & { tail: number } {
  const tags = { thinkCloses: 0, outputOpens: 0, outputCloses: 0, tail: 0 };
  for (let at = reply.indexOf("<"); at >= 0; at = reply.indexOf("<", at + 1)) {
    if (reply.startsWith(OUTPUT_OPEN, at)) tags.outputOpens++;
    else if (reply.startsWith(OUTPUT_CLOSE, at)) tags.outputCloses++;
    else if (reply.startsWith(THINK_CLOSE, at)) {
      tags.thinkCloses++;
      tags.tail = at + THINK_CLOSE.length;
    }
  }
  return tags;
}

function lastBlock(text: string, opener: string, closer: string): string | null {
  let block: string | null = null;
  for (let open = text.indexOf(opener); open >= 0; ) {
    const close = text.indexOf(closer, open + opener.length);
    if (close < 0) break;
    block = text.slice(open + opener.length, close);
    open = text.indexOf(opener, close + closer.length);
  }
  return block === null ? null : strip(block);
}

/** Whether only white space, around at most one end token, lies between `start` and the end of a line. */
function endsLine(reply: string, start: number, tokenAllowed = true): boolean {
  const end = skipSpace(reply, start);
  if (end === reply.length || reply.slice(start, end).includes("\n")) return true;
  return tokenAllowed && reply.startsWith(END_TOKEN, end) && endsLine(reply, end + END_TOKEN.length, false);
}

function formatFailure(reply: string): FormatFailure | null {
  const reasoned = reply.indexOf(THINK_CLOSE);
  if (reasoned < 0) return "missing_reasoning";
  const open = reply.indexOf(OUTPUT_OPEN, reasoned);
  if (open < 0) return "missing_output";
  const contents = open + OUTPUT_OPEN.length;
  let close = reply.indexOf(OUTPUT_CLOSE, contents + 1);
  if (close < 0) return reply.startsWith(OUTPUT_CLOSE, contents) ? "blank_output" : "unclosed_output";
  for (; close >= 0; close = reply.indexOf(OUTPUT_CLOSE, close + 1)) {
    if (endsLine(reply, close + OUTPUT_CLOSE.length)) return null;
  }
  return "stray_text";
}

export function readReply(reply: string): Reply {
  const tags = findTags(reply);
  return {
    answer: lastBlock(reply.slice(tags.tail), OUTPUT_OPEN, OUTPUT_CLOSE),
    formatFailure: formatFailure(reply),
    formatApprox: tagCredit(tags),
  };
}

/** The benchmark's more forgiving search for the command. */
export function findLenientAnswer(reply: string): string | null {
  const tail = reply.slice(findTags(reply).tail);
  const block =
    !tail.includes(OUTPUT_OPEN) && tail.includes(OUTPUT_CLOSE)
      ? tail.slice(0, tail.indexOf(OUTPUT_CLOSE))
      : (lastBlock(tail, OUTPUT_OPEN, OUTPUT_CLOSE) ?? lastBlock(tail, "```output", "```"));
  if (block === null) return null;
  const command = strip(block.replaceAll("[command]", ""));
  return command.startsWith("[") && command.endsWith("]") ? strip(command.slice(1, -1)) : command;
}
