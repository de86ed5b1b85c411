import { DrygradeError } from "../../rewards/errors.js";
import type { ModelClient, ModelRequest } from "../llm/index.js";
import { startProgress } from "../terminal/progress.js";

const NO_REPLY = { truncated: "the reply was cut short; raise --max-tokens", refused: "the model refused" };

interface Job<Item, Value> {
  label: string;
  items: readonly Item[];
  /** How many an earlier run finished. */
  done: number;
  request(item: Item): ModelRequest<Value>;
  save(item: Item, value: Value): void;
}

/** Saves each usable reply as it arrives, and returns why each other item has none. Those are never saved. */
export async function askAll<Item, Value>(client: ModelClient, job: Job<Item, Value>): Promise<Map<Item, string>> {
  const { label, items, done } = job;
  const errors = new Map<Item, string>();
  const unasked = new Set(items);
  const progress = startProgress(label, done + items.length, done);
  try {
    await client.forEach(items, async (item) => {
      const outcome = await client.complete(job.request(item));
      if (outcome.status === "ok") job.save(item, outcome.value);
      else errors.set(item, outcome.status === "failed" ? outcome.error : NO_REPLY[outcome.status]);
      unasked.delete(item);
      progress.tick(`(${client.totals.input} tokens in, ${client.totals.output} out)`);
    });
  } finally {
    progress.stop();
  }
  for (const item of unasked) errors.set(item, client.halted ?? "not asked");
  return errors;
}

/** Ends a command that has work left for another run. */
export function failOnModelErrors(errors: readonly string[], halted?: string, advice = ""): void {
  if (errors.length === 0) return;
  const what = `the model gave no usable reply to ${errors.length} of the requests (${halted ?? errors[0]})`;
  throw new DrygradeError("model_errors", `${what}. The rest is saved: the same command asks only for these${advice}`);
}
