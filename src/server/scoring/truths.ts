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
import { RowPages, type SharedRows } from "./row-table.js";

/** What a thread needs in order to score. */
export interface ScoringData {
  rows: SharedRows;
  aliases?: AliasesFile;
  digest: string;
  isRecorded: boolean;
}

/** The text of about 1,200 rows, which take some twenty times as much once compiled. */
const CACHED_TEXT_LENGTH = 256 * KIB;

const truthText = (truth: Truth): string => JSON.stringify(truthFields(truth));

interface Loaded {
  address: number;
  text: string;
  compiled: CompiledTruth;
}

/** Compiles loaded truths when they are first used, and keeps a bounded number of them. */
export class Truths {
  readonly #pages: RowPages;
  readonly #byId: Float64Array;
  readonly #aliases: Aliases;
  // Two generations: a hit moves to the recent one, and what was not used for a whole generation is dropped.
  #recent = new Map<string, Loaded>();
  #older = new Map<string, Loaded>();
  #recentLength = 0;

  constructor({ rows, aliases }: ScoringData) {
    this.#pages = new RowPages(rows.pages);
    this.#byId = rows.byId;
    this.#aliases = compileAliases(aliases);
  }

  byId(id: string): CompiledTruth {
    return this.#loaded(id).compiled;
  }

  /** Compiling costs about as much as making a key would, and what is kept slows the garbage collector. */
  inline(truth: Truth): CompiledTruth {
    return compileTruth(truth, this.#aliases);
  }

  forRecord({ id, truth }: Group): RecordedRow {
    if (truth) return { id: truth.custom_id, query: truth.query, truth: truthText(truth) };
    const { address, text } = this.#loaded(String(id));
    return { id, query: this.#pages.textAt(address, "query"), truth: text };
  }

  #loaded(id: string): Loaded {
    const recent = this.#recent.get(id);
    if (recent) return recent;
    const loaded = this.#older.get(id) ?? this.#load(id);
    if (this.#recentLength > CACHED_TEXT_LENGTH / 2) {
      this.#older = this.#recent;
      this.#recent = new Map();
      this.#recentLength = 0;
    }
    this.#recent.set(id, loaded);
    this.#recentLength += loaded.text.length;
    return loaded;
  }

  #load(id: string): Loaded {
    const address = this.#pages.find(this.#byId, id) ?? this.#pages.find(this.#byId, splitMode(id).id);
    if (address === undefined) {
      throw new DrygradeError(
        "unknown_id",
        `no loaded row has the id ${quoted(id)}; start the server with that row's --dataset, or send the row as "truth"`,
      );
    }
    const truth = this.#pages.truthAt(address);
    return { address, text: truthText(truth), compiled: compileTruth(truth, this.#aliases) };
  }
}
