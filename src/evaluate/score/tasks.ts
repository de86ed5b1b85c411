import { mismatchOf } from "../../../dataset/asked-row.js";
import { fileError } from "../../../dataset/files/index.js";
import { toRows } from "../../../dataset/rows.js";
import type { Taxonomy } from "../../../dataset/taxonomy.js";
import { type AliasesFile, type AnswerSettings, compileAliases, type Profile } from "../../../rewards/index.js";
import { sum } from "../../../rewards/moments.js";
import { JsonLines } from "./json-lines.js";
import { readLabelRecord } from "./label-record.js";
import { readPrediction, type SavedReply } from "./predictions.js";
import { packReplies, ReplyReader, type ReplyTable } from "./reply-store.js";
import { scoreRow } from "./score-row.js";
import { recordsOf, type Stretch } from "./stretches.js";
import { addRow, emptyTally, type Tally } from "./tally.js";

/** Plain data, from which any thread makes the same tasks. */
export interface TaskSettings {
  profile: Profile;
  answers: AnswerSettings;
  aliases: AliasesFile | undefined;
  taxonomy: Taxonomy | undefined;
  /** May follow a row's id in the predictions, as it does in exported prompts. */
  idSuffix: string | undefined;
  /** Then the predictions' queries may differ from the labels'. */
  isRewritten: boolean;
}

/** The rows of a stretch of labels that one task scores: the `slice`th of `slices` equal shares. */
export interface LabelsTask extends Stretch {
  table: ReplyTable;
  slice: number;
  slices: number;
}

export interface ScoredStretch {
  /** Lines of `scores.jsonl`. */
  lines: Uint8Array;
  tally: Tally;
  /** The entries of the reply table that the rows used. */
  entries: number[];
  /** How many labels were Arrow's padding. */
  padding: number;
}

/** Of repeats the last counts, as in KaliBench, except that a failure never replaces a reply. */
function oneForEachSample(newestFirst: readonly SavedReply[]): readonly SavedReply[] {
  if (newestFirst.length < 2) return newestFirst;
  const samples = new Map<number, SavedReply>();
  for (const reply of newestFirst) {
    if ((samples.get(reply.sample)?.status ?? "failed") === "failed") samples.set(reply.sample, reply);
  }
  return [...samples.values()].sort((a, b) => a.sample - b.sample);
}

function readLabels(stretch: Stretch) {
  const { path, firstPosition } = stretch;
  const records = recordsOf(stretch).map((located) => readLabelRecord(path, located));
  let padding = 0;
  const rows = toRows(path, records, firstPosition, (dropped) => {
    padding = dropped;
  });
  return { firstPosition, rows, padding };
}

/** The work on one stretch of each file. No task depends on another, so stretches may run on any thread. */
export function createTasks({ profile, answers, aliases, taxonomy, idSuffix, isRewritten }: TaskSettings) {
  const scoring = { profile, answers, aliases: compileAliases(aliases), taxonomy };
  const lines = new JsonLines();
  let sliced: ReturnType<typeof readLabels> | undefined;
  return {
    readPredictions(stretch: Stretch) {
      const predictions = recordsOf(stretch).map((located) => readPrediction(stretch.path, located));
      return {
        replies: packReplies(predictions, lines),
        model: predictions.find(({ model }) => model)?.model,
        inputTokens: sum(predictions.map(({ inputTokens }) => inputTokens)),
        outputTokens: sum(predictions.map(({ outputTokens }) => outputTokens)),
      };
    },

    scoreLabels({ table, slice, slices, ...stretch }: LabelsTask): ScoredStretch {
      // Slices of one stretch come one after another, and need not each parse it.
      const labels = sliced?.firstPosition === stretch.firstPosition ? sliced : readLabels(stretch);
      if (slices > 1) sliced = labels;
      const { rows, padding } = labels;
      const reader = new ReplyReader(table);
      const tally = emptyTally();
      const entries: number[] = [];
      const boundary = (index: number) => Math.floor((rows.length * index) / slices);
      for (const { row, line } of rows.slice(boundary(slice), boundary(slice + 1))) {
        let stored = reader.repliesTo(row.custom_id);
        if (stored.length === 0 && idSuffix) stored = reader.repliesTo(row.custom_id + idSuffix);
        for (const { entry, asked } of stored) {
          const mismatch = asked && mismatchOf(row, isRewritten ? { truth: asked.truth } : asked);
          if (mismatch) throw fileError(stretch.path, line || undefined, mismatch);
          entries.push(entry);
        }
        const replies = oneForEachSample(stored);
        if (replies.length < stored.length) tally.ids.repeated.push(row.custom_id);
        const scores = scoreRow(row, replies, scoring);
        addRow(tally, scores);
        for (const score of scores) lines.add(score);
      }
      return { lines: lines.take(), tally, entries, padding: slice === 0 ? padding : 0 };
    },
  };
}

export type Tasks = ReturnType<typeof createTasks>;
