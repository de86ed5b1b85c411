import { APICallError } from "@ai-sdk/provider";
import { z } from "zod";
import { transcriptOf } from "../../rewards/index.js";
import { statusOfEnding, unknownEnding } from "./endings.js";
import type { Endpoint } from "./endpoint.js";
import { MODEL_DEFAULTS, type ModelSettings, type Send } from "./types.js";

const chatResponseSchema = z.object({
  message: z.object({
    content: z.string(),
    thinking: z.string().optional(),
    tool_calls: z.array(z.unknown()).nullish(),
  }),
  done: z.boolean().optional(),
  // Early versions give no reason.
  done_reason: z.string().default("stop"),
  prompt_eval_count: z.number().default(0),
  eval_count: z.number().default(0),
});

/** Uses Ollama's own route, since its OpenAI-compatible one cannot set the context window. */
export function createOllamaSender(settings: ModelSettings, endpoint: Endpoint, fetch: typeof globalThis.fetch): Send {
  const url = `${endpoint.baseUrl}/api/chat`;
  const headers = {
    "content-type": "application/json",
    ...(endpoint.apiKey && { authorization: `Bearer ${endpoint.apiKey}` }),
  };
  return async ({ messages, tools, sampling, jsonSchema, signal }) => {
    const options = {
      temperature: sampling.temperature,
      top_p: sampling.topP,
      num_predict: sampling.maxTokens,
      seed: sampling.seed,
      num_ctx: settings.contextTokens ?? MODEL_DEFAULTS.contextTokens,
    };
    // Unless told otherwise, Ollama cuts a prompt that is too long, and answers the rest.
    const body = {
      model: settings.model,
      messages,
      tools,
      stream: false,
      truncate: false,
      format: jsonSchema,
      options,
    };
    const response = await fetch(url, { headers, body: JSON.stringify(body), signal });
    if (!response.ok) {
      throw new APICallError({
        message: await response.text(),
        url,
        requestBodyValues: body,
        statusCode: response.status,
        responseHeaders: Object.fromEntries(response.headers),
      });
    }
    const reply = chatResponseSchema.parse(await response.json());
    const status = reply.done ? statusOfEnding(reply.done_reason) : undefined;
    if (!status) throw unknownEnding(reply.done ? reply.done_reason : undefined);
    // Versions that do not know `truncate` fill the window exactly.
    if (reply.prompt_eval_count === options.num_ctx) {
      const message = `the prompt does not fit Ollama's context of ${options.num_ctx} tokens: raise --context-tokens`;
      throw new APICallError({ message, url, requestBodyValues: body, statusCode: 413 });
    }
    return {
      status,
      text: transcriptOf([{ content: reply.message.content, tool_calls: reply.message.tool_calls }]),
      reasoning: reply.message.thinking || undefined,
      usage: { input: reply.prompt_eval_count, output: reply.eval_count },
    };
  };
}
