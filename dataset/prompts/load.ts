import { join, resolve } from "node:path";
import { readStructured } from "../../files/index.js";
import { cachedPath, isKaliBench, resolveSource } from "../pull/cache.js";
import { STARTER } from "../rows.js";
import { loadToolDocs } from "../tool-docs.js";
import type { AskFlags } from "./asks.js";
import { createPromptBuilder, DEFAULT_PROMPT_SETTINGS, type PromptBuilder, type PromptSettings } from "./builder.js";
import type { Mode, OutputPolicy, PromptRow } from "./modes.js";
import { templatesFileSchema } from "./templates.js";

/** What `addPromptOptions` parses. */
export interface PromptFlags extends AskFlags {
  templates?: string;
  candidateTools: number;
  candidateSeed: number;
  publishedCandidates?: boolean;
  toolDocs?: string;
  skipMissingDocs?: boolean;
  maxUsageTokens: number;
  tokenizer?: string;
}

export interface PromptContext {
  /** The whole dataset, before any subset is taken. */
  rows: readonly PromptRow[];
  /** Where the rows came from, which decides the default tool docs. */
  sources: readonly string[];
  modes: readonly Mode[];
  defaultPolicy?: OutputPolicy;
  onNotice?: (message: string) => void;
  /** Has the last word on the settings. */
  adjust?: ((settings: PromptSettings) => PromptSettings) | undefined;
}

/** Reads the files that the flags name and the modes need, and makes the builder. */
export async function loadPromptBuilder(flags: PromptFlags, context: PromptContext): Promise<PromptBuilder> {
  const { rows, sources, modes, onNotice = console.error } = context;
  const settings: PromptSettings = {
    ...DEFAULT_PROMPT_SETTINGS,
    defaultPolicy: context.defaultPolicy ?? "strict",
    outputPolicy: flags.outputPolicy,
    answerFormat: flags.answerFormat,
    shellTool: flags.shellTool,
    shellArgument: flags.shellArgument,
    candidateTools: flags.candidateTools,
    candidateSeed: flags.candidateSeed,
    publishedCandidates: flags.publishedCandidates ?? false,
    maxUsageTokens: flags.maxUsageTokens,
    skipMissingDocs: flags.skipMissingDocs ?? false,
    onNotice,
  };
  if (flags.templates) settings.templates = await readStructured(flags.templates, templatesFileSchema);
  if (modes.includes("hinted") && flags.maxUsageTokens !== 0) {
    const docs = flags.toolDocs ?? defaultToolDocs(sources);
    if (docs) settings.usageOf = (await loadToolDocs(docs, onNotice)).usageOf;
    if (flags.tokenizer)
      settings.countTokens = await (await import("./tokenizer.js")).loadTokenCounter(flags.tokenizer);
  }
  return createPromptBuilder(rows, context.adjust?.(settings) ?? settings);
}

/** Whether hinted mode is among the default modes. Where it has nothing to quote, the user is told. */
export function hintsByDefault(flags: PromptFlags, sources: readonly string[], rows: readonly PromptRow[]): boolean {
  if (flags.toolDocs || flags.maxUsageTokens === 0 || defaultToolDocs(sources)) return true;
  if (rows.some((row) => !row.messages)) console.error("note: hinted mode is left out, since it needs --tool-docs");
  return false;
}

/** The files that the flags may lead to, for `refuseOverwritingInput`. */
export function promptInputs({ templates, toolDocs, tokenizer }: PromptFlags): (string | undefined)[] {
  const docs = toolDocs ? [resolveSource(toolDocs)] : [STARTER.toolDocs, cachedPath("docs")];
  return [templates, ...docs, tokenizer, tokenizer && join(tokenizer, "tokenizer.json")];
}

// Other data gets no default: a tool of the same name may be another program, or another version of it.
function defaultToolDocs(sources: readonly string[]): string | undefined {
  if (sources.some(isKaliBench)) return "kalibench:docs";
  return sources.some((source) => resolve(source) === STARTER.rows) ? STARTER.toolDocs : undefined;
}
