import { mismatchOf } from "../../../dataset/asked-row.js";
import type { Placed } from "../../../dataset/repeated-ids.js";
import { type DatasetFlags, type ReadRow, readRows, streamRows } from "../../../dataset/rows.js";
import { fileError } from "../../../files/index.js";
import type { RunDescription } from "../run-format.js";
import type { SavedReply } from "./predictions.js";
import type { ReplyStore } from "./reply-store.js";
import type { Batch } from "./score-batches.js";
import type { Tally } from "./tally.js";

type Job = DatasetFlags & { labels: string; description: RunDescription };

const REPLIES_PER_BATCH = 128;

async function* labelsOf({ labels: path, repeatedIds = "error", column }: Job): AsyncGenerator<Placed<ReadRow>[]> {
  if (repeatedIds === "error") return yield* streamRows([path], { column });
  // Choosing among repeats needs the whole file in memory.
  yield (await readRows([path], { repeatedIds, column })).map((row) => ({ path, line: 0, row }));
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

/** Each row with its replies, in the labels' order. Repeats are noted in `tally` and `repeatedLabels`. */
export async function* joinedBatches(
  job: Job,
  store: ReplyStore,
  tally: Tally,
  repeatedLabels: Set<string>,
): AsyncGenerator<Batch> {
  const { mode, rewrite } = job.description;
  let [batch, count]: [Batch, number] = [[], 0];
  for await (const labels of labelsOf(job)) {
    for (const { path, line, row } of labels) {
      let stored = store.take(row.custom_id);
      // Exported prompts have the mode after the id.
      if (stored?.length === 0 && mode) stored = store.take(`${row.custom_id}::${mode}`);
      if (!stored) {
        repeatedLabels.add(row.custom_id);
        continue;
      }
      for (const { asked } of stored) {
        const mismatch = asked && mismatchOf(row, rewrite === undefined ? asked : { truth: asked.truth });
        if (mismatch) throw fileError(path, line || undefined, mismatch);
      }
      const replies = oneForEachSample(stored);
      if (replies.length < stored.length) tally.ids.repeated.push(row.custom_id);
      batch.push([row, replies]);
      count += replies.length || 1;
      if (count < REPLIES_PER_BATCH) continue;
      yield batch;
      [batch, count] = [[], 0];
    }
  }
  yield batch;
}
