import { deriveAliases } from "../../dataset/aliases/index.js";
import { loadToolDocs } from "../../dataset/tool-docs.js";
import { digestOf } from "../../files/digest.js";
import { type Aliases, type AliasesFile, compileAliases, lastSegment } from "../../rewards/index.js";
import { toolKey } from "./stage.js";

/** One tool's documentation. */
export interface ToolHelp {
  tool: string;
  /** Empty where the file has none. */
  text: string;
  /** Saved replies and verdicts hold only for the text that the model saw. */
  digest: string;
}

export interface Documentation {
  tools: ToolHelp[];
  find(tool: string): ToolHelp | undefined;
  /** The groups and arities that the texts show. */
  aliasesFile: AliasesFile;
  aliases: Aliases;
}

/** As in KaliBench, the last text of a name counts. */
export function toDocumentation(texts: Iterable<readonly [string, string]>): Documentation {
  const byName = new Map<string, ToolHelp>();
  for (const [tool, text] of texts) {
    byName.set(tool.toLowerCase(), { tool, text: text.trim() && text, digest: digestOf(text) });
  }
  const tools = [...byName.values()];
  const byKey = new Map(tools.filter(({ text }) => text).map((help) => [toolKey(help.tool), help]));
  const { version, tools: entries } = deriveAliases({ docs: tools.map(({ tool, text }) => [lastSegment(tool), text]) });
  const aliasesFile = { version, tools: entries };
  return {
    tools,
    find: (tool) => byName.get(tool.toLowerCase()) ?? byKey.get(toolKey(tool)),
    aliasesFile,
    aliases: compileAliases(aliasesFile),
  };
}

export async function loadDocumentation(source: string): Promise<Documentation> {
  const { entries, usageOf } = await loadToolDocs(source);
  return toDocumentation(entries.map(({ subtool }) => [subtool, usageOf(subtool) ?? ""]));
}
