/** How a model family marks its reasoning and ends its turn. */
export interface Family {
  open?: string;
  close?: string;
  /** `close` ends other messages too, so it counts only after `open`, which chat templates then never prefill. */
  paired?: true;
  /** Where decoding has left the markers as plain words: how the reply starts, and how its reasoning ends. */
  words?: {
    open: RegExp;
    /** Enough where the reply cannot be a bare command that starts with the same word. */
    likelyOpen: RegExp;
    close: RegExp;
  };
  /** What stands around the answer and means nothing. */
  framing?: readonly string[];
  ends?: readonly string[];
}

// biome-ignore format: a table
export const FAMILIES: Readonly<Record<string, Family>> = {
  "Qwen, DeepSeek, GLM and most others": {
    open: "<think>", close: "</think>",
    ends: ["<|im_end|>", "<|endoftext|>", "<｜end▁of▁sentence｜>", "<|user|>", "<|observation|>", "</assistant>"],
  },
  Mistral: { open: "[THINK]", close: "[/THINK]", ends: ["</s>"] },
  Gemma: { open: "<|channel>thought", close: "<channel|>", ends: ["<turn|>", "<|tool_response>", "<end_of_turn>", "<eos>"] },
  MiniMax: { open: "<mm:think>", close: "</mm:think>", ends: ["[e~["] },
  Llama: { ends: ["<|eot_id|>", "<|eom_id|>", "<|end_of_text|>", "<|eot|>"] },
  Nemotron: { ends: ["<SPECIAL_12>"] },
  "A padded batch": { ends: ["<pad>", "<|pad|>", "<|finetune_right_pad_id|>", "<｜▁pad▁｜>"] },
  SmolVLM: { ends: ["<end_of_utterance>"] },
  "Seed-OSS": { open: "<seed:think>", close: "</seed:think>", ends: ["<seed:eos>"] },
  EXAONE: { open: "<thought>", close: "</thought>", ends: ["[|endofturn|]"] },
  "Any model that is prompted to": { open: "<thinking>", close: "</thinking>" },
  "Kimi-VL": { open: "◁think▷", close: "◁/think▷" },
  Command: {
    open: "<|START_THINKING|>", close: "<|END_THINKING|>",
    framing: ["<|START_RESPONSE|>"], ends: ["<|END_OF_TURN_TOKEN|>", "<|END_RESPONSE|>"],
  },
  "gpt-oss": {
    open: "<|channel|>analysis<|message|>", close: "<|end|>", paired: true,
    words: {
      open: /^\s*analysis(?=[A-Z]|[\s\S]*?assistant(?:final|commentary| to=))/,
      likelyOpen: /^\s*analysis(?!:| to=)/,
      close: /assistant(?:final|commentary|(?= to=))/,
    },
    framing: ["<|start|>assistant", "<|channel|>final<|message|>", "<|channel|>commentary<|message|>"],
    ends: ["<|return|>", "<|call|>", "<|end|>"],
  },
  Muse: {
    open: "to=self<|message|>", close: "<|eom|>", paired: true,
    framing: ["<|start|>assistant", "to=user<|message|>"], ends: ["<|eom|>"],
  },
  Inkling: {
    open: "<|content_thinking|>", close: "<|end_message|>", paired: true,
    framing: ["<|message_model|>", "<|content_text|>"], ends: ["<|content_model_end_sampling|>", "<|end_message|>"],
  },
};

export const END_TOKENS: readonly string[] = Object.values(FAMILIES).flatMap(({ ends }) => ends ?? []);
