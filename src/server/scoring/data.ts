import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { DrygradeError } from "../../../rewards/errors.js";
import type { Truth } from "../../../rewards/index.js";
import { CODE_RANGE_MB } from "../limits.js";
import { log } from "../log.js";
import type { DataOptions } from "../options.js";
import type { ScoringData } from "./truths.js";

export interface LoadedData {
  scoring: ScoringData;
  /** Only the playground reads these, so workers get no copy. */
  searchable: { id: string; query: string; command: string }[];
}

export type LoadResult = { notices: string[] } & ({ data: LoadedData } | { code: string; message: string });

/**
 * Reads the files in a thread of its own. So start-up loads its libraries meanwhile, a reload stalls no request,
 * and the file readers and their garbage go when the thread does.
 */
export async function loadData({ datasets, aliases, repeatedIds, column }: DataOptions): Promise<LoadedData> {
  const workerData: DataOptions = { datasets, aliases, repeatedIds, column };
  const loader = new Worker(new URL("./load-worker.js", import.meta.url), {
    workerData,
    resourceLimits: { codeRangeSizeMb: CODE_RANGE_MB },
  });
  const [result] = (await once(loader, "message")) as [LoadResult];
  for (const notice of result.notices) log(notice);
  if ("code" in result) throw new DrygradeError(result.code, result.message);
  return result.data;
}

export type FoundRow = Truth & { custom_id: string; query: string };

/** The first `limit` rows whose id, query and command hold every word of `search`, in any letter case. */
export function searchRows(data: LoadedData, search: string, limit: number): { total: number; rows: FoundRow[] } {
  const words = search.toLowerCase().split(/\s+/);
  const rows: FoundRow[] = [];
  let total = 0;
  for (const { id, query, command } of data.searchable) {
    const text = `${id}\n${query}\n${command}`.toLowerCase();
    if (!words.every((word) => text.includes(word))) continue;
    if (total++ < limit) rows.push({ custom_id: id, query, ...JSON.parse(data.scoring.truths.get(id) as string) });
  }
  return { total, rows };
}
