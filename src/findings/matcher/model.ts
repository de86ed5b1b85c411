import type { Features } from "./features.js";
import { type TextVerdict, VETOES } from "./types.js";

/** A weight for each feature, and `bias`. The weighted sum is a pair's log odds. */
export type Weights = Readonly<Record<string, number>>;

export interface Model {
  /** How likely a judge is to say YES to the pair, loose links included. */
  link: Weights;
  /** The least priority that is worth a judge call. */
  shortlistPriority: number;
  /** How likely the entry is to be the one that the finding reports, against "none of them". */
  choice: Weights;
  /** The least fit at which a finding's best entry is a match. */
  matchFit: number;
}

/** The judge sees this many of a finding's best entries even where the wording shares nothing. */
const LEAST_SHORTLIST = 5;
/** Odds shift from one application to the next but ranks hold, so odds are divided by this power of the rank. */
const RANK_POWER = 2;
/** One finding can cover several entries. Those after the best must be likelier than not, and close behind it. */
const FURTHER_MATCH = { leastScore: 0, mostBehind: 2 };

export const logistic = (score: number): number => 1 / (1 + Math.exp(-score));

function scoreOf(features: Features, weights: Weights): number {
  let score = weights.bias ?? 0;
  for (const name in features) score += (features[name] ?? 0) * (weights[name] ?? 0);
  return score;
}

/** How much each of a finding's pairs deserves a judge call. Equal scores share a rank, so order has no effect. */
export function prioritiesOf(pairs: readonly Features[], link: Weights): number[] {
  // A finding that shares no word with any entry, as in another language, gives nothing to rank by.
  if (pairs.every(({ text }) => text === 0)) return pairs.map(() => Infinity);
  const scores = pairs.map((pair) => scoreOf(pair, link));
  const rising = scores.toSorted((a, b) => a - b);
  const ranks = new Map(rising.map((score, at) => [score, rising.length - at]));
  return scores.map((score) => {
    const rank = ranks.get(score) ?? 1;
    return rank <= LEAST_SHORTLIST ? Infinity : score - RANK_POWER * Math.log(rank);
  });
}

/** The verdicts on one finding's pairs. A match is always on the shortlist. */
export function decide(pairs: readonly Features[], model: Model): Omit<TextVerdict, "id">[] {
  const priorities = prioritiesOf(pairs, model.link);
  const scores = pairs.map((pair) => scoreOf(pair, model.choice));
  // An entry that is one case of a broad finding gives way wherever the finding matches without it.
  const wide = scores.map((score, at) => (pairs[at]?.narrowerEntry ? -Infinity : score));
  const contending = wide.some((score) => logistic(score) >= model.matchFit) ? wide : scores;
  const best = contending.reduce((a, b) => Math.max(a, b), -Infinity);
  const further = Math.max(FURTHER_MATCH.leastScore, best - FURTHER_MATCH.mostBehind);
  return scores.map((score, at) => {
    const fit = logistic(score);
    const isClosest = fit >= model.matchFit && contending[at] === score && (score === best || score >= further);
    const veto = VETOES.find((name) => pairs[at]?.[name]);
    const shortlisted = isClosest || (priorities[at] ?? 0) >= model.shortlistPriority;
    return { fit, shortlisted, match: isClosest && !veto, veto };
  });
}
