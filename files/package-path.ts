import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("drygrade/package.json"));

/** Locates a file that ships in the package, whether the caller runs from source, `dist/` or an installed copy. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}

export const readAsset = (...parts: string[]): string => readFileSync(packagePath("assets", ...parts), "utf8");
