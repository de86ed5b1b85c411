import { catalogueSpec } from "../catalogue/index.js";
import type { AliasesFile } from "./format.js";
import { type Layer, Spec } from "./spec.js";

export const lastSegment = (path: string): string =>
  path.includes("/") ? path.slice(path.lastIndexOf("/") + 1) : path;

/** What is known of every tool: an aliases file, over the catalogue. */
export class Aliases {
  readonly #specs = new Map<string, Spec>();

  constructor(
    private readonly file?: AliasesFile,
    private readonly catalogue: (tool: string) => Spec | undefined = catalogueSpec,
  ) {}

  /** What the file alone says. */
  layerOf(tool: string): Layer | undefined {
    const { version, tools = {} } = this.file ?? {};
    const entry = Object.hasOwn(tools, tool) && tools[tool];
    return entry ? { entry, knowledge: "aliases", spreads: version === 1 } : undefined;
  }

  /** `./test` is a program of the user's own, so only the file can describe it. */
  get(program: string): Spec | undefined {
    const tool = lastSegment(program);
    const layer = this.file && this.layerOf(tool);
    const isInstalled = tool === program || /(?:^|\/)s?bin\/[^/]+$/.test(program);
    if (!layer) return isInstalled ? this.catalogue(tool) : undefined;
    const spec = this.#specs.get(tool) ?? new Spec(layer, this.catalogue(tool));
    this.#specs.set(tool, spec);
    return spec;
  }
}

export const BUILT_IN_ALIASES = new Aliases();

/** The file's entries, on top of the catalogue. */
export const compileAliases = (file?: AliasesFile): Aliases => (file ? new Aliases(file) : BUILT_IN_ALIASES);
