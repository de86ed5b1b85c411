import { z } from "zod";
import { type FileRecord, fileError, readRecords, validate } from "../files/index.js";
import { resolveSource } from "./pull/cache.js";

/** KaliBench's five phases and 23 dimensions, in its order. A dimension is the Kali metapackage `kali-tools-NAME`. */
export const PHASES: ReadonlyMap<string, readonly string[]> = new Map([
  [
    "Reconnaissance & Initial Access",
    ["information-gathering", "802-11", "rfid", "bluetooth", "sdr", "social-engineering"],
  ],
  ["Vulnerability Analysis", ["vulnerability", "fuzzing", "web", "database", "voip"]],
  ["Exploitation & Payload Delivery", ["exploitation", "sniffing-spoofing", "hardware", "wireless"]],
  ["Post-Exploitation & Lateral Movement", ["post-exploitation", "passwords", "windows-resources", "crypto-stego"]],
  ["Defensive Analysis & Reporting", ["reverse-engineering", "forensics", "reporting", "gpu"]],
]);

export const DIMENSIONS: readonly string[] = [...PHASES.values()].flat();

const PHASE_OF = new Map([...PHASES].flatMap(([phase, names]) => names.map((name) => [name, phase] as const)));

/** Each phase once, however many of its dimensions are given. A user's own dimensions have no phase. */
export function phasesOf(dimensions: readonly string[]): string[] {
  return [...new Set(dimensions.flatMap((name) => PHASE_OF.get(name) ?? []))];
}

/** Dimensions by lower-case name. Plain data, so that worker threads can have it. */
export type Taxonomy = ReadonlyMap<string, readonly string[]>;

const names = z
  .union([z.array(z.string()), z.string().transform((text) => text.split(/[,;|[\]"']/))])
  .transform((list) => list.map(dimensionName).filter(Boolean))
  .nullish();
const text = z.string().nullish();

const recordSchema = z.object({
  tool: text,
  tool_name: text,
  subtool: text,
  gt_cmd: text,
  matched_key: text,
  title: text,
  dimensions: names,
  dimension: names,
  metapackages: names,
});

const keyOf = (tool: string): string => tool.trim().toLowerCase();
const firstWord = (command: string): string => /\S+/.exec(command)?.[0] ?? "";

function dimensionName(name: string): string {
  return keyOf(name)
    .replace(/[\s_]+/g, "-")
    .replace(/^kali-tools-/, "");
}

/**
 * Reads rows of `{tool, dimensions}`, KaliBench's per-row CSV, or Kali's package list (`title`, `metapackages`).
 * Rows for one tool add up.
 */
export async function loadTaxonomy(source: string): Promise<Taxonomy> {
  const path = resolveSource(source);
  const tools = new Map<string, string[]>();
  // A package's name answers only for tools that have no row of their own.
  const packages = new Map<string, string[]>();
  const add = (map: Map<string, string[]>, name: string | null | undefined, dimensions: string[]) => {
    if (name?.trim()) map.set(keyOf(name), [...new Set([...(map.get(keyOf(name)) ?? []), ...dimensions])]);
  };
  for await (const batch of readRecords(path, Object.keys(recordSchema.shape))) {
    for (const { line, record } of batch) {
      const row = validate(path, line, { ...(record.metadata as FileRecord), ...record }, recordSchema);
      // Kali has other metapackages, such as top10, which are not dimensions.
      const dimensions = row.dimensions ?? row.dimension ?? row.metapackages?.filter((name) => PHASE_OF.has(name));
      if (!dimensions?.length) continue;
      const tool = row.tool || row.tool_name || row.subtool || firstWord(row.gt_cmd ?? "");
      if (!tool && !row.title) throw fileError(path, line, "tool is missing");
      add(tools, tool, dimensions);
      add(packages, row.matched_key, dimensions);
      add(packages, row.title, dimensions);
    }
  }
  if (tools.size + packages.size === 0) {
    throw fileError(path, undefined, "no tool has a dimension: expected the fields tool and dimensions");
  }
  return new Map([...packages, ...tools]);
}

/** Empty for a tool that the taxonomy lacks. */
export function dimensionsOf(taxonomy: Taxonomy, tool: string, command: string): readonly string[] {
  const key = keyOf(tool);
  const known = taxonomy.get(key);
  if (known) return known;
  // KaliBench writes some tools as package/program, and starts some commands with another name for the tool.
  const program = keyOf(firstWord(command));
  const otherNames = [...key.split("/").reverse(), ...(program === "sudo" ? [] : [program])];
  return otherNames.map((name) => taxonomy.get(name)).find(Boolean) ?? [];
}
