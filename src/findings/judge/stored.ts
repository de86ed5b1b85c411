import type { Experiment } from "../experiment.js";
import { readManifest } from "../outputs/manifest.js";
import { VerdictCache } from "./cache.js";
import type { VerdictOf } from "./index.js";

/** The verdicts behind an experiment's last judged evaluation, if it has had one. It asks and writes nothing. */
export async function storedVerdicts({
  outputs,
}: Experiment): Promise<{ verdictOf: VerdictOf; replicates: number } | undefined> {
  const manifest = await readManifest(outputs);
  if (!manifest?.judge) return undefined;
  const cache = await VerdictCache.read(outputs, manifest.judge);
  return { verdictOf: (pair) => cache.get(pair), replicates: manifest.replicates };
}
