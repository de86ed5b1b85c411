import { randomBytes } from "node:crypto";
import { type FileHandle, mkdir, open, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { RECORD_FILE, recordFileName } from "./format.js";

/** Deleting the oldest file then costs a thirtieth of the record. */
const FILES_UNDER_CAP = 32;

interface OpenFile {
  path: string;
  handle: FileHandle;
  header: string;
  bytes: number;
}

/** One server's files in a record's folder. Replicas never share a file, so they need no lock. */
export class RecordFolder {
  readonly fileBytes: number;
  readonly #writer = randomBytes(4).toString("hex");
  #filesBegun = 0;
  #file: OpenFile | undefined;

  constructor(
    readonly path: string,
    readonly maxBytes: number,
    readonly log: (message: string) => void,
  ) {
    this.fileBytes = Math.floor(maxBytes / FILES_UNDER_CAP);
  }

  /** Writes all of the lines or none, to a file that starts with `header`. One call at a time. */
  async append(header: string, lines: Buffer): Promise<void> {
    if (this.#file && !(await this.#takes(this.#file, header, lines.length))) await this.close();
    this.#file ??= await this.#begin(header, Buffer.byteLength(header) + lines.length);
    const file = this.#file;
    const bytes = file.bytes === 0 ? Buffer.concat([Buffer.from(header), lines]) : lines;
    try {
      await file.handle.appendFile(bytes);
      file.bytes += bytes.length;
    } catch (error) {
      // Nothing may follow a torn line, so a file that cannot be cut back is left.
      await file.handle.truncate(file.bytes).catch(() => this.close());
      throw error;
    }
  }

  async close(): Promise<void> {
    const file = this.#file;
    this.#file = undefined;
    await file?.handle.close();
    if (file?.bytes === 0) await rm(file.path, { force: true });
  }

  /** Another replica, or the user, may have deleted the file. */
  async #takes(file: OpenFile, header: string, bytes: number): Promise<boolean> {
    const hasRoom = file.bytes === 0 || file.bytes + bytes <= this.fileBytes;
    return hasRoom && file.header === header && (await sizeOf(file.path)) !== undefined;
  }

  async #begin(header: string, firstBytes: number): Promise<OpenFile> {
    await mkdir(this.path, { recursive: true });
    await this.#deleteOldest(this.maxBytes - Math.max(this.fileBytes, firstBytes));
    const path = join(this.path, recordFileName(new Date(), this.#writer, ++this.#filesBegun));
    return { path, handle: await open(path, "ax"), header, bytes: 0 };
  }

  /** By the time of the last write, since a quiet replica's file may be old by its name and still in use. */
  async #deleteOldest(room: number): Promise<void> {
    const names = (await readdir(this.path)).filter((name) => RECORD_FILE.test(name)).sort();
    const found = await Promise.all(names.map(async (name) => ({ name, ...(await sizeOf(join(this.path, name))) })));
    const files = found.sort((a, b) => (a.mtimeMs ?? 0) - (b.mtimeMs ?? 0));
    let total = files.reduce((sum, { size = 0 }) => sum + size, 0);
    for (const { name, size = 0 } of files) {
      if (total <= room) return;
      await rm(join(this.path, name), { force: true });
      total -= size;
      this.log(`record: deleted ${name}, the oldest file, to stay under --record-max-bytes`);
    }
  }
}

const sizeOf = (path: string): Promise<{ size: number; mtimeMs: number } | undefined> =>
  stat(path).catch(() => undefined);
