import { stringify } from "yaml";
import { type Conflict, deriveAliases } from "../../dataset/aliases/index.js";
import { resolveSource } from "../../dataset/cache.js";
import { refuseOverwritingInput, writeFileAtomic } from "../../dataset/files/index.js";
import { type DatasetFlags, loadRows } from "../../dataset/rows.js";
import { loadToolDocs } from "../../dataset/tool-docs.js";
import { DrygradeError } from "../../rewards/errors.js";
import { oneLine } from "../report/text.js";
import { counted } from "./terminal.js";

export interface AliasesOptions extends DatasetFlags {
  toolDocs?: string[];
  dataset?: string[];
  out?: string;
}

const SHOWN_CONFLICTS = 20;

export async function runAliases({ toolDocs = [], dataset = [], column, out }: AliasesOptions): Promise<void> {
  const inputs = [...toolDocs, ...dataset].map(resolveSource);
  if (inputs.length === 0) throw new DrygradeError("bad_option", "give --tool-docs, --dataset or both");
  if (out) await refuseOverwritingInput(out, inputs);

  // Every text and row is evidence here, so one that repeats a name or an id is neither lost nor worth a notice.
  const quiet = (): void => {};
  const docFiles = await Promise.all(toolDocs.map((source) => loadToolDocs(source, quiet)));
  const docs = docFiles.flatMap(({ entries }) =>
    entries.map(({ subtool, usage_code }) => [subtool, usage_code] as const),
  );
  const rows = await loadRows(dataset, { column, repeatedIds: "rename", onNotice: quiet });
  const derived = deriveAliases({ docs, rows });

  const text = /\.ya?ml$/i.test(out ?? "")
    ? stringify(derived, { lineWidth: 0 })
    : `${JSON.stringify(derived, null, 2)}\n`;
  if (out) await writeFileAtomic(out, text);
  else process.stdout.write(text);

  const tools = Object.values(derived.tools);
  const options = tools.reduce((sum, tool) => sum + Object.keys(tool.options ?? {}).length, 0);
  for (const conflict of derived.conflicts.slice(0, SHOWN_CONFLICTS)) console.error(oneLine(describe(conflict)));
  console.error(
    `${counted(options, "option")} of ${counted(tools.length, "tool")}${out ? ` written to ${out}` : ""}. ` +
      `${counted(derived.conflicts.length, "conflict")} left out, and listed under "conflicts".`,
  );
}

function describe({ tool, kind, names, claims }: Conflict): string {
  const subject = kind === "arity" ? `the arity of ${names.join("|")}` : "a group";
  return `${tool}: sources disagree on ${subject}: ${claims.map(({ says, source }) => `${says} (${source})`).join(", ")}`;
}
