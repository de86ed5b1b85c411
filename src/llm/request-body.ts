import { notice } from "../terminal/notice.js";
import { createOllamaSender } from "./ollama.js";
import { createSdkSender } from "./sdk-providers.js";
import { mergeBody } from "./transport.js";
import type { Message, ModelSettings, Sampling, Tool } from "./types.js";

export const senderFor = ({ provider }: ModelSettings) =>
  provider === "ollama" ? createOllamaSender : createSdkSender;

/**
 * Gives a function for the JSON that a live request would carry, one at a time. The provider's library builds it,
 * since it knows which fields each model takes, and is stopped before it sends anything.
 */
export function requestBodyBuilder(settings: ModelSettings) {
  let body: string | undefined;
  const send = senderFor(settings)(
    settings,
    { baseUrl: "http://unused.invalid", keyVariable: "", apiKey: undefined },
    (_url, init) => {
      body = String(init?.body);
      throw new Error("not sent");
    },
  );
  const { signal } = new AbortController();
  return async (messages: readonly Message[], sampling: Sampling, tools?: readonly Tool[]) => {
    body = undefined as string | undefined;
    await send({ messages, tools, sampling, signal }).catch((error) => {
      if (body === undefined) throw error;
    });
    return mergeBody(JSON.parse(body as string), settings.extraBody ?? {});
  };
}

/** Each setting's names in the APIs. The first is the one that users know. */
const SAMPLING_FIELDS = {
  temperature: ["temperature"],
  topP: ["top_p", "topP"],
  maxTokens: ["max_tokens", "max_completion_tokens", "maxOutputTokens", "num_predict"],
  seed: ["seed"],
} as const;
const SAMPLING_NAMES = Object.keys(SAMPLING_FIELDS) as (keyof Sampling)[];

/** What requests really carry: libraries remove what a model does not take, and `extraBody` has the last word. */
export async function sentSampling(settings: ModelSettings, wanted: Sampling): Promise<Sampling> {
  const body = await requestBodyBuilder(settings)([{ role: "user", content: "." }], wanted);
  const fields = (body.generationConfig ?? body.options ?? body) as Record<string, number | undefined>;
  const sent = (name: keyof Sampling) => SAMPLING_FIELDS[name].flatMap((field) => fields[field] ?? [])[0];
  return Object.fromEntries(SAMPLING_NAMES.map((name) => [name, sent(name)]));
}

export async function noticeUnsentSampling(settings: ModelSettings, wanted: Sampling): Promise<void> {
  const sent = await sentSampling({ ...settings, extraBody: undefined }, wanted);
  // A top_p of 1 means the same as none.
  const changed = SAMPLING_NAMES.filter((name) => (wanted[name] ?? sent[name]) !== sent[name]).filter(
    (name) => name !== "topP" || wanted.topP !== 1,
  );
  for (const name of changed) {
    const instead = sent[name] === undefined ? "none is sent" : `${sent[name]} is sent`;
    notice(`${settings.model} does not take the ${SAMPLING_FIELDS[name][0]} ${wanted[name]}, so ${instead}`);
  }
}
