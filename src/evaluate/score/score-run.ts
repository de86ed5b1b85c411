import { join } from "node:path";
import { mismatchOf } from "../../../dataset/asked-row.js";
import { fileError, readRecords, writeFileAtomic } from "../../../dataset/files/index.js";
import type { Placed } from "../../../dataset/repeated-ids.js";
import { type DatasetFlags, loadRows, type ReadRow, streamRows, withTool } from "../../../dataset/rows.js";
import type { Taxonomy } from "../../../dataset/taxonomy.js";
import {
  type AliasesFile,
  compileAliases,
  DrygradeError,
  type Profile,
  RULES_VERSION,
} from "../../../rewards/index.js";
import { type AnswerSettings, answerSettingsOf } from "../../../rewards/reply/types.js";
import { type Metrics, RUN_FILES, RUN_VERSION, type RunDescription } from "../run-format.js";
import { someIds } from "../some-ids.js";
import { readPrediction, type SavedReply } from "./predictions.js";
import { ReplyStore } from "./reply-store.js";
import { scoreRow } from "./score-row.js";
import { addRow, emptyTally, groupOf, passAtKOf, type Tally, taxonomyGroupsOf } from "./tally.js";

export interface ScoreJob extends DatasetFlags, Partial<AnswerSettings> {
  labels: string;
  predictions: readonly string[];
  out: string;
  profile: Profile;
  aliases?: AliasesFile;
  taxonomy?: Taxonomy;
  /** Counts missing and failed predictions as zero, where they would be refused. */
  allowErrors?: boolean;
  description: RunDescription;
}

export type RunSummary = ReturnType<typeof summarize>;

/** Of the text that is written at a time. One row may have hundreds of samples. */
const WRITE_LENGTH = 1 << 16;

interface Totals {
  tally: Tally;
  unknownIds: string[];
}

/** Writes `scores.jsonl`, in the labels' order, and `summary.json`. After an error both are as they were. */
export async function scoreRun(job: ScoreJob): Promise<RunSummary> {
  const store = new ReplyStore();
  try {
    const described = await storePredictions(job, store);
    const totals: Totals = { tally: emptyTally(), unknownIds: [] };
    await writeFileAtomic(join(job.out, RUN_FILES.scores), scoreLines(job, store, totals));
    const summary = summarize(job, described, totals);
    await writeFileAtomic(join(job.out, RUN_FILES.summary), `${JSON.stringify(summary, null, 2)}\n`);
    return summary;
  } finally {
    store.close();
  }
}

/** Returns the job's description, completed with what the files say. */
async function storePredictions(job: ScoreJob, store: ReplyStore): Promise<RunDescription> {
  const tokens = { input: 0, output: 0 };
  let { model } = job.description;
  for (const path of job.predictions) {
    for await (const batch of readRecords(path)) {
      const predictions = batch.map((located) => readPrediction(path, located));
      store.add(predictions);
      for (const prediction of predictions) {
        model ??= prediction.model || undefined;
        tokens.input += prediction.inputTokens;
        tokens.output += prediction.outputTokens;
      }
    }
  }
  return { ...job.description, model, tokens: tokens.input + tokens.output > 0 ? tokens : undefined };
}

