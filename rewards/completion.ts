import { z } from "zod";
import { hasReasoning } from "./reply/reasoning.js";
import { THINK_CLOSE, THINK_OPEN } from "./tags.js";

const optionalText = z.string().nullish();

const part = z.object({
  type: optionalText,
  text: optionalText,
  // Mistral nests text parts here.
  thinking: z.union([z.string(), z.array(z.object({ text: optionalText }))]).nullish(),
  // Of a `tool_use` part.
  name: optionalText,
  input: z.unknown().optional(),
});

const assistantSchema = z.object({
  role: optionalText,
  content: z.union([z.string(), z.array(part)]).nullish(),
  reasoning_content: optionalText,
  thinking: optionalText,
  reasoning: optionalText,
  tool_calls: z.array(z.unknown()).nullish(),
  // OpenAI's older field, for one call.
  function_call: z.unknown().optional(),
});

/** A tool may answer with a number or an object. Nothing but the role is read. */
const otherSchema = z.object({ role: z.string().regex(/^(?!assistant$)/) });

export const completionSchema = z.union(
  [z.string(), z.array(z.union([assistantSchema, otherSchema]))],
  "must be a string or a list of chat messages",
);

export type Message = z.output<typeof assistantSchema>;
export type Completion = string | readonly Message[];

const REASONING_PARTS = new Set<unknown>(["thinking", "reasoning", "reasoning_text"]);

const isAssistants = ({ role }: Message): boolean => (role ?? "assistant") === "assistant";

/** Reasoning that a parser split off gets its tags back. */
function textOf(message: Message): string {
  const fields = [message.reasoning_content, message.thinking, message.reasoning];
  let reasoning = fields.find(Boolean) ?? fields.find((field) => field === "");
  let content = "";
  if (typeof message.content === "string") content = message.content;
  else {
    for (const { type, text, thinking } of message.content ?? []) {
      const thought = Array.isArray(thinking) ? thinking.map((each) => each.text ?? "").join("") : thinking;
      if (REASONING_PARTS.has(type)) reasoning = (reasoning ?? "") + (thought ?? text ?? "");
      else content += text ?? "";
    }
  }
  // An empty field beside a closing marker is a server's default, and nothing was split off.
  if (reasoning == null || (reasoning === "" && hasReasoning(content))) return content;
  return THINK_OPEN + reasoning + THINK_CLOSE + content;
}

/** What the model wrote, so that neither a prompt nor a tool's output earns anything. */
export function assistantTurns(messages: readonly Message[]): { text: string; toolCalls: unknown[] | undefined }[] {
  return messages.filter(isAssistants).map((message) => {
    const { content, tool_calls, function_call } = message;
    const parts = Array.isArray(content) ? content.filter(({ type }) => type === "tool_use") : undefined;
    return {
      text: textOf(message),
      toolCalls: tool_calls?.length ? tool_calls : function_call ? [function_call] : parts,
    };
  });
}

/** The text of the assistant's last message, without its tool calls. */
export function replyText(completion: Completion): string {
  if (typeof completion === "string") return completion;
  const message = completion.findLast(isAssistants);
  return message ? textOf(message) : "";
}
