import { createHash } from "node:crypto";
import { parentPort, workerData } from "node:worker_threads";
import { loadAliases } from "../../../dataset/aliases-file.js";
import { loadRows, STARTER } from "../../../dataset/rows.js";
import { DrygradeError } from "../../../rewards/errors.js";
import type { DataOptions } from "../options.js";
import type { LoadedData, LoadResult } from "./data.js";
import { truthText } from "./truths.js";

async function load(options: DataOptions, onNotice: (message: string) => void): Promise<LoadedData> {
  const { datasets, repeatedIds, column } = options;
  const { file: aliases } = await loadAliases(options.aliases);
  const rows = await loadRows(datasets.length > 0 ? datasets : [STARTER.rows], { repeatedIds, column, onNotice });
  const truths = new Map(rows.map((row) => [row.custom_id, truthText(row)]));

  // By id, so that the order of rows and files, which changes no score, changes no fingerprint.
  const digest = createHash("sha256").update(JSON.stringify(aliases ?? null));
  for (const id of [...truths.keys()].sort()) digest.update(JSON.stringify(id) + truths.get(id));

  const queries = options.record === undefined ? undefined : new Map(rows.map((row) => [row.custom_id, row.query]));
  return {
    scoring: { truths, aliases, digest: digest.digest("hex"), queries },
    searchable: rows.map((row) => ({
      id: row.custom_id,
      tool: row.tool_name,
      query: row.query,
      command: row.ground_truth_command,
    })),
  };
}

const notices: string[] = [];
const send = (result: LoadResult): void => parentPort?.postMessage(result);
try {
  send({ notices, data: await load(workerData, (notice) => notices.push(notice)) });
} catch (error) {
  // A thrown error keeps its fields on the way to the main thread, but not its class.
  if (!(error instanceof DrygradeError)) throw error;
  send({ notices, code: error.code, message: error.message });
}
