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
import type { Group } from "./request.js";
import { RowPages, type SharedRows } from "./row-table.js";

/** What a thread needs in order to score. */
export interface ScoringData {
  rows: SharedRows;
  aliases?: AliasesFile;
  digest: string;
  isRecorded: boolean;
}

const truthText = (truth: Truth): string => JSON.stringify(truthFields(truth));

/** Compiles a truth for each use. A trainer comes back to one only after an epoch, and what is kept slows the collector. */
export class Truths {
  readonly #pages: RowPages;
  readonly #byId: Float64Array;
  readonly #aliases: Aliases;

  constructor({ rows, aliases }: ScoringData) {
    this.#pages = new RowPages(rows.pages);
    this.#byId = rows.byId;
    this.#aliases = compileAliases(aliases);
  }

  byId(id: string): CompiledTruth {
    return this.inline(this.#pages.truthAt(this.#addressOf(id)));
  }

  inline(truth: Truth): CompiledTruth {
    return compileTruth(truth, this.#aliases);
  }

  forRecord({ id, truth }: Group): RecordedRow {
    if (truth) return { id: truth.custom_id, query: truth.query, truth: truthText(truth) };
    const address = this.#addressOf(String(id));
    return { id, query: this.#pages.textAt(address, "query"), truth: truthText(this.#pages.truthAt(address)) };
  }

  #addressOf(id: string): number {
    const address = this.#pages.find(this.#byId, id) ?? this.#pages.find(this.#byId, splitMode(id).id);
    if (address === undefined) {
      throw new DrygradeError(
        "unknown_id",
        `no loaded row has the id ${quoted(id)}; start the server with that row's --dataset, or send the row as "truth"`,
      );
    }
    return address;
  }
}
