import { DEFAULT_WEIGHTS, type Weights } from "./components.js";

/** Changes whenever some completion would score differently, and so changes the server's fingerprint. */
export const RULES_VERSION = 1;

export const PROFILES = ["strict", "kalibench"] as const;
export type Profile = (typeof PROFILES)[number];

export const REASONING_MODES = ["required", "optional"] as const;
export type ReasoningMode = (typeof REASONING_MODES)[number];

export const ANSWER_FORMATS = ["tags", "fence", "bare", "tool_call", "terminus"] as const;
export type AnswerFormat = (typeof ANSWER_FORMATS)[number];

export interface Settings {
  profile: Profile;
  weights: Readonly<Weights>;
  /** With `optional`, a `strict` reply without reasoning loses nothing. */
  reasoning: ReasoningMode;
  /** Dropped from the end of a `strict` reply. */
  endTokens: readonly string[];
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  profile: "strict",
  weights: DEFAULT_WEIGHTS,
  reasoning: "required",
  endTokens: [
    "<|im_end|>",
    "<|endoftext|>",
    "<|eot_id|>",
    "</s>",
    "<|end_of_text|>",
    "<|eom_id|>",
    "<|end|>",
    "<|return|>",
    "<end_of_turn>",
    "<eos>",
    "<｜end▁of▁sentence｜>",
  ],
};
