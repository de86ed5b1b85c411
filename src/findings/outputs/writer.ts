import { join } from "node:path";
import { claimOutputs, writeFileAtomic } from "../../../files/index.js";
import { type Chart, chartToPng } from "../../report/charts.js";

/** Gathers the files of one folder, and writes none of them unless it may write all. */
export class OutputWriter {
  readonly files: string[] = [];
  readonly #contents = new Map<string, () => string | Promise<Buffer>>();

  constructor(
    readonly folder: string,
    /** Whether the numbers come from the offline matcher. */
    readonly estimate: boolean,
  ) {}

  /** Adds `estimate: true` to an estimate's record. */
  marked<Value extends object>(value: Value): Value {
    return this.estimate ? { ...value, estimate: true } : value;
  }

  /** One record, or a list of them. */
  records(file: string, value: object | readonly object[]): void {
    this.json(file, Array.isArray(value) ? value.map((record) => this.marked(record)) : this.marked(value));
  }

  lines(file: string, records: readonly object[]): void {
    this.text(file, records.map((record) => `${JSON.stringify(this.marked(record))}\n`).join(""));
  }

  /** For a map by the user's names, whose values the caller marks. */
  json(file: string, value: unknown): void {
    this.text(file, `${JSON.stringify(value, null, 2)}\n`);
  }

  text(file: string, text: string): void {
    this.#write(file, () => text);
  }

  chart(file: string, chart: Chart): void {
    this.#write(file, () => chartToPng(chart));
  }

  /** Counts a file that is already right as written. */
  keep(file: string): void {
    this.files.push(file);
  }

  /** `isEarlierRun` says that what is there came from this command, though perhaps of another version or machine. */
  claim(isEarlierRun = false): Promise<void> {
    return claimOutputs(
      this.files.map((file) => join(this.folder, file)),
      isEarlierRun,
    );
  }

  /** Waits for every file, and then throws the first failure. */
  async finish(isEarlierRun = false): Promise<void> {
    await this.claim(isEarlierRun);
    const writes = [...this.#contents].map(async ([file, content]) =>
      writeFileAtomic(join(this.folder, file), await content()),
    );
    for (const result of await Promise.allSettled(writes)) if (result.status === "rejected") throw result.reason;
  }

  #write(file: string, content: () => string | Promise<Buffer>): void {
    this.keep(file);
    this.#contents.set(file, content);
  }
}
