import { statSync } from "node:fs";
import { formatOf, type Located, readRecords } from "../../../dataset/files/index.js";
import { lineSplitter, SPANS_LINES } from "../../../dataset/files/read-json.js";
import { asBuffer, type ByteChunk, decodeChunk, NEWLINE, readByteChunks } from "../../../dataset/files/text.js";

/** A piece of a file, and the unit of a thread's work. JSONL stays bytes, since parsing is half of that work. */
export interface Stretch {
  path: string;
  /** The place of its first record in the file, from 1. */
  firstPosition: number;
  content: ByteChunk | Located[];
}

type Content = Stretch["content"];
type Reader = (path: string) => AsyncGenerator<Located[]>;

export function recordsOf({ path, content }: Stretch): Located[] {
  return Array.isArray(content) ? content : lineSplitter(path).split(decodeChunk(path, content));
}

async function* contentsOf(path: string, read: Reader): AsyncGenerator<Content> {
  // A pipe cannot be read again after a look at its start.
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  if (formatOf(path) !== "json" || !isFile) return yield* read(path);
  let isLines = false;
  for await (const chunk of readByteChunks(path)) {
    if (!isLines) {
      const { text } = decodeChunk(path, chunk);
      if (text.trim() === "") continue;
      if (SPANS_LINES.test(text) || !text.trim().includes("\n")) return yield* read(path);
      isLines = true;
    }
    yield chunk;
  }
}

const OPENING_BRACE = 0x7b;

function countOf(content: Content): number {
  if (Array.isArray(content)) return content.length;
  const bytes = asBuffer(content.bytes);
  let count = 0;
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    if (bytes[start] === OPENING_BRACE || bytes.toString("utf8", start, end).trim() !== "") count++;
  }
  return count;
}

function joined(first: Content, second: Content): Content {
  if (Array.isArray(first)) return first.concat(second as Located[]);
  return { firstLine: first.firstLine, bytes: Buffer.concat([first.bytes, (second as ByteChunk).bytes]) };
}

/** Cuts a file into stretches of `leastRecords` or more, if it has so many. */
export async function* readStretches(
  path: string,
  leastRecords: number,
  read: Reader = readRecords,
): AsyncGenerator<Stretch> {
  let held: Content | undefined;
  let heldCount = 0;
  let next: Content | undefined;
  let nextCount = 0;
  let firstPosition = 1;
  for await (const content of contentsOf(path, read)) {
    next = next ? joined(next, content) : content;
    nextCount += countOf(content);
    if (nextCount < leastRecords) continue;
    // One stretch is held back, for the file's short remainder to join.
    if (held) yield { path, firstPosition, content: held };
    firstPosition += heldCount;
    [held, heldCount, next, nextCount] = [next, nextCount, undefined, 0];
  }
  const last = held && next ? joined(held, next) : (held ?? next);
  if (last) yield { path, firstPosition, content: last };
}
