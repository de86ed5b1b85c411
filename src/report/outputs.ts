import { extname, join } from "node:path";
import { DrygradeError } from "../../rewards/errors.js";

export type Render<Report> = (report: Report) => string | Iterable<string>;

/** By file name: a `report.EXTENSION` for each format, and whatever else a folder gets. */
export type Renderers<Report> = Record<`report.${"html" | "md" | "csv" | "tex"}`, Render<Report>> &
  Record<string, Render<Report>>;

/** The files that `--out` asks for. */
export function outputsOf<Report>(
  paths: readonly string[] = ["report.html"],
  renderers: Renderers<Report>,
): [string, Render<Report>][] {
  return paths.flatMap((path): [string, Render<Report>][] => {
    const extension = extname(path).toLowerCase();
    const render = renderers[`report${extension === ".htm" ? ".html" : extension}`];
    if (render) return [[path, render]];
    if (/^\.[a-z]+$/.test(extension) && !/[/\\]$/.test(path)) {
      throw new DrygradeError(
        "bad_output",
        `cannot write ${extension}: name a .html, .md, .csv or .tex file, or a folder/`,
      );
    }
    return Object.entries(renderers).map(([name, each]) => [join(path, name), each]);
  });
}
