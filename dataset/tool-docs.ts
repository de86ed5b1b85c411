import { z } from "zod";
import { fileError, locate, readValidated } from "../files/index.js";
import { oneLine } from "../files/printable.js";
import { resolveSource } from "./pull/cache.js";

const toolDocSchema = z.looseObject({
  subtool: z.string().trim(),
  // KaliBench has tools without help text, which Arrow stores as null.
  usage_code: z
    .string()
    .nullable()
    .transform((text) => text ?? ""),
});

export type ToolDoc = z.output<typeof toolDocSchema>;

export interface ToolDocs {
  /** Every record of the file, in order. */
  entries: ToolDoc[];
  /** Help text by the tool's name in any letter case, or `undefined` where the file has none or only blank text. */
  usageOf(tool: string): string | undefined;
}

/** Loads help text in KaliBench's format. As there, a tool's last text counts; `onNotice` is told when that matters. */
export async function loadToolDocs(
  source: string,
  onNotice: (message: string) => void = console.error,
): Promise<ToolDocs> {
  const path = resolveSource(source);
  const records = await readValidated(path, toolDocSchema);
  if (records.length === 0) throw fileError(path, undefined, "holds no tool docs");
  const texts = new Map<string, string>();
  const replacing: typeof records = [];
  for (const located of records) {
    const { subtool, usage_code } = located.record;
    if (usage_code.trim() === "") continue;
    if ((texts.get(subtool.toLowerCase()) ?? usage_code) !== usage_code) replacing.push(located);
    texts.set(subtool.toLowerCase(), usage_code);
  }
  const [first] = replacing;
  if (first) {
    const example = `${locate(path, first.line)}: ${oneLine(first.record.subtool)} has help text already`;
    onNotice(`${example}. The last counts. Texts replaced in all: ${replacing.length}.`);
  }
  return { entries: records.map(({ record }) => record), usageOf: (tool) => texts.get(tool.toLowerCase()) };
}
