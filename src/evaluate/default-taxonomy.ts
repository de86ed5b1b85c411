import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { cachedPath, isKaliBench } from "../../dataset/pull/cache.js";
import { STARTER } from "../../dataset/rows.js";
import { loadTaxonomy, type Taxonomy } from "../../dataset/taxonomy.js";

/** The named taxonomy, or else the one that belongs to the starter or the pulled data. It says so where there is none. */
export async function chooseTaxonomy(
  named: string | undefined,
  data: readonly string[],
): Promise<Taxonomy | undefined> {
  if (named !== undefined) return loadTaxonomy(named);
  if (data.some((source) => resolve(source) === STARTER.rows)) return loadTaxonomy(STARTER.taxonomy);
  if (data.some(isKaliBench) && existsSync(cachedPath("taxonomy"))) return loadTaxonomy(cachedPath("taxonomy"));
  console.error("note: there is no taxonomy, so no score by dimension or phase. Name one with --taxonomy");
  return undefined;
}
