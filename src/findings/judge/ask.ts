import pLimit from "p-limit";
import { DrygradeError } from "../../../rewards/errors.js";
import { ModelClient } from "../../llm/index.js";
import { notice } from "../../terminal/notice.js";
import { startProgress } from "../../terminal/progress.js";
import type { Pair, VerdictCache } from "./cache.js";
import { judgeMessages, replySchema } from "./prompt.js";
import type { JudgeSettings } from "./settings.js";

const REASON_LIMIT = 2000;
const NO_VERDICT = { truncated: "the judge's reply was cut short", refused: "the judge refused to answer" };

/** One client serves every experiment, so that an outage found in the first stops the calls for the rest. */
export class Judge {
  readonly #client: ModelClient;

  constructor(readonly settings: JudgeSettings) {
    this.#client = new ModelClient(settings.model, settings.env);
  }

  /** Saves each verdict as it arrives, and throws if any pair is left without one. */
  async ask(label: string, pairsByRun: readonly (readonly Pair[])[], cache: VerdictCache): Promise<void> {
    const { totals } = this.#client;
    const before = { ...totals };
    const total = pairsByRun.flat().length;
    const progress = startProgress("judging", total);
    let unjudged = total;
    let cause: string | undefined;
    const askPair = async (pair: Pair): Promise<void> => {
      if (this.#client.halted) return;
      const failure = await this.#askOne(pair, cache);
      if (failure === undefined) unjudged--;
      else
        cause ??= `${failure}, for ${JSON.stringify(pair.finding.title.slice(0, 80))} and the entry ${pair.entry.id}`;
      progress.tick();
    };
    const askRun = (pairs: readonly Pair[]): Promise<unknown> => {
      const calls = pLimit(this.settings.callsPerRun);
      // A verdict that cannot be saved is money lost, so no further call starts.
      const stop = (error: Error): never => {
        this.#client.halted ??= error.message;
        throw error;
      };
      return calls.map(pairs, (pair) => askPair(pair).catch(stop));
    };
    await pLimit(this.settings.parallelRuns).map(pairsByRun, askRun).finally(progress.stop);
    const [requests, input, output] = (["requests", "input", "output"] as const).map(
      (name) => totals[name] - before[name],
    );
    if (requests) notice(`${label}: ${requests} judge calls used ${input} input and ${output} output tokens`);
    if (unjudged === 0) return;
    throw new DrygradeError(
      "unjudged_pairs",
      `${unjudged} of ${total} pairs are still unjudged: ${this.#client.halted ?? cause}. The verdicts so far are saved, and the same command asks only for the rest`,
    );
  }

  /** Returns why there is no verdict, if there is none. */
  async #askOne(pair: Pair, cache: VerdictCache): Promise<string | undefined> {
    const seed = this.settings.model.sampling?.seed;
    const outcome = await this.#client.complete({
      messages: judgeMessages(pair.finding, pair.entry),
      schema: replySchema,
      // Replicates measure the judge's noise, which one seed for all would hide.
      sampling: seed === undefined ? {} : { seed: seed + pair.replicate },
    });
    if (outcome.status === "failed") return outcome.error;
    if (outcome.status !== "ok") return NO_VERDICT[outcome.status];
    cache.save(pair, { match: outcome.value.is_match === "YES", reason: outcome.value.reason.slice(0, REASON_LIMIT) });
    return undefined;
  }
}
