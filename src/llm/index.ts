export { ModelClient } from "./client.js";
export { parseJsonReply } from "./json-reply.js";
export { noticeUnsentSampling, requestBodyBuilder, sentSampling } from "./request-body.js";
export {
  type Message,
  type ModelSettings,
  OUTCOME_STATUSES,
  type OutcomeStatus,
  PROVIDERS,
  type Provider,
} from "./types.js";
