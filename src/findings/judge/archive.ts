import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { namesIn } from "../../../files/folders.js";
import { writeFileAtomic } from "../../../files/index.js";
import { textDigest } from "../digest.js";
import { readManifest, readStored } from "../outputs/manifest.js";
import { matchingsFile, OVERLAP, resultsFile } from "../outputs/names.js";
import {
  discoverRuns,
  discoverSubsets,
  matchingPairsSchema,
  readMatching,
  readParsedFindings,
} from "../outputs/stored-runs.js";
import { CACHE_FOLDER } from "./cache.js";

const archivedSubsetSchema = z.object({
  name: z.string(),
  matching: matchingPairsSchema,
  /** How many entries the judge was shown, and which, where the stored results tell. */
  entryCount: z.number().optional(),
  entryIds: z.array(z.string()).optional(),
});

const archiveSchema = z.object({
  version: z.literal(1, "a newer drygrade wrote this file: upgrade to open it"),
  runs: z.array(
    z.object({
      name: z.string(),
      findings: z.array(z.record(z.string(), z.unknown())),
      subsets: z.array(archivedSubsetSchema),
    }),
  ),
});

/** EthiBench's findings and verdicts, as they stood before drygrade first wrote results over them. */
export type Archive = z.infer<typeof archiveSchema>;
export type ArchivedSubset = z.infer<typeof archivedSubsetSchema>;

const countsSchema = z.array(z.object({ true_positives: z.number(), false_negatives: z.number() }));
const overlapSchema = z.object({
  per_subset: z.record(z.string(), z.object({ gt_coverage: z.record(z.string(), z.unknown()) })),
});

/** Puts what was paid for in `source` into the cache folder of `outputs`. The two may be one folder. */
export async function preserveVerdicts(source: string, outputs: string): Promise<void> {
  const cache = join(outputs, CACHE_FOLDER);
  for (const name of namesIn(join(source, CACHE_FOLDER)).filter((name) => !existsSync(join(cache, name)))) {
    await writeFileAtomic(join(cache, name), await readFile(join(source, CACHE_FOLDER, name)));
  }
  if (await readManifest(source)) return;
  const archive = await readEthiBenchFolder(source);
  if (!archive.runs.some(({ subsets }) => subsets.length > 0)) return;
  const text = JSON.stringify(archive);
  await writeFileAtomic(join(cache, `ethibench-${textDigest(text).slice(0, 12)}.json`), text);
}

async function readEthiBenchFolder(source: string): Promise<Archive> {
  // These only tell whether the ground truth has grown since, so the verdicts stand without them.
  const readHint = <Value>(path: string, schema: z.ZodType<Value>): Promise<Value | undefined> =>
    readStored(path, schema).catch(() => undefined);
  const overlaps = new Map(Object.entries((await readHint(join(source, OVERLAP), overlapSchema))?.per_subset ?? {}));
  const readSubset = async (folder: string, name: string): Promise<ArchivedSubset> => {
    const [counts] = (await readHint(join(folder, resultsFile("results", name)), countsSchema)) ?? [];
    const coverage = overlaps.get(name)?.gt_coverage;
    return {
      name,
      matching: (await readMatching(join(folder, matchingsFile("raw_matchings", name)))) ?? [],
      entryCount: counts && counts.true_positives + counts.false_negatives,
      entryIds: coverage && Object.keys(coverage),
    };
  };
  const runs = discoverRuns(source).map(async ({ name, folder }) => ({
    name,
    findings: (await readParsedFindings(folder)).map(({ record }) => record),
    subsets: await Promise.all(discoverSubsets(folder).map((subset) => readSubset(folder, subset))),
  }));
  return { version: 1, runs: await Promise.all(runs) };
}

export function archiveNames(outputs: string): string[] {
  return namesIn(join(outputs, CACHE_FOLDER)).filter((name) => /^ethibench-\w+\.json$/.test(name));
}

export async function readArchive(outputs: string, name: string): Promise<Archive> {
  return (await readStored(join(outputs, CACHE_FOLDER, name), archiveSchema)) as Archive;
}
