import type { ModelSettings, Sampling } from "./types.js";

/** The flags that choose and call a model. */
export type ModelFlags = Omit<ModelSettings, "sampling" | "timeoutSeconds" | "retryDelaySeconds"> &
  Omit<Sampling, "seed"> & { timeout: number; retryDelay: number };

export function modelSettingsFrom(flags: ModelFlags): ModelSettings {
  return {
    provider: flags.provider,
    model: flags.model,
    baseUrl: flags.baseUrl,
    apiKeyEnv: flags.apiKeyEnv,
    sampling: { temperature: flags.temperature, topP: flags.topP, maxTokens: flags.maxTokens },
    extraBody: flags.extraBody,
    contextTokens: flags.contextTokens,
    concurrency: flags.concurrency,
    maxAttempts: flags.maxAttempts,
    timeoutSeconds: flags.timeout,
    retryDelaySeconds: flags.retryDelay,
  };
}

/** Settings for a second model, served beside the first unless it has an address. The first's key never goes there. */
export function secondModelSettings(
  first: ModelSettings,
  { model, provider, baseUrl, apiKeyEnv }: Partial<ModelSettings>,
  sampling: Sampling,
): ModelSettings {
  const address =
    provider || baseUrl
      ? { provider: provider ?? "openai-compatible", baseUrl, apiKeyEnv: apiKeyEnv ?? null }
      : { apiKeyEnv: apiKeyEnv ?? first.apiKeyEnv };
  return {
    ...first,
    ...address,
    model: model ?? first.model,
    sampling,
    extraBody: model ? undefined : first.extraBody,
  };
}
