import { truthFields } from "../../rewards/index.js";
import type { Message, Mode } from "../prompts/index.js";
import type { Row } from "../rows.js";
import type { Format, Purpose } from "./formats.js";

/** One record before it is laid out. `reply` is there for SFT and DPO, and `worseReply` for DPO. */
export interface Example {
  row: Row;
  mode: Mode;
  prompt: Message[];
  reply?: string;
  worseReply?: string;
}

export const LIST_COLUMNS = ["alternatives", "slots"] as const;

/** What a record takes from its file. */
export interface Placement {
  index: number;
  split: string;
  /** Those of `LIST_COLUMNS` that any row fills. Arrow wants the same columns in every record. */
  lists: readonly (typeof LIST_COLUMNS)[number][];
}

interface Layout {
  record(example: Example, placement: Placement): object;
  /** What the trainer must be told, to read the file as meant. */
  usage?: string;
  /** The one file type that the trainer reads, where it does not read both. */
  reads?: "JSONL" | "Parquet";
}

const idOf = ({ row, mode }: Example): string => `${row.custom_id}::${mode}`;
const identity = (example: Example) => ({ custom_id: idOf(example), mode: example.mode });
const turn = (content = ""): Message[] => [{ role: "assistant", content }];
const chat = ({ prompt, reply }: Example): Message[] => [...prompt, ...turn(reply)];
const chatRecord = (example: Example) => ({ messages: chat(example), ...identity(example) });

/** KaliBench's columns. Labels are JSON text, since Arrow would pad an object with every other row's flags. */
function withColumns(example: Example, { lists }: Placement, fields: object): object {
  const { query, tool_name, ground_truth_command, optional_args, positional_args } = example.row;
  const columns: Record<string, string> = {
    custom_id: idOf(example),
    mode: example.mode,
    query,
    tool_name,
    ground_truth_command,
    // A row without labels is read from its command alone, which `{}` would not say.
    optional_args: JSON.stringify(optional_args ?? null),
    positional_args: JSON.stringify(positional_args ?? null),
  };
  for (const name of lists) columns[name] = JSON.stringify(example.row[name] ?? []);
  return Object.assign(columns, fields);
}

/** The whole truth as JSON text, for trainers that pass one value to the reward. */
function label(example: Example): string {
  return JSON.stringify({ custom_id: idOf(example), ...truthFields(example.row) });
}

// verl and OpenRLHF report their validation scores by this name.
const sourceOf = ({ mode }: Example): string => `drygrade/${mode}`;

// OpenRLHF turns `<image>` into a picture slot, and forensic tools have that word in their usage lines.
const withoutImageSlots = (prompt: Message[]): Message[] =>
  prompt.map(({ role, content }) => ({ role, content: content.replaceAll("<image>", "<IMAGE>") }));

export const LAYOUTS: Record<Format, Partial<Record<Purpose, Layout>>> = {
  trl: {
    grpo: { record: (example, at) => withColumns(example, at, { prompt: example.prompt }) },
    sft: {
      record: (example, at) => withColumns(example, at, { prompt: example.prompt, completion: turn(example.reply) }),
    },
    dpo: {
      record: (example) => ({
        ...identity(example),
        prompt: example.prompt,
        chosen: turn(example.reply),
        rejected: turn(example.worseReply),
      }),
    },
  },
  verl: {
    grpo: {
      record: (example, { index, split }) => ({
        data_source: sourceOf(example),
        prompt: example.prompt,
        ability: "shell",
        reward_model: { style: "rule", ground_truth: label(example) },
        extra_info: { index, split, ...identity(example) },
      }),
      usage: "reward.custom_reward_function.path=pkg://drygrade.verl reward.custom_reward_function.name=compute_score",
    },
    sft: { record: chatRecord, reads: "Parquet" },
  },
  openrlhf: {
    grpo: {
      record: (example) => ({
        input: withoutImageSlots(example.prompt),
        label: label(example),
        datasource: sourceOf(example),
        ...identity(example),
      }),
      usage: "--data.input_key input --data.label_key label --data.apply_chat_template",
    },
    sft: {
      record: (example) => ({ input: example.prompt, output: turn(example.reply), ...identity(example) }),
      usage: "--data.input_key input --data.output_key output --data.apply_chat_template",
    },
    dpo: {
      record: (example) => ({
        chosen: chat(example),
        rejected: [...example.prompt, ...turn(example.worseReply)],
        ...identity(example),
      }),
      usage: "--data.apply_chat_template",
    },
  },
  slime: {
    grpo: {
      record: (example) => ({ input: example.prompt, label: label(example), metadata: identity(example) }),
      usage: "--input-key input --label-key label --apply-chat-template",
    },
    sft: {
      record: (example) => ({ messages: chat(example), metadata: identity(example) }),
      usage: "--input-key messages",
    },
  },
  "nemo-gym": {
    grpo: {
      record: (example, at) => withColumns(example, at, { responses_create_params: { input: example.prompt } }),
      reads: "JSONL",
    },
    sft: { record: chatRecord, reads: "JSONL" },
  },
  openai: {
    grpo: { record: (example, at) => withColumns(example, at, { messages: example.prompt }), reads: "JSONL" },
    sft: { record: (example) => ({ messages: chat(example) }), reads: "JSONL" },
    dpo: {
      record: ({ prompt, reply, worseReply }) => ({
        input: { messages: prompt },
        preferred_output: turn(reply),
        non_preferred_output: turn(worseReply),
      }),
      reads: "JSONL",
    },
  },
};
