import { join } from "node:path";
import { toolsOf } from "../../dataset/prompts/index.js";
import { writeRecords } from "../../files/index.js";
import { quoteWord } from "../../rewards/index.js";
import { requestBodyBuilder } from "../llm/index.js";
import { type Part, type Plan, writePartInputs } from "./plan.js";
import { RUN_FILES } from "./run-format.js";

export async function* requestsOf(
  { model, prompts, samples, seed }: Plan,
  { rows, mode }: Part,
): AsyncGenerator<object> {
  const bodyOf = requestBodyBuilder(model);
  for (const row of rows) {
    const tools = toolsOf(prompts.asks(row));
    const body = await bodyOf(prompts.messages(row, mode), { ...model.sampling, seed }, tools);
    const n = samples > 1 ? samples : undefined;
    yield { custom_id: row.custom_id, method: "POST", url: "/v1/chat/completions", body: { n, ...body } };
  }
}

/** Writes each part's requests and labels, and prints the command that scores the runner's output. */
export async function writeBatchRequests(plan: Plan, scoringFlags: readonly string[]): Promise<void> {
  for (const part of plan.parts) {
    const inFolder = (name: string) => join(part.folder, name);
    await writePartInputs(plan, part);
    await writeRecords(inFolder(RUN_FILES.requests), requestsOf(plan, part));
    const flags = [
      ...["--labels", inFolder(RUN_FILES.labels), "--predictions", inFolder("results.jsonl"), "--out", part.folder],
      ...["--model", plan.model.model, "--mode", part.mode, ...(part.rewrite ? ["--rewrite", part.rewrite] : [])],
      ...scoringFlags,
    ];
    console.log(`Wrote ${part.rows.length} requests to ${inFolder(RUN_FILES.requests)}. Score their results with:`);
    console.log(`  drygrade score ${flags.map((flag) => quoteWord(flag)).join(" ")}`);
  }
}
