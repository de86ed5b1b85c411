import type { Reply } from "./types.js";

/**
 * How the APIs, and the servers that imitate them, say that the model itself ended a reply. Any other ending, such
 * as vLLM's `abort` or DeepSeek's `insufficient_system_resource`, is the server's failure.
 */
const ENDINGS: Record<Reply["status"], string[]> = {
  ok: ["stop", "end_turn", "stop_sequence", "eos", "eos_token", "tool_calls", "tool_use", "function_call"],
  truncated: ["length", "max_tokens", "model_length", "model_context_window_exceeded", "repetition"],
  refused: ["content_filter", "refusal"],
};

const STATUSES = new Map(
  Object.entries(ENDINGS).flatMap(([status, names]) => names.map((name) => [name, status as Reply["status"]])),
);

export const statusOfEnding = (ending: string): Reply["status"] | undefined => STATUSES.get(ending.toLowerCase());

/** A model that chooses to say nothing still spends a token on its end mark. */
export function isVoid({ text, reasoning, usage }: Pick<Reply, "reasoning" | "usage"> & { text?: string }): boolean {
  return !text && !reasoning && usage.output === 0;
}

export function unknownEnding(ending: string | undefined): Error {
  return new Error(
    ending ? `the server ended the reply: ${ending}` : "the server did not say that the reply was whole",
  );
}
