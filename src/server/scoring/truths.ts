import { splitMode } from "../../../dataset/prompts/modes.js";
import { DrygradeError } from "../../../rewards/errors.js";
import {
  type Aliases,
  type AliasesFile,
  type CompiledTruth,
  compileAliases,
  compileTruth,
  type Truth,
  truthFields,
} from "../../../rewards/index.js";
import type { RecordedRow } from "../../record/lines.js";
import { quoted } from "../failures.js";
import { KIB } from "../limits.js";
import type { Group } from "./request.js";

/** What a thread needs in order to score. Truths are JSON text, which is small and quick to copy to a worker. */
export interface ScoringData {
  truths: Map<string, string>;
  aliases?: AliasesFile;
  digest: string;
  /** By id. They are there exactly when the server keeps a record. */
  queries?: Map<string, string> | undefined;
}

/** The text of about 1,200 rows, which take some twenty times as much once compiled. */
const CACHED_TEXT_LENGTH = 256 * KIB;

export const truthText = (truth: Truth): string => JSON.stringify(truthFields(truth));

/** Compiles loaded truths when they are first used, and keeps a bounded number of them. */
export class Truths {
  readonly #loaded: Map<string, string>;
  readonly #queries: ScoringData["queries"];
  readonly #aliases: Aliases;
  // Two generations: a hit moves to the recent one, and what was not used for a whole generation is dropped.
  #recent = new Map<string, CompiledTruth>();
  #older = new Map<string, CompiledTruth>();
  #recentLength = 0;

  constructor(data: ScoringData) {
    this.#loaded = data.truths;
    this.#queries = data.queries;
    this.#aliases = compileAliases(data.aliases);
  }

  byId(id: string): CompiledTruth {
    const text = this.#loaded.get(this.#loadedId(id));
    if (text !== undefined) return this.#compile(text);
    throw new DrygradeError(
      "unknown_id",
      `no loaded row has the id ${quoted(id)}; start the server with that row's --dataset, or send the row as "truth"`,
    );
  }

  /** Compiling costs about as much as making a key would, and what is kept slows the garbage collector. */
  inline(truth: Truth): CompiledTruth {
    return compileTruth(truth, this.#aliases);
  }

  /** For a group that has been scored, so its row exists. */
  forRecord({ id, truth }: Group): RecordedRow {
    if (truth) return { id: truth.custom_id, query: truth.query, truth: truthText(truth) };
    const loadedId = this.#loadedId(String(id));
    return { id, query: this.#queries?.get(loadedId), truth: this.#loaded.get(loadedId) as string };
  }

  #loadedId(id: string): string {
    return this.#loaded.has(id) ? id : splitMode(id).id;
  }

  #compile(text: string): CompiledTruth {
    const recent = this.#recent.get(text);
    if (recent) return recent;
    const compiled = this.#older.get(text) ?? compileTruth(JSON.parse(text), this.#aliases);
    if (this.#recentLength > CACHED_TEXT_LENGTH / 2) {
      this.#older = this.#recent;
      this.#recent = new Map();
      this.#recentLength = 0;
    }
    this.#recent.set(text, compiled);
    this.#recentLength += text.length;
    return compiled;
  }
}
