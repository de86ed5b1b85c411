import type { Row } from "../../dataset/rows.js";
import { writeRecords } from "../../files/index.js";
import { failOnModelErrors } from "../llm/ask-all.js";
import { type ModelFlags, modelSettingsFrom, secondModelSettings } from "../llm/flags.js";
import { ModelClient, type Provider } from "../llm/index.js";
import { updateAliasesFile } from "./aliases-file.js";
import { extract } from "./extract/index.js";
import { GENERATE_FILES, generate } from "./generate.js";
import type { ProbeOptions } from "./probe/index.js";
import { reviewInPlace } from "./review.js";
import { runSplit, SPLIT_FILES, type SplitOptions } from "./split/index.js";
import { outputPaths } from "./stage.js";
import { toDocumentation } from "./tool-help.js";
import { VERIFY_FILES, type VerifyJob, verify } from "./verify/index.js";

export interface AllFlags extends ModelFlags, ProbeOptions, Pick<SplitOptions, "out" | "testSize" | "holdOutTools"> {
  tool?: string;
  seed?: number;
  perTool: number;
  minRows: number;
  rounds: number;
  maxDocChars: number;
  allowErrors?: boolean;
  probe?: boolean;
  judge: boolean;
  judgeModel?: string;
  judgeProvider?: Provider;
  judgeBaseUrl?: string;
  judgeApiKeyEnv?: string;
}

/** Runs every stage in one folder. The stages' checkpoints make a second run ask only for what is missing. */
export async function runAll(inputs: string[], flags: AllFlags): Promise<void> {
  const { out, testSize, holdOutTools, seed = 0 } = flags;
  // One stage's checkpoint does not vouch for another's files: a `train.jsonl` beside candidates is the user's.
  const paths = {
    ...(await outputPaths(out, { ...GENERATE_FILES, docs: "tool-docs.jsonl" }, inputs)),
    ...(await outputPaths(out, { ...VERIFY_FILES, sheet: "review.csv" }, inputs)),
    ...(await outputPaths(out, { ...SPLIT_FILES, all: "all.jsonl" }, inputs)),
  };
  const writer = new ModelClient(modelSettingsFrom(flags));
  const judge = flags.judge ? new ModelClient(judgeSettings(flags, writer)) : undefined;
  // A missing sandbox must show before any model is paid.
  const probe = flags.probe ? await openProbeIn(flags, inputs) : undefined;

  const extracted = await extract(inputs, { out: paths.docs, tool: flags.tool, ownFolder: out });
  const texts = extracted.map(({ subtool, usage_code }) => [subtool, usage_code] as const);
  const docs = await updateAliasesFile(toDocumentation(texts), paths);
  let rows = await generateInRounds(writer, { ...flags, docs, paths, client: judge }, flags);
  if (probe) rows = await probe(rows);
  rows = await reviewInPlace(rows, paths.sheet);
  await writeRecords(paths.all, rows);
  await runSplit(paths.all, { out, testSize, holdOutTools, seed, aliases: paths.aliases });
}

function judgeSettings(flags: AllFlags, { settings }: ModelClient) {
  const { judgeModel: model, judgeProvider: provider, judgeBaseUrl: baseUrl, judgeApiKeyEnv: apiKeyEnv } = flags;
  const sampling = { temperature: 0, maxTokens: flags.maxTokens };
  return secondModelSettings(settings, { model, provider, baseUrl, apiKeyEnv }, sampling);
}

async function openProbeIn(flags: AllFlags, inputs: string[]) {
  const { openProbe, PROBE_FILES } = await import("./probe/index.js");
  return openProbe(flags, await outputPaths(flags.out, PROBE_FILES, inputs));
}

/** Returns the rows that have a result. A request that fails uses up none of its tool's saved rounds. */
async function generateInRounds(
  writer: ModelClient,
  job: VerifyJob & { paths: typeof GENERATE_FILES },
  flags: AllFlags,
): Promise<Row[]> {
  let tools = job.docs.tools;
  for (let round = 1; ; round++) {
    const generated = await generate({ ...flags, ...job, client: writer, tools, round });
    if (writer.halted) failOnModelErrors(generated.errors, writer.halted);
    const { decided, remaining, errors } = await verify(generated.rows, job);
    if (job.client?.halted) failOnModelErrors(errors, job.client.halted);
    tools = remaining;
    if (tools.length > 0 && round < flags.rounds) continue;
    // A split made now would change once the missing replies come.
    if (!flags.allowErrors) {
      failOnModelErrors([...generated.errors, ...errors], undefined, ", and --allow-errors goes on without them");
    }
    return decided;
  }
}
