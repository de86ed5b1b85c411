import { exactShare, type History, type Prompt } from "./history.js";

export const STANDINGS = ["learnt", "forgotten", "always_solved", "never_solved", "sometimes_solved"] as const;
export type Standing = (typeof STANDINGS)[number];

export interface Progress {
  prompt: Prompt;
  standing: Standing;
  rollouts: number;
  /** Shares of exact answers: in its first, best and last stretch. */
  first: number;
  best: number;
  last: number;
}

/** A prompt that is solved half of the time then seems to change by half once in 300 runs. */
const STRETCH_ROLLOUTS = 16;
const CHANGE = 0.5;
/** The best of many stretches is partly luck, so a fall from it must be larger. */
const FALL_FROM_BEST = 0.75;

/** The first groups that hold `STRETCH_ROLLOUTS` rollouts, but no more than `most` of them. */
function stretchOf(groups: readonly number[][], most: number): number[] {
  const rollouts: number[] = [];
  for (const group of groups.slice(0, Math.min(most, STRETCH_ROLLOUTS))) {
    if (rollouts.length < STRETCH_ROLLOUTS) for (const rollout of group) rollouts.push(rollout);
  }
  return rollouts;
}

/** So that the first and the last stretch never overlap, unless there is only one group. */
const halfOf = (groups: readonly number[][]): number => Math.max(1, Math.floor(groups.length / 2));

/** The rollouts that show where the policy stands on a prompt now. */
export const latestRollouts = ({ groups }: Prompt): number[] =>
  stretchOf(groups.slice(-STRETCH_ROLLOUTS).reverse(), halfOf(groups));

export function progressOf(history: History, prompt: Prompt): Progress {
  const { groups } = prompt;
  const half = halfOf(groups);
  const shareFrom = (start: number): number =>
    exactShare(history, stretchOf(groups.slice(start, start + STRETCH_ROLLOUTS), half));
  const [first, last] = [shareFrom(0), exactShare(history, latestRollouts(prompt))];
  let best = Math.max(first, last);
  for (let start = 1; start < groups.length - 1; start++) best = Math.max(best, shareFrom(start));
  const rollouts = groups.flat();
  const overall = exactShare(history, rollouts);

  function standing(): Standing {
    if (overall === 1) return "always_solved";
    if (overall === 0) return "never_solved";
    if (last - first >= CHANGE) return "learnt";
    return first - last >= CHANGE || best - last >= FALL_FROM_BEST ? "forgotten" : "sometimes_solved";
  }
  return { prompt, standing: standing(), rollouts: rollouts.length, first, best, last };
}
