import { type Command, InvalidArgumentError, Option } from "commander";
import { isRecord, tryJson } from "../../files/json.js";
import { CUSTOM_KEY_VARIABLE } from "../llm/endpoint.js";
import { MODEL_DEFAULTS, PROVIDERS, type Sampling } from "../llm/types.js";
import { integerBetween, numberBetween, positiveInteger, positiveNumber } from "../terminal/number-flags.js";

function jsonObject(text: string): Record<string, unknown> {
  const value = tryJson(text);
  if (isRecord(value)) return value;
  throw new InvalidArgumentError(`Expected a JSON object, such as '{"top_k": 20}'.`);
}

/** Declares the flags that choose and call a model. `--seed` is left to the command, which may seed more with it. */
export function addModelOptions(command: Command, defaults: Sampling = {}): Command {
  const { concurrency, maxAttempts, timeoutSeconds, retryDelaySeconds, contextTokens } = MODEL_DEFAULTS;
  return command
    .optionsGroup("Model:")
    .requiredOption("--model <name>", "the model's name at its server")
    .addOption(new Option("--provider <name>", "the API to speak").choices(PROVIDERS).default("openai-compatible"))
    .option("--base-url <url>", "the server's address, such as http://localhost:8000/v1")
    .option("--api-key-env <name>", `variable holding the key (default: the provider's own, or ${CUSTOM_KEY_VARIABLE})`)
    .option("--temperature <number>", "sampling temperature", numberBetween(0, 2), defaults.temperature)
    .option("--top-p <number>", "nucleus sampling mass", numberBetween(0, 1), defaults.topP)
    .option("--max-tokens <count>", "longest reply", positiveInteger, defaults.maxTokens)
    .option("--extra-body <json>", "fields to merge into each request; null removes one", jsonObject)
    .option("--context-tokens <count>", `context window, for ollama (default: ${contextTokens})`, positiveInteger)
    .option("--concurrency <count>", "requests in flight", integerBetween(1, 4096), concurrency)
    .option("--max-attempts <count>", "attempts per request", positiveInteger, maxAttempts)
    .option("--retry-delay <seconds>", "first wait between attempts; it doubles", positiveNumber, retryDelaySeconds)
    .option("--timeout <seconds>", "longest wait for one reply", positiveNumber, timeoutSeconds)
    .optionsGroup("Options:");
}

/** The flags that `secondModelSettings` reads, such as `--judge-model`. */
export function addSecondModelOptions(command: Command, role: string, help: string): Command {
  return command
    .option(`--${role}-model <name>`, help)
    .addOption(new Option(`--${role}-provider <name>`, "its API, if it is served elsewhere").choices(PROVIDERS))
    .option(`--${role}-base-url <url>`, "its address, if it is served elsewhere")
    .option(`--${role}-api-key-env <name>`, "the variable holding its key");
}
