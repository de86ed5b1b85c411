import { DrygradeError } from "../../rewards/errors.js";
import { resolveSource } from "../cache.js";
import { formatOf, refuseOverwritingInput, writeRecords } from "../files/index.js";
import { type PromptFlags, promptInputs } from "../prompts/index.js";
import { type DatasetFlags, STARTER } from "../rows.js";
import { FORMATS, type Format, type Purpose } from "./formats.js";
import { type Example, LAYOUTS, LIST_COLUMNS } from "./layouts.js";
import { parquetSchemaOf } from "./parquet-schema.js";

/** The flags that `export` and `select` share. */
export interface OutputFlags extends PromptFlags, DatasetFlags {
  for: Purpose;
  format: Format;
  out: string;
  split: string;
  dataset?: string[];
}

/** An example whose prompt is built when it is written, so that the prompts are never all in memory. */
export type PlannedExample = Omit<Example, "prompt"> & { prompt: () => Example["prompt"] };

export const sourcesOf = ({ dataset }: OutputFlags): string[] => dataset ?? [STARTER.rows];

/** Refuses an output that cannot work, before any work is done. */
export async function checkOutput(
  flags: OutputFlags,
  otherInputs: readonly (string | undefined)[] = [],
): Promise<void> {
  if (!LAYOUTS[flags.format][flags.for]) {
    const able = FORMATS.filter((format) => LAYOUTS[format][flags.for]).join(", ");
    throw new DrygradeError("no_layout", `${flags.format} has no layout for ${flags.for}; these have: ${able}`);
  }
  if (formatOf(flags.out) === "csv") {
    throw new DrygradeError(
      "bad_output",
      `${flags.out}: CSV cannot hold chat messages; name a .jsonl or .parquet file`,
    );
  }
  const inputs = [...sourcesOf(flags).map(resolveSource), ...promptInputs(flags), ...otherInputs];
  await refuseOverwritingInput(flags.out, inputs);
}

/** Writes the examples in the trainer's layout, and returns the lines to tell the user. */
export async function writeExamples(examples: readonly PlannedExample[], flags: OutputFlags): Promise<string[]> {
  const layout = LAYOUTS[flags.format][flags.for];
  const [first] = examples;
  if (!layout || !first) throw new DrygradeError("nothing_to_write", `no row is left to write to ${flags.out}`);
  const lists = LIST_COLUMNS.filter((name) => examples.some(({ row }) => row[name]?.length));
  const recordOf = ({ row, mode, prompt, reply, worseReply }: PlannedExample, index: number): object => {
    const example = { row, mode, prompt: prompt(), reply, worseReply };
    return wellFormed(layout.record(example, { index, split: flags.split, lists }));
  };
  function* records(): Generator<object> {
    for (const [index, example] of examples.entries()) yield recordOf(example, index);
  }
  await writeRecords(flags.out, records(), { parquetSchema: parquetSchemaOf(recordOf(first, 0)) });

  const counts = new Map<string, number>();
  for (const { mode } of examples) counts.set(mode, (counts.get(mode) ?? 0) + 1);
  const byMode = Array.from(counts, ([mode, count]) => `${count} ${mode}`).join(", ");
  const lines = [`Wrote ${examples.length} records to ${flags.out} (${byMode}).`];
  if (layout.usage) lines.push(`Give ${flags.format} these settings: ${layout.usage}`);
  if (layout.reads && (layout.reads === "Parquet") !== (formatOf(flags.out) === "parquet")) {
    lines.push(`Note that ${flags.format} reads this data from ${layout.reads} only.`);
  }
  return lines;
}

/** Replaces lone surrogates, in place: one of them makes Arrow refuse the whole file. */
function wellFormed<T extends object>(record: T): T {
  const fields = record as Record<string, unknown>;
  for (const key in fields) {
    const value = fields[key];
    if (typeof value === "object" && value) wellFormed(value);
    else if (typeof value === "string" && !value.isWellFormed()) fields[key] = value.toWellFormed();
  }
  return record;
}