async function* labelsOf({ labels: path, repeatedIds = "error", column }: ScoreJob): AsyncGenerator<Placed<ReadRow>[]> {
  if (repeatedIds === "error") return yield* streamRows([path], { column });
  // Choosing among repeats needs the whole file in memory.
  yield (await loadRows([path], { repeatedIds, column })).map((row) => ({ path, line: 0, row }));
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

async function* scoreLines(job: ScoreJob, store: ReplyStore, totals: Totals): AsyncGenerator<string> {
  const { profile, taxonomy, description } = job;
  const scoring = { profile, answers: answerSettingsOf(job), aliases: compileAliases(job.aliases), taxonomy };
  const { tally } = totals;
  const repeatedLabels = new Set<string>();
  let lines = "";
  for await (const labels of labelsOf(job)) {
    for (const { path, line, row: read } of labels) {
      const row = withTool(read);
      let stored = store.take(row.custom_id);
      // Exported prompts have the mode after the id.
      if (stored?.length === 0 && description.mode) stored = store.take(`${row.custom_id}::${description.mode}`);
      if (!stored) {
        repeatedLabels.add(row.custom_id);
        continue;
      }
      for (const { asked } of stored) {
        const mismatch = asked && mismatchOf(row, description.rewrite === undefined ? asked : { truth: asked.truth });
        if (mismatch) throw fileError(path, line || undefined, mismatch);
      }
      const replies = oneForEachSample(stored);
      if (replies.length < stored.length) tally.ids.repeated.push(row.custom_id);
      const scores = scoreRow(row, replies, scoring);
      addRow(tally, scores);
      for (const score of scores) lines += `${JSON.stringify(score)}\n`;
      if (lines.length < WRITE_LENGTH) continue;
      yield lines;
      lines = "";
    }
  }
  yield lines;
  totals.unknownIds = store.untakenIds();
  checkJoin(job, totals, [...repeatedLabels]);
  if (!job.allowErrors) refuseGaps(tally);
}

function checkJoin(job: ScoreJob, { tally, unknownIds }: Totals, repeatedLabels: readonly string[]): void {
  if (repeatedLabels.length > 0) {
    const fix = "Give each row its own custom_id, or pass --repeated-ids first (or last) to keep one row per id";
    throw fileError(
      job.labels,
      undefined,
      `repeated ids (${repeatedLabels.length}): ${someIds(repeatedLabels)}. ${fix}`,
    );
  }
  const { ok, truncated, refused, failed } = tally.statuses;
  if (ok + truncated + refused > 0) return;
  if (failed > 0) throw new DrygradeError("no_predictions", `all ${failed} predictions are failures, not replies`);
  const cause =
    unknownIds.length === 0
      ? `${job.predictions.join(", ")} holds no predictions`
      : `no prediction's id is in the labels. Predictions have ${someIds(unknownIds)}; labels have ${someIds(tally.ids.missing)}`;
  throw new DrygradeError("no_predictions", cause);
}

/** A zero for a reply that the model never gave would pass for its mistake. */
function refuseGaps({ statuses, ids }: Tally): void {
  const gaps = (["failed", "missing"] as const)
    .filter((kind) => statuses[kind] > 0)
    .map((kind) => `${statuses[kind]} ${kind} (${someIds(ids[kind])})`);
  if (gaps.length === 0) return;
  const fix = "Add their replies to --predictions, or pass --allow-errors to count them as zero";
  throw new DrygradeError("no_predictions", `nothing was scored, as predictions have ${gaps.join(" and ")}. ${fix}`);
}

function summarize(job: ScoreJob, { tokens, ...description }: RunDescription, { tally, unknownIds }: Totals) {
  const { ok, truncated, refused, failed, missing } = tally.statuses;
  const [all, answered] = [groupOf(tally, "all"), groupOf(tally, "answered")];
  return {
    version: RUN_VERSION,
    summary: all.summary as Metrics,
    answered_summary: answered.summary,
    counts: {
      rows: all.rows,
      answered: answered.rows,
      replies: ok + truncated + refused + failed,
      ...{ truncated, refused, failed, missing },
      repeated: tally.ids.repeated.length,
      unknown: unknownIds.length,
    },
    pass_at_k: passAtKOf(tally),
    tokens: tokens ?? null,
    config: { ...description, profile: job.profile, rules_version: RULES_VERSION },
    ...(job.taxonomy ? taxonomyGroupsOf(tally) : { dimensions: null, phases: null, without_dimension: null }),
    aliases: job.aliases ?? null,
    repeated_ids: tally.ids.repeated,
    unknown_ids: unknownIds,
    failed_ids: tally.ids.failed,
    missing_ids: tally.ids.missing,
  };
}
