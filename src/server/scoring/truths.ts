import { LRUCache } from "lru-cache";
import { splitMode } from "../../../dataset/prompts/modes.js";
import { DrygradeError } from "../../../rewards/errors.js";
import {
  type Aliases,
  type AliasesFile,
  COMMAND_LIMITS,
  type CompiledTruth,
  compileAliases,
  compileTruth,
  type Profile,
  type Truth,
  truthFields,
  unpadLabels,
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

const truthText = (truth: Truth): string => JSON.stringify(truthFields(truth));

/** A command's braces can make this many words, however short it is. */
const sizeOf = (truth: Truth): number =>
  truthText(truth).length + COMMAND_LIMITS.braceWords * (1 + (truth.alternatives?.length ?? 0));

/** About five hundred usual rows, which is more prompts than a trainer has under way at once. */
const MOST_REMEMBERED = 320 * KIB;

interface Resolved {
  compiled: CompiledTruth;
  wasPadded: boolean;
}

/** One thread's way from a group to its compiled truth. */
export class Truths {
  readonly #rows: SharedRows;
  readonly #pages: RowPages;
  readonly #aliases: Aliases;
  readonly #recent = new LRUCache<string, Resolved>({ maxSize: MOST_REMEMBERED });

  constructor({ rows, aliases }: ScoringData) {
    this.#rows = rows;
    this.#pages = new RowPages(rows.pages);
    this.#aliases = compileAliases(aliases);
  }

  of(group: Group, profile: Profile): CompiledTruth {
    if ((group.id == null) === !group.truth) {
      throw new DrygradeError("invalid_request", 'give exactly one of "id" and "truth"');
    }
    // A whole group comes back only after an epoch, and what is kept slows the collector.
    const { compiled, wasPadded } = group.completions.length > 1 ? this.#resolve(group) : this.#remembered(group);
    if (!wasPadded || profile !== "kalibench") return compiled;
    // The published scorer counts a padded key as a flag, so neither reading could be called its number.
    throw new DrygradeError(
      "padded_labels",
      "optional_args holds other rows' flags as nulls, as Arrow pads objects; send the labels as JSON text",
    );
  }

  forRecord({ id, truth: sent }: Group, { truth }: CompiledTruth): RecordedRow {
    if (sent) return { id: sent.custom_id, query: sent.query, truth: truthText(truth) };
    return { id, query: this.#pages.textAt(this.#addressOf(String(id)), "query"), truth: truthText(truth) };
  }

  /** For trainers that send a prompt's rollouts one by one. */
  #remembered(group: Group): Resolved {
    const key = group.truth ? truthText(group.truth) : `id ${group.id}`;
    let resolved = this.#recent.get(key);
    if (resolved) return resolved;
    resolved = this.#resolve(group);
    this.#recent.set(key, resolved, { size: key.length + sizeOf(resolved.compiled.truth) });
    return resolved;
  }

  #resolve({ id, truth: sent }: Group): Resolved {
    // Without the fields for the record, which are as large as the caller likes.
    const { truth, dropped } = sent
      ? unpadLabels(truthFields(sent))
      : { truth: this.#pages.truthAt(this.#addressOf(String(id))), dropped: 0 };
    return { compiled: compileTruth(truth, this.#aliases), wasPadded: dropped > 0 };
  }

  #addressOf(id: string): number {
    const address = this.#pages.find(this.#rows, id) ?? this.#pages.find(this.#rows, splitMode(id).id);
    if (address === undefined) {
      throw new DrygradeError(
        "unknown_id",
        `no loaded row has the id ${quoted(id)}; start the server with that row's --dataset, or send the row as "truth"`,
      );
    }
    return address;
  }
}
