import { mismatchOf } from "../../dataset/asked-row.js";
import { fileError, locate } from "../../dataset/files/index.js";
import { type Message, MODES, type Mode, splitMode } from "../../dataset/prompts/index.js";
import type { Row } from "../../dataset/rows.js";
import { hasReasoning } from "../../rewards/reply/reasoning.js";
import { type Rollouts, readRollouts } from "./rollouts.js";

export interface ScoredReply {
  text: string;
  reward: number;
}

/** What is kept of one prompt's rollouts, however many there are. */
export interface Group {
  row: Row;
  mode: Mode;
  prompt: Message[] | undefined;
  best: ScoredReply;
  worst: ScoredReply;
}

export interface GroupOptions {
  /** For rollouts that do not say which mode they were made in. */
  mode: Mode | undefined;
  /** Ignores the files' rewards. */
  rescore: boolean;
  score: (row: Row, reply: string) => number;
}

/** Above 0 when `a` is better. Ties are broken by the replies alone, so the files' order makes no difference. */
function compareReplies(a: ScoredReply, b: ScoredReply): number {
  if (a.reward !== b.reward) return a.reward - b.reward;
  return +hasReasoning(a.text) - +hasReasoning(b.text) || b.text.length - a.text.length || (a.text < b.text ? 1 : -1);
}

/** Groups rollouts by prompt, in the dataset's order. `failed` counts those left out for want of a reply or reward. */
export async function groupRollouts(
  paths: readonly string[],
  rows: readonly Row[],
  options: GroupOptions,
): Promise<{ groups: Group[]; total: number; failed: number }> {
  const rowsById = new Map(rows.map((row) => [row.custom_id, row]));
  const groups = new Map<string, Group>();
  const keyOf = (row: Row, mode: Mode): string => `${mode}:${row.custom_id}`;
  const rewardOf = rewardSource(options);
  let total = 0;
  let failed = 0;

  for (const path of paths) {
    for await (const batch of readRollouts(path)) {
      for (const rollouts of batch) {
        const { row, mode } = identify(path, rollouts, rowsById, options.mode);
        for (const { text, reward: given } of rollouts.replies) {
          total++;
          const reward = text === null ? null : rewardOf(path, rollouts.line, given, () => options.score(row, text));
          if (text === null || reward === null) {
            failed++;
            continue;
          }
          const reply = { text, reward };
          const group = groups.get(keyOf(row, mode));
          if (!group) groups.set(keyOf(row, mode), { row, mode, prompt: rollouts.prompt, best: reply, worst: reply });
          // Runs with other settings may have worded the prompt otherwise, and the best reply must keep its own.
          else if (compareReplies(reply, group.best) > 0)
            Object.assign(group, { row, best: reply, prompt: rollouts.prompt });
          else if (compareReplies(reply, group.worst) < 0) group.worst = reply;
        }
      }
    }
  }
  return { groups: rows.flatMap((row) => MODES.flatMap((mode) => groups.get(keyOf(row, mode)) ?? [])), total, failed };
}

/** Rewards come all from the files or all from us, since two scales must never be ranked together. */
function rewardSource({ rescore }: GroupOptions) {
  let first: { place: string; given: boolean } | undefined;
  return (path: string, line: number, given: number | null | undefined, score: () => number): number | null => {
    if (rescore) return score();
    first ??= { place: locate(path, line), given: given !== undefined };
    if (first.given !== (given !== undefined)) {
      const clash = first.given ? `has no reward, but ${first.place} has` : `has a reward, but ${first.place} has none`;
      throw fileError(path, line, `${clash}; pass --rescore to score every reply here`);
    }
    return given === undefined ? score() : given;
  };
}

function identify(
  path: string,
  { id, line, mode: stated, asked, asks }: Rollouts,
  rowsById: ReadonlyMap<string, Row>,
  fallback: Mode | undefined,
): { row: Row; mode: Mode } {
  const { id: bareId, mode: suffix } = splitMode(id);
  const row = rowsById.get(id) ?? rowsById.get(bareId);
  if (!row) throw fileError(path, line, `the dataset has no row ${id}; name the right one with --dataset`);
  const mismatch = asked && mismatchOf(row, asked);
  if (mismatch) throw fileError(path, line, mismatch);
  const mode = suffix ?? stated ?? fallback;
  if (!mode) {
    throw fileError(path, line, `${id} has no ::mode suffix and no mode field; name its prompt's mode with --mode`);
  }
  return { row: asks ? { ...row, ...asks } : row, mode };
}
