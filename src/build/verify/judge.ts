import { z } from "zod";
import type { Row } from "../../../dataset/rows.js";
import { digestOf } from "../../../files/digest.js";
import { judgeAll } from "../../llm/ask-all.js";
import type { ModelClient } from "../../llm/index.js";
import { judgeMessages, type Verdict, verdictSchema } from "../prompts.js";
import type { Documentation } from "../tool-help.js";

const FORMAT = { format: "drygrade-verdicts", version: 1, schema: verdictSchema.extend({ key: z.string() }) };

/** KaliBench's `model_verification`. An error stands in place of a verdict, never as one. */
export type Judged = { model: string } & ({ model_output: Verdict } | { error: string });

export interface JudgeJob {
  client: ModelClient;
  docs: Documentation;
  checkpoint: string;
  maxDocChars: number;
}

/** A verdict is reused only for the same model, pair and documentation, whatever the row's id is. */
export async function judgeRows(rows: readonly Row[], job: JudgeJob): Promise<Map<Row, Judged>> {
  const { client, docs, checkpoint, maxDocChars } = job;
  const { model } = client.settings;
  const judged = await judgeAll(client, rows, {
    checkpoint,
    format: FORMAT,
    keyOf({ tool_name, query, ground_truth_command }) {
      const help = docs.find(tool_name);
      const shown = Math.min(help?.text.length ?? 0, maxDocChars);
      return digestOf([model, tool_name, help?.digest, shown, query, ground_truth_command]);
    },
    request({ tool_name: tool, query, ground_truth_command: command }) {
      const subject = { tool, text: docs.find(tool)?.text ?? "", maxDocChars };
      return { messages: judgeMessages(subject, { query, command }), schema: verdictSchema };
    },
  });
  return new Map(
    judged.map(({ item, verdict, error = "" }) => [
      item,
      verdict ? { model, model_output: verdict } : { model, error },
    ]),
  );
}
