import { z } from "zod";
import type { Row } from "../../../dataset/rows.js";
import { digestOf } from "../../../files/digest.js";
import { openJournal } from "../../../files/journal.js";
import type { ModelClient } from "../../llm/index.js";
import { askAll } from "../ask.js";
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
  const verdicts = new Map<string, Verdict>();
  const journal = await openJournal(checkpoint, FORMAT, ({ key, ...verdict }) => verdicts.set(key, verdict));

  const keyed = rows.map((row) => {
    const { tool_name, query, ground_truth_command } = row;
    const help = docs.find(tool_name);
    const shown = Math.min(help?.text.length ?? 0, maxDocChars);
    return [digestOf([model, tool_name, help?.digest, shown, query, ground_truth_command]), row] as const;
  });
  const distinct = new Map(keyed);
  const items = [...distinct.keys()].filter((key) => !verdicts.has(key));
  const errors = await askAll(client, {
    label: "judge",
    items,
    done: distinct.size - items.length,
    request(key) {
      const { tool_name: tool, query, ground_truth_command: command } = distinct.get(key) as Row;
      const subject = { tool, text: docs.find(tool)?.text ?? "", maxDocChars };
      return { messages: judgeMessages(subject, { query, command }), schema: verdictSchema };
    },
    save(key, verdict) {
      journal.append({ key, ...verdict });
      verdicts.set(key, verdict);
    },
  }).finally(journal.close);

  return new Map(
    keyed.map(([key, row]) => {
      const model_output = verdicts.get(key);
      return [row, model_output ? { model, model_output } : { model, error: errors.get(key) as string }];
    }),
  );
}
