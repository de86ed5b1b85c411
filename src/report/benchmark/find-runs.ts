import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isFolder, namesIn } from "../../../files/folders.js";
import { fileError } from "../../../files/index.js";
import { RUN_FILES } from "../../evaluate/run-format.js";

export interface RunPaths {
  scores: string;
  /** Absent for a scores file of KaliBench's that came without its summary. */
  summary?: string;
}

/** Deep enough for `runs/MODEL/MODE/`, and shallow enough that naming a home folder by mistake ends quickly. */
const SEARCH_DEPTH = 3;
/** Also KaliBench's `MODEL.MODE.scores.jsonl`. */
const SCORES_NAME = /(?<=^|\.)scores\.jsonl$/;

/** The runs in or under each path, in the order given, each once. */
export function findRuns(paths: readonly string[]): RunPaths[] {
  const files = paths.flatMap((path) => {
    if (!existsSync(path)) throw fileError(path, undefined, "no such file or folder");
    if (!isFolder(path)) return [path.replace(/summary\.json$/, RUN_FILES.scores)];
    const found = scoresUnder(path, SEARCH_DEPTH);
    if (found.length > 0) return found;
    throw fileError(
      path,
      undefined,
      `holds no ${RUN_FILES.scores}, record or rollouts: run \`drygrade score\`, \`evaluate\` or \`serve --record\` first`,
    );
  });
  const distinct = new Map(files.map((file) => [realpathSync(file), file]));
  return [...distinct.values()].map((scores) => ({ scores, summary: summaryOf(scores) }));
}

export const holdsScores = (path: string): boolean =>
  isFolder(path) ? scoresUnder(path, SEARCH_DEPTH).length > 0 : /(scores\.jsonl|summary\.json)$/.test(path);

function scoresUnder(folder: string, depth: number): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    if (SCORES_NAME.test(name)) return [path];
    return depth > 0 ? scoresUnder(path, depth - 1) : [];
  });
}

function summaryOf(scores: string): string | undefined {
  if (!SCORES_NAME.test(basename(scores))) return undefined;
  const name = basename(scores).replace(SCORES_NAME, RUN_FILES.summary);
  const folder = dirname(scores);
  // KaliBench's evaluation puts the summary one folder up, and its rescoring puts it beside the scores.
  const folders = name === RUN_FILES.summary ? [folder] : [folder, join(folder, "..")];
  return folders.map((each) => join(each, name)).find(existsSync);
}
