import { randomUUID } from "node:crypto";
import { openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Enough that reads in order seldom reach the system, and little enough that reads out of order stay cheap. */
const READ_AHEAD_BYTES = 4096;

/** The file loses its name at once, so even a killed process leaves nothing. */
export function openTemporaryFile(): number {
  const path = join(tmpdir(), `drygrade-${randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return file;
}

/** Reads text between two offsets of a file that no longer changes. */
export function textReader(file: number): (start: number, end: number) => string {
  let window = Buffer.allocUnsafe(READ_AHEAD_BYTES);
  let windowStart = 0;
  let windowEnd = 0;
  return (start, end) => {
    if (start < windowStart || end > windowEnd) {
      if (end - start > window.length) window = Buffer.allocUnsafe(end - start);
      windowStart = start;
      windowEnd = start + readSync(file, window, 0, Math.max(end - start, READ_AHEAD_BYTES), start);
    }
    return window.toString("utf8", start - windowStart, end - windowStart);
  };
}
