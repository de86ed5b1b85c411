import { groupByEach } from "../../rewards/collections.js";
import { type Aliases, lastSegment, type StageReading, type Truth } from "../../rewards/index.js";
import { lacksSpec, stagesOf } from "../aliases/gaps.js";
import { isDoubtful } from "./specs.js";

/** From the surest to the least sure. A row counts under the last that one of its commands needs. */
export const READERS = ["reviewed", "generated", "aliases", "labels", "guess"] as const;
type Reader = (typeof READERS)[number];

export interface Coverage {
  /** Rows with valid shell, by what reads them. */
  rows: Record<Reader, number>;
  /** The tools with the most rows that rest on a guess. */
  wanted: { tool: string; rows: number }[];
}

const WANTED_TOOLS = 5;

function readerOf({ knowledge, options }: StageReading, isLabelled: boolean): Reader {
  if (options.some(isDoubtful)) return "guess";
  if (knowledge !== "none") return knowledge;
  return isLabelled && options.every(({ label }) => label !== null) ? "labels" : "guess";
}

export function measureCoverage(truths: readonly Truth[], aliases: Aliases): Coverage {
  const rows = { reviewed: 0, generated: 0, aliases: 0, labels: 0, guess: 0 };
  const guessedTools: string[][] = [];
  for (const truth of truths) {
    const stages = stagesOf(truth, aliases);
    const readers = stages.map((stage) => readerOf(stage, Boolean(truth.optional_args)));
    const weakest = READERS.findLast((reader) => readers.includes(reader));
    if (weakest) rows[weakest]++;
    // No spec would change the reading of a command without options.
    const helped = stages.filter(
      (stage, index) => readers[index] === "guess" && stage.options.length > 0 && lacksSpec(stage, aliases),
    );
    guessedTools.push([...new Set(helped.map(({ tool }) => lastSegment(tool)))]);
  }
  const wanted = [...groupByEach(guessedTools, (tools) => tools)]
    .map(([tool, group]) => ({ tool, rows: group.length }))
    .sort((a, b) => b.rows - a.rows);
  return { rows, wanted: wanted.slice(0, WANTED_TOOLS) };
}
