import { loadAliases } from "../../dataset/aliases/load.js";
import { mismatchOf } from "../../dataset/asked-row.js";
import type { AskFlags } from "../../dataset/prompts/asks.js";
import { asksOf, type Mode, splitMode } from "../../dataset/prompts/index.js";
import { type DatasetFlags, type ReadRow, type Row, withTool } from "../../dataset/rows.js";
import { fileError, locate } from "../../files/index.js";
import {
  type Aliases,
  type CompiledTruth,
  compileTruth,
  DEFAULT_SETTINGS,
  type Profile,
  type Score,
  score,
} from "../../rewards/index.js";
import { spreadsheetHint } from "../review/saved-ids.js";
import { type Rollouts, readRollouts } from "./rollouts.js";

/** The flags of every command that reads a trainer's logs. */
export interface LogFlags extends DatasetFlags, AskFlags {
  dataset?: string[];
  profile: Profile;
  aliases?: string;
  /** Ignores the files' rewards. */
  rescore?: boolean;
}

export interface Scoring {
  rescore: boolean;
  score: (row: Row, reply: string) => Score;
}

/** A record of a log, with its row. Replies without a text or a reward are left out. */
export interface Logged {
  path: string;
  rollouts: Rollouts;
  row: Row;
  mode: Mode | undefined;
  /** `scored` is there where the reward is ours. */
  replies: { text: string; reward: number; scored?: Score }[];
}

export async function logScorer(flags: LogFlags): Promise<{ aliases: Aliases; score: Scoring["score"] }> {
  const { aliases } = await loadAliases(flags.aliases);
  const settings = { ...DEFAULT_SETTINGS, profile: flags.profile };
  // A prompt's rollouts usually lie side by side, so one parsed truth at a time is enough.
  let latest: { key: string; truth: CompiledTruth } | undefined;
  return {
    aliases,
    score(row, reply) {
      const asks = asksOf(row, flags, "strict");
      const key = [row.custom_id, ...Object.values(asks)].join("\n");
      if (latest?.key !== key) latest = { key, truth: compileTruth({ ...row, ...asks }, aliases) };
      return score(latest.truth, reply, settings);
    },
  };
}

export async function* scoredRollouts(
  paths: readonly string[],
  rows: readonly ReadRow[],
  scoring: Scoring,
): AsyncGenerator<Logged[]> {
  const rowsById = new Map(rows.map((row) => [row.custom_id, row]));
  const takesGiven = rewardSource(scoring);
  for (const path of paths) {
    for await (const batch of readRollouts(path)) {
      yield batch.map((rollouts) => {
        const { row, mode } = identify(path, rollouts, rowsById);
        const replies = rollouts.replies.flatMap(({ text, reward }): Logged["replies"] => {
          if (text === null) return [];
          if (takesGiven(path, rollouts.line, reward !== undefined)) return reward == null ? [] : [{ text, reward }];
          const scored = scoring.score(row, text);
          return [{ text, reward: scored.reward, scored }];
        });
        return { path, rollouts, row, mode, replies };
      });
    }
  }
}

/** Rewards come all from the files or all from us, since two scales must never be ranked together. */
function rewardSource({ rescore }: Scoring) {
  let first: { place: string; isGiven: boolean } | undefined;
  return (path: string, line: number, isGiven: boolean): boolean => {
    if (rescore) return false;
    first ??= { place: locate(path, line), isGiven };
    if (first.isGiven === isGiven) return isGiven;
    const clash = isGiven ? `has a reward, but ${first.place} has none` : `has no reward, but ${first.place} has`;
    throw fileError(path, line, `${clash}; pass --rescore to score every reply here`);
  };
}

function identify(
  path: string,
  { id, line, mode, asked, asks }: Rollouts,
  rowsById: ReadonlyMap<string, ReadRow>,
): { row: Row; mode: Mode | undefined } {
  const { id: bareId, mode: suffix } = splitMode(id);
  const row = rowsById.get(id) ?? rowsById.get(bareId);
  if (!row)
    throw fileError(
      path,
      line,
      `the dataset has no row ${id}; name the right one with --dataset${spreadsheetHint(id)}`,
    );
  const mismatch = asked && mismatchOf(row, asked);
  if (mismatch) throw fileError(path, line, mismatch);
  const named = withTool(row);
  return { row: asks ? { ...named, ...asks } : named, mode: suffix ?? mode };
}
