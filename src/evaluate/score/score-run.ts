import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileError, writeFileAtomic } from "../../../dataset/files/index.js";
import { readDataset } from "../../../dataset/layouts/index.js";
import { type DatasetFlags, loadRows, paddingNotice } from "../../../dataset/rows.js";
import type { Taxonomy } from "../../../dataset/taxonomy.js";
import { type AliasesFile, DrygradeError, type Profile, RULES_VERSION } from "../../../rewards/index.js";
import { sum } from "../../../rewards/moments.js";
import { type AnswerSettings, answerSettingsOf } from "../../../rewards/reply/types.js";
import { type Metrics, RUN_FILES, RUN_VERSION, type RunDescription } from "../run-format.js";
import { someIds } from "../some-ids.js";
import { ReplyReader, ReplyStore, type ReplyTable, repliesPerId } from "./reply-store.js";
import { readStretches, type Stretch } from "./stretches.js";
import { emptyTally, groupOf, mergeTally, passAtKOf, type Tally, taxonomyGroupsOf } from "./tally.js";
import { startTaskRunner, type TaskRunner } from "./task-runner.js";
import type { LabelsTask } from "./tasks.js";

export interface ScoreJob extends DatasetFlags, Partial<AnswerSettings> {
  labels: string;
  predictions: readonly string[];
  out: string;
  profile: Profile;
  aliases?: AliasesFile;
  taxonomy?: Taxonomy;
  threads?: number;
  /** Counts missing and failed predictions as zero, where they would be refused. */
  allowErrors?: boolean;
  description: RunDescription;
}

export type RunSummary = ReturnType<typeof summarize>;

/** Below this, starting threads takes longer than they save. */
const THREADED_BYTES = 32 * 2 ** 20;
/** Each thread has a heap of its own, and more would pass 400 MB. */
const MOST_THREADS = 3;
/** Arrow's padding is told from honest labels by comparing rows, so a stretch of labels must have many. */
const LEAST_LABELS = 64;
const SAMPLES_PER_SLICE = 3;

function threadsFor({ labels, predictions }: ScoreJob): number {
  const bytes = sum([labels, ...predictions].map((path) => statSync(path, { throwIfNoEntry: false })?.size ?? 0));
  return bytes < THREADED_BYTES ? 1 : Math.min(availableParallelism(), MOST_THREADS);
}

/** Writes `scores.jsonl`, in the labels' order, and `summary.json`. After an error both are as they were. */
export async function scoreRun(job: ScoreJob): Promise<RunSummary> {
  const { profile, aliases, taxonomy, description } = job;
  const idSuffix = description.mode && `::${description.mode}`;
  const settings = {
    profile,
    answers: answerSettingsOf(job),
    aliases,
    taxonomy,
    idSuffix,
    isRewritten: description.rewrite !== undefined,
  };
  const runner = await startTaskRunner(settings, job.threads ?? threadsFor(job));
  const store = new ReplyStore();
  try {
    const described = await storePredictions(job, runner, store);
    const totals: Totals = { tally: emptyTally(), unknownIds: [] };
    await writeFileAtomic(join(job.out, RUN_FILES.scores), scoreLines(job, runner, store.toTable(), totals));
    const summary = summarize(job, described, totals);
    await writeFileAtomic(join(job.out, RUN_FILES.summary), `${JSON.stringify(summary, null, 2)}\n`);
    return summary;
  } finally {
    await runner.close();
    store.close();
  }
}

/** Returns the job's description, completed with what the files say. */
async function storePredictions(job: ScoreJob, runner: TaskRunner, store: ReplyStore): Promise<RunDescription> {
  const tokens = { input: 0, output: 0 };
  let { model } = job.description;
  for (const path of job.predictions) {
    for await (const read of runner.map("readPredictions", readStretches(path, 1))) {
      store.add(read.replies);
      model ??= read.model;
      tokens.input += read.inputTokens;
      tokens.output += read.outputTokens;
    }
  }
  return { ...job.description, model, tokens: tokens.input + tokens.output > 0 ? tokens : undefined };
}

async function* labelStretches({ labels: path, repeatedIds = "error", column }: ScoreJob): AsyncGenerator<Stretch> {
  if (repeatedIds === "error" && !column) return yield* readStretches(path, LEAST_LABELS, readDataset);
  // Choosing among repeats, or finding that no row has a named column, needs the whole file in memory.
  const records = (await loadRows([path], { repeatedIds, column })).map((record) => ({ line: 0, record }));
  for (let start = 0; start < records.length; start += LEAST_LABELS) {
    yield { path, firstPosition: start + 1, content: records.slice(start, start + LEAST_LABELS) };
  }
}

/** With hundreds of samples to a row, the scores of a whole stretch would take too much memory. */
async function* labelTasks(job: ScoreJob, table: ReplyTable): AsyncGenerator<LabelsTask> {
  const slices = Math.max(1, Math.ceil(repliesPerId(table) / SAMPLES_PER_SLICE));
  for await (const stretch of labelStretches(job)) {
    for (let slice = 0; slice < slices; slice++) yield { ...stretch, table, slice, slices };
  }
}

interface Totals {
  tally: Tally;
  unknownIds: string[];
}

async function* scoreLines(
  job: ScoreJob,
  runner: TaskRunner,
  table: ReplyTable,
  totals: Totals,
): AsyncGenerator<Uint8Array> {
  const { tally } = totals;
  const reader = new ReplyReader(table);
  const used = new Uint8Array(table.hashes.length);
  const repeatedLabels = new Set<string>();
  let padding = 0;
  for await (const scored of runner.map("scoreLabels", labelTasks(job, table))) {
    for (const entry of scored.entries) {
      if (used[entry]) repeatedLabels.add(reader.idOf(entry));
      used[entry] = 1;
    }
    mergeTally(tally, scored.tally);
    padding += scored.padding;
    yield scored.lines;
  }
  tally.ids.missing.toSorted().forEach((id, index, sorted) => {
    if (id === sorted[index - 1]) repeatedLabels.add(id);
  });
  const unknownIds = new Set<string>();
  for (let entry = used.indexOf(0); entry >= 0; entry = used.indexOf(0, entry + 1)) unknownIds.add(reader.idOf(entry));
  totals.unknownIds = [...unknownIds];
  checkJoin(job, totals, [...repeatedLabels]);
  if (!job.allowErrors) refuseGaps(tally);
  if (padding > 0) console.error(paddingNotice(job.labels, padding));
}

function checkJoin(job: ScoreJob, { tally, unknownIds }: Totals, repeatedLabels: readonly string[]): void {
  const { rows } = groupOf(tally, "all");
  if (rows === 0) throw fileError(job.labels, undefined, "holds no rows");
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
