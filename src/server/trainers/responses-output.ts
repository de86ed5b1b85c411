import { z } from "zod";

const textSchema = z.union([z.string(), z.array(z.looseObject({ text: z.unknown().optional() }))]).nullish();

const itemSchema = z.looseObject({
  type: z.string().nullish(),
  role: z.string().nullish(),
  content: textSchema,
  summary: textSchema,
  name: z.unknown().optional(),
  arguments: z.unknown().optional(),
});

/** An OpenAI Responses object. Unknown fields are kept, since it is echoed. */
export const responseSchema = z.looseObject({ output: z.array(itemSchema) });

interface AssistantTurn {
  role: "assistant";
  content: string;
  reasoning_content?: string;
  tool_calls?: object[];
}

/** The model's turns as chat messages. A turn ends at anything that the model did not write, such as a tool's result. */
export function toMessages(output: readonly z.infer<typeof itemSchema>[]): AssistantTurn[] {
  const turns: AssistantTurn[] = [];
  let turn: AssistantTurn | undefined;
  for (const { type, role, content, summary, name, arguments: values } of output) {
    const isReply = (type ?? "message") === "message" && (role ?? "assistant") === "assistant";
    const isCall = type?.endsWith("_call") ?? false;
    if (!isReply && !isCall && type !== "reasoning") {
      turn = undefined;
      continue;
    }
    if (!turn || (type === "reasoning" && (turn.content || turn.tool_calls))) {
      turn = { role: "assistant", content: "" };
      turns.push(turn);
    }
    if (isReply) turn.content += textOf(content);
    else if (isCall) {
      turn.tool_calls ??= [];
      turn.tool_calls.push({ name: name ?? type, arguments: values });
    } else turn.reasoning_content = (turn.reasoning_content ?? "") + (textOf(content) || textOf(summary));
  }
  return turns;
}

function textOf(parts: z.infer<typeof textSchema>): string {
  if (typeof parts === "string") return parts;
  return (parts ?? []).map(({ text }) => (typeof text === "string" ? text : "")).join("");
}
