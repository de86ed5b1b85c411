import { type ReadRow, withTool } from "../../../dataset/rows.js";
import { packagePath } from "../../../files/package-path.js";
import { type AliasesFile, compileAliases } from "../../../rewards/index.js";
import type { SavedReply } from "./predictions.js";
import { type Scoring, scoreRow } from "./score-row.js";
import { addRow, emptyTally, type Tally } from "./tally.js";

export type Batch = [row: ReadRow, replies: readonly SavedReply[]][];

export interface ScoredBatch {
  /** Of `scores.jsonl`. */
  lines: string;
  tally: Tally;
}

/** Plain data, so that it reaches another thread. */
export type BatchSettings = Omit<Scoring, "aliases"> & { aliases: AliasesFile | undefined };

const QUEUED_PER_THREAD = 3;
/** Left alone, V8 sizes each worker's heap by the machine's memory, and lets garbage pile up to match. */
const WORKER_HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024 };

export function batchScorer(settings: BatchSettings): (batch: Batch) => ScoredBatch {
  const scoring = { ...settings, aliases: compileAliases(settings.aliases) };
  return (batch) => {
    const scored = { lines: "", tally: emptyTally() };
    for (const [row, replies] of batch) {
      const scores = scoreRow(withTool(row), replies, scoring);
      addRow(scored.tally, scores);
      for (const score of scores) scored.lines += `${JSON.stringify(score)}\n`;
    }
    return scored;
  };
}

/** Results come in the batches' order, and only a few batches are read ahead. One thread is the caller's own. */
export async function* scoreBatches(
  batches: AsyncIterable<Batch>,
  settings: BatchSettings,
  threads: number,
): AsyncGenerator<ScoredBatch> {
  if (threads === 1) {
    const score = batchScorer(settings);
    for await (const batch of batches) yield score(batch);
    return;
  }
  const { Piscina } = await import("piscina");
  const pool = new Piscina<string, ScoredBatch>({
    filename: packagePath("dist/src/evaluate/score/worker.js"),
    workerData: settings,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: QUEUED_PER_THREAD,
    resourceLimits: WORKER_HEAP,
  });
  try {
    const running: Promise<ScoredBatch>[] = [];
    for await (const batch of batches) {
      // As JSON, a long integer in a row is the same text on every thread.
      const result = pool.run(JSON.stringify(batch));
      // Its turn to be awaited never comes if an earlier batch fails.
      result.catch(() => {});
      if (running.push(result) >= threads * QUEUED_PER_THREAD) yield running.shift() as typeof result;
    }
    yield* running;
  } finally {
    await pool.destroy();
  }
}
