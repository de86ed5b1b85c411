import { loadAliases } from "../../dataset/aliases-file.js";
import { type Audit, auditRows } from "../../dataset/audit/index.js";
import { type DatasetFlags, loadRows } from "../../dataset/rows.js";
import { PROFILES, type Weights } from "../../rewards/index.js";
import { type Table, tableToMarkdown, tableToTerminal } from "../report/tables.js";
import { oneLine } from "../report/text.js";
import { counted } from "./terminal.js";

export interface AuditOptions extends DatasetFlags {
  aliases?: string;
  weights?: Weights;
  json?: boolean;
  markdown?: boolean;
}

const SHOWN_EXPLOITS = 20;

/** Resolves to whether no wrong reply earned the maximum under `strict`. */
export async function runAudit(sources: string[], options: AuditOptions): Promise<boolean> {
  const { aliases } = await loadAliases(options.aliases);
  const audit = auditRows(await loadRows(sources, options), aliases, options.weights);
  if (options.json) console.log(JSON.stringify(audit, null, 2));
  else
    console.log([(options.markdown ? tableToMarkdown : tableToTerminal)(tableOf(audit)), ...verdict(audit)].join("\n"));
  return audit.exploits.length === 0;
}

function tableOf({ policies }: Audit): Table {
  const count = (value: number) => ({ text: value.toLocaleString("en"), value });
  return {
    columns: ["Policy", "Wrong", ...PROFILES.flatMap((profile) => [`${profile} mean`, "Wrong at max"])],
    rows: policies.map((result) => [
      result.policy,
      count(result.wrong),
      ...PROFILES.flatMap((profile) => {
        const { mean_reward, wrong_at_maximum } = result[profile];
        return [{ text: mean_reward.toFixed(2), value: mean_reward }, count(wrong_at_maximum)];
      }),
    ]),
  };
}

function verdict({ rows, maximum, constant_answer, exploits }: Audit): string[] {
  const facts = `${counted(rows, "row")}; the maximum is ${maximum}; the constant answer is: ${oneLine(constant_answer)}`;
  if (exploits.length === 0) return [facts, "No wrong reply earns the maximum under strict."];
  const shown = exploits
    .slice(0, SHOWN_EXPLOITS)
    .flatMap(({ policy, id, ground_truth_command, reply }) => [
      `${oneLine(id)} (${policy})`,
      `  truth: ${oneLine(ground_truth_command)}`,
      `  reply: ${oneLine(reply)}`,
    ]);
  return [facts, `Wrong replies that earn the maximum under strict: ${exploits.length} (--json lists all).`, ...shown];
}
