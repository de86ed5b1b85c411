import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { z } from "zod";
import { readJsonFile } from "../../../files/index.js";
import { fileName } from "../inputs/dataset.js";
import { MANIFEST, MATCHERS } from "./names.js";

export const VERSION = 1;

const manifestSchema = z.object({
  version: z.literal(VERSION, "a newer drygrade wrote this file: upgrade to open it"),
  matcher: z.enum(MATCHERS),
  judge: z.string().optional(),
  exhaustive: z.boolean(),
  replicates: z.number(),
  runs: z.array(z.string()),
  subsets: z.array(fileName),
  /** Equal for two evaluations against the same entries. */
  ground_truth: z.string(),
  complete: z.boolean(),
  // These files are deleted once stale, so none may lie outside the folder.
  files: z.array(z.string().refine((file) => !isAbsolute(file) && !file.split(/[/\\]/).includes(".."))),
});

/** How a folder of results came about. EthiBench's folders have none. */
export type Manifest = z.infer<typeof manifestSchema>;
export type Provenance = Omit<Manifest, "version" | "complete" | "files">;

/** A JSON file that a program wrote, or undefined where there is none. */
export async function readStored<Value>(path: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
  return existsSync(path) ? readJsonFile(path, schema) : undefined;
}

export function readManifest(folder: string): Promise<Manifest | undefined> {
  return readStored(join(folder, MANIFEST), manifestSchema);
}
