// biome-ignore-all lint/correctness/noNodejsModules: the catalogue is too large to load as a module
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { ToolEntry } from "../specs/format.js";
import { Spec } from "../specs/spec.js";

export interface CatalogueEntry {
  entry: ToolEntry;
  reviewed: boolean;
}

const root = dirname(createRequire(import.meta.url).resolve("drygrade/package.json"));

/** The build writes it: a digest, and then a line for each tool with its name, a tab, and its `CatalogueEntry`. */
export const CATALOGUE_PATH = join(root, "dist", "rewards", "catalogue", "tools.tsv");

let contents: { digest: string; lines: Map<string, Buffer> } | undefined;

/** Reads the bytes once, so that no later change on disk can alter a score. A tool's line is parsed at its first use. */
function open(): NonNullable<typeof contents> {
  if (contents) return contents;
  const bytes = readFileSync(CATALOGUE_PATH);
  const lines = new Map<string, Buffer>();
  for (let start = bytes.indexOf("\n") + 1; start < bytes.length; ) {
    const tab = bytes.indexOf("\t", start);
    const end = bytes.indexOf("\n", tab);
    lines.set(bytes.toString("utf8", start, tab), bytes.subarray(tab + 1, end));
    start = end + 1;
  }
  contents = { digest: bytes.toString("utf8", 0, bytes.indexOf("\n")), lines };
  return contents;
}

/** Changes with any fact in the catalogue. */
export const catalogueDigest = (): string => open().digest;

export const catalogueNames = (): string[] => [...open().lines.keys()];

export function catalogueEntry(tool: string): CatalogueEntry | undefined {
  const line = open().lines.get(tool);
  return line && JSON.parse(line.toString());
}

const specs = new Map<string, Spec>();

export function catalogueSpec(tool: string): Spec | undefined {
  let spec = specs.get(tool);
  if (spec) return spec;
  const found = catalogueEntry(tool);
  if (!found) return undefined;
  spec = new Spec({ entry: found.entry, knowledge: found.reviewed ? "reviewed" : "generated" });
  specs.set(tool, spec);
  return spec;
}
