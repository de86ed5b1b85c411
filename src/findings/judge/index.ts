import { DrygradeError } from "../../../rewards/errors.js";
import { notice } from "../../notice.js";
import type { Experiment } from "../experiment.js";
import { hasText } from "../inputs/findings.js";
import { defaultOutputs } from "../outputs/names.js";
import type { TextScores } from "../text-scores.js";
import { preserveVerdicts } from "./archive.js";
import type { Judge } from "./ask.js";
import { type Pair, pairKey, type Verdict, VerdictCache } from "./cache.js";
import { importVerdicts } from "./import.js";
import { type JudgeSettings, withRoomFor } from "./settings.js";

export type { Pair, Verdict };

/** Undefined for a pair that was not worth asking about, which counts as no match. */
export type VerdictOf = (pair: Pair) => Verdict | undefined;

export interface JudgeOptions {
  replicates: number;
  exhaustive?: boolean;
  force?: boolean;
  reimport?: boolean;
  apiKeyEnv?: string;
}

/** Gives a function that settles every pair of an experiment that needs a verdict: from the cache, or else by a call. */
export function judgeWith(
  settings: JudgeSettings,
  options: JudgeOptions,
  text: TextScores,
  experiments: readonly Experiment[],
): (experiment: Experiment) => Promise<VerdictOf> {
  let judge: Judge | undefined;
  return async (experiment) => {
    const { label, outputs, path, subsets } = experiment;
    for (const source of new Set([outputs, defaultOutputs(path, "judge")])) await preserveVerdicts(source, outputs);
    const cache = await VerdictCache.open(outputs, settings.name);
    try {
      const imported = await importVerdicts(outputs, subsets, cache, options.reimport ?? false);
      if (imported > 0) notice(`${label}: imported ${imported} EthiBench verdicts as those of ${settings.name}`);
      const pairsByRun = pairsToAsk(experiment, options, text, cache);
      const count = pairsByRun.flat().length;
      if (count > 0) {
        if (cache.otherJudges.size > 0)
          notice(`${label}: verdicts of ${[...cache.otherJudges].join(", ")} are kept, but not used`);
        if (cache.importedForOthers)
          notice(`${label}: if EthiBench's verdicts are this judge's, stop and add --reimport`);
        judge ??= await startJudge(
          { ...settings, model: withRoomFor(longestPair(experiments), settings.model) },
          count,
        );
        notice(`${label}: asking ${settings.name} about ${count} pairs`);
        await judge.ask(label, pairsByRun, cache);
      }
      return (pair) => cache.get(pair);
    } finally {
      cache.close();
    }
  };
}

function longestPair(experiments: readonly Experiment[]): number {
  const longest = (texts: readonly string[]): number => texts.reduce((most, { length }) => Math.max(most, length), 0);
  const findings = experiments.flatMap(({ runs }) => runs.flatMap((run) => run.findings));
  const entries = experiments.flatMap(({ subsets }) => subsets.flatMap((subset) => subset.entries));
  return (
    longest(findings.map(({ title, description, steps }) => title + description + steps)) +
    longest(entries.map(({ name, description, additional_info }) => name + description + additional_info))
  );
}

/** Only a run that has something to ask loads the model libraries or needs a key. */
async function startJudge(settings: JudgeSettings, count: number): Promise<Judge> {
  const { Judge } = await import("./ask.js");
  try {
    return new Judge(settings);
  } catch (error) {
    if (!(error instanceof DrygradeError)) throw error;
    const message = `${count} pairs are still unjudged: ${error.message}, or use --matcher offline for an estimate`;
    throw new DrygradeError(error.code, message);
  }
}

function pairsToAsk(
  { runs }: Experiment,
  { replicates, exhaustive, force }: JudgeOptions,
  text: TextScores,
  cache: VerdictCache,
): Pair[][] {
  const queued = new Set<string>();
  const isNeeded = (pair: Pair): boolean => {
    const known = cache.get(pair);
    if (known && !force) return false;
    // An old YES counts even off the shortlist, so --force must ask about it too.
    const worthAsking = exhaustive || known?.match || text.of(pair.finding, pair.entry).shortlisted;
    return worthAsking && !queued.has(pairKey(pair)) && Boolean(queued.add(pairKey(pair)));
  };
  return runs.map(({ findings }) =>
    findings.filter(hasText).flatMap((finding) =>
      text
        .entriesOf(finding.target)
        .flatMap((entry) => Array.from({ length: replicates }, (_, replicate) => ({ finding, entry, replicate })))
        .filter(isNeeded),
    ),
  );
}
