export { ModelClient } from "./client.js";
export { resolveBaseUrl } from "./endpoint.js";
export { parseJsonReply } from "./json-reply.js";
export { noticeUnsentSampling, requestBodyBuilder, sentSampling } from "./request-body.js";
export {
  type Message,
  MODEL_DEFAULTS,
  type ModelRequest,
  type ModelSettings,
  OUTCOME_STATUSES,
  type Outcome,
  type OutcomeStatus,
  PROVIDERS,
  type Provider,
  type Reply,
  type Sampling,
  type TokenUsage,
} from "./types.js";
