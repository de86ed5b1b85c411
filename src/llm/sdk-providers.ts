import type { LanguageModelV3, LanguageModelV3GenerateResult, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { statusOfEnding, unknownEnding } from "./endings.js";
import type { Endpoint } from "./endpoint.js";
import type { Message, ModelSettings, Reply, Send } from "./types.js";

async function loadModel(
  { provider, model }: ModelSettings,
  { baseUrl, apiKey }: Endpoint,
  fetch: typeof globalThis.fetch,
): Promise<LanguageModelV3> {
  // Given no key or address, these libraries would read their own variables and send them anywhere.
  const connection = { baseURL: baseUrl, apiKey: apiKey ?? "none", fetch };
  switch (provider) {
    case "openai":
      return (await import("@ai-sdk/openai")).createOpenAI(connection).chat(model);
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(connection)(model);
    case "gemini":
      return (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(model);
    default: {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ ...connection, apiKey, name: "custom", supportsStructuredOutputs: true })(model);
    }
  }
}

function toPrompt(messages: readonly Message[]): LanguageModelV3Prompt {
  return messages.map(({ role, content }) =>
    role === "system" ? { role, content } : { role, content: [{ type: "text", text: content }] },
  );
}

function toReply({ content, finishReason, usage, response }: LanguageModelV3GenerateResult): Reply {
  const { unified, raw } = finishReason;
  const known = unified === "length" ? "truncated" : unified === "content-filter" ? "refused" : undefined;
  const status = known ?? statusOfEnding(raw ?? "");
  if (!status) throw unknownEnding(raw);
  // The libraries give no part for an empty text, as for a null one.
  const message = (response?.body as { choices?: { message?: { content?: unknown } }[] })?.choices?.[0]?.message;
  if (status === "ok" && content.length === 0 && message?.content !== "") throw new Error("the reply has no content");
  const join = (type: "text" | "reasoning") => content.map((part) => (part.type === type ? part.text : "")).join("");
  return {
    status,
    text: join("text"),
    reasoning: join("reasoning") || undefined,
    usage: { input: usage.inputTokens.total ?? 0, output: usage.outputTokens.total ?? 0 },
  };
}

export function createSdkSender(settings: ModelSettings, endpoint: Endpoint, fetch: typeof globalThis.fetch): Send {
  let model: Promise<LanguageModelV3> | undefined;
  return async ({ messages, sampling, jsonSchema, signal }) => {
    model ??= loadModel(settings, endpoint, fetch);
    const result = await (await model).doGenerate({
      prompt: toPrompt(messages),
      temperature: sampling.temperature,
      topP: sampling.topP,
      maxOutputTokens: sampling.maxTokens,
      seed: sampling.seed,
      responseFormat: jsonSchema && { type: "json", schema: jsonSchema },
      abortSignal: signal,
    });
    return toReply(result);
  };
}
