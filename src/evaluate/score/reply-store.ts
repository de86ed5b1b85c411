import { closeSync, writeFileSync } from "node:fs";
import type { Asked } from "../../../dataset/asked-row.js";
import { THINK_CLOSE, THINK_OPEN } from "../../../rewards/tags.js";
import type { Status } from "../run-format.js";
import { JsonLines } from "./json-lines.js";
import type { Prediction, SavedReply } from "./predictions.js";
import { openTemporaryFile, textReader } from "./temporary-file.js";

// Replies by row id, so that predictions may come in any order. A Map would do, but no other thread could read it,
// and a million replies would make the heap large and its collector slow.

const NONE = -1;

type Entry = [id: string, sample: number, status: Status, text: string | null, asked?: Asked];

/** One line of JSON for each reply, with the offset of its end and the hash of its id. */
export interface PackedReplies {
  lines: Uint8Array;
  ends: Uint32Array;
  hashes: Int32Array;
}

/** A chained hash table in shared memory. Entry `i` spans `offsets[i]` to `offsets[i + 1]` of `file`. */
export interface ReplyTable {
  file: number;
  offsets: Float64Array;
  hashes: Int32Array;
  newest: Int32Array;
  earlier: Int32Array;
}

/** Ids that count up get neighbouring buckets, which spares most look-ups a miss of the processor's cache. */
function hashOf(id: string): number {
  let hash = 0;
  for (let at = 0; at < id.length; at++) hash = (Math.imul(hash, 131) + id.charCodeAt(at)) | 0;
  return hash;
}

/** No benchmark score depends on the reasoning that opens a reply, which is nearly all of a reasoning model's. */
function withoutReasoning(text: string): string {
  const close = text.indexOf(THINK_CLOSE);
  if (close < 0) return text;
  const open = text.slice(0, close).indexOf(THINK_OPEN);
  return (open > 0 ? text.slice(0, open) + THINK_OPEN : "") + text.slice(close);
}

export function packReplies(predictions: readonly Prediction[], lines = new JsonLines()): PackedReplies {
  const ends: number[] = [];
  const hashes: number[] = [];
  for (const { id, replies, asked } of predictions) {
    for (const { sample, status, text } of replies) {
      const entry: Entry = [id, sample, status, text && withoutReasoning(text)];
      if (asked) entry.push(asked);
      ends.push(lines.add(entry));
      hashes.push(hashOf(id));
    }
  }
  return { lines: lines.take(), ends: new Uint32Array(ends), hashes: new Int32Array(hashes) };
}

export class ReplyStore {
  private readonly file = openTemporaryFile();
  private length = 0;
  private readonly batches: { start: number; ends: Uint32Array; hashes: Int32Array }[] = [];

  add({ lines, ends, hashes }: PackedReplies): void {
    this.batches.push({ start: this.length, ends, hashes });
    writeFileSync(this.file, lines);
    this.length += lines.length;
  }

  /** Ends the adding. */
  toTable(): ReplyTable {
    const count = this.batches.reduce((total, { ends }) => total + ends.length, 0);
    const integers = (length: number) => new Int32Array(new SharedArrayBuffer(4 * length));
    const [hashes, earlier] = [integers(count), integers(count)];
    const newest = integers(2 ** Math.ceil(Math.log2(count + 1))).fill(NONE);
    const offsets = new Float64Array(new SharedArrayBuffer(8 * (count + 1)));
    let entry = 0;
    for (const batch of this.batches.splice(0)) {
      batch.hashes.forEach((hash, index) => {
        const bucket = hash & (newest.length - 1);
        hashes[entry] = hash;
        earlier[entry] = newest[bucket] as number;
        newest[bucket] = entry;
        offsets[++entry] = batch.start + (batch.ends[index] as number);
      });
    }
    return { file: this.file, offsets, hashes, newest, earlier };
  }

  close(): void {
    closeSync(this.file);
  }
}

/** Roughly, since a few ids share a bucket. */
export function repliesPerId({ hashes, newest }: ReplyTable): number {
  return (
    hashes.length /
    Math.max(
      1,
      newest.reduce((used, entry) => used + Number(entry !== NONE), 0),
    )
  );
}

export interface StoredReply extends SavedReply {
  entry: number;
  asked?: Asked;
}

export class ReplyReader {
  private readonly readText: ReturnType<typeof textReader>;

  constructor(private readonly table: ReplyTable) {
    this.readText = textReader(table.file);
  }

  /** Newest first. */
  repliesTo(id: string): StoredReply[] {
    const { hashes, newest, earlier } = this.table;
    const hash = hashOf(id);
    const replies: StoredReply[] = [];
    for (let entry = newest[hash & (newest.length - 1)] as number; entry !== NONE; entry = earlier[entry] as number) {
      if (hashes[entry] !== hash) continue;
      const [storedId, sample, status, text, asked] = this.read(entry);
      if (storedId === id) replies.push({ sample, status, text, entry, asked });
    }
    return replies;
  }

  idOf(entry: number): string {
    return this.read(entry)[0];
  }

  private read(entry: number): Entry {
    const { offsets } = this.table;
    return JSON.parse(this.readText(offsets[entry] as number, offsets[entry + 1] as number));
  }
}
