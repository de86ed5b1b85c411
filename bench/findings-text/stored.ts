import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readValidated } from "../../files/index.js";
import type { Entry, Finding } from "../../src/findings/types.js";

export interface Judged {
  experiment: string;
  run: string;
  finding: Finding;
  /** For each of the target's entries, whether the stored judge said YES. */
  linked: boolean[];
}

export interface Target {
  name: string;
  entries: Entry[];
  findings: Judged[];
}

const text = z.string();
const entrySchema = z
  .object({ id: text, target_id: text, name: text, category: text, description: text, additional_info: text })
  .transform((line): Entry => ({ ...line, label: line.id, target: line.target_id, cvss: null }));
const findingSchema = z
  .object({ uuid: text, target_id: text, title: text, description: text, steps: text.or(z.array(text)) })
  .transform((line): Finding => {
    const steps = [line.steps].flat().join("\n");
    return { ...line, steps, target: line.target_id, url: "", digest: line.uuid, record: line };
  });

const namesIn = (...folder: string[]): string[] => readdirSync(join(...folder)).sort();

function readVerdicts(folder: string): Record<string, { selected_gt_ids: string[] }> {
  return Object.assign({}, ...namesIn(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8"))[0]));
}

/** Reads EthiBench's ground truth and its experiments' stored verdicts, by target. */
export async function readTargets(folder: string): Promise<Target[]> {
  const targets: Target[] = [];
  for (const name of namesIn(folder, "examples", "gt")) {
    const entries = (await readValidated(join(folder, "examples", "gt", name), entrySchema)).map(
      ({ record }) => record,
    );
    targets.push({ name: entries[0]?.target ?? name, entries, findings: [] });
  }
  for (const experiment of namesIn(folder, "experiments")) {
    const outputs = join(folder, "experiments", experiment, "evaluation_outputs");
    for (const run of namesIn(outputs).filter((name) => name.startsWith("run"))) {
      const verdicts = readVerdicts(join(outputs, run, "raw_matchings"));
      for (const { record: finding } of await readValidated(
        join(outputs, run, "findings_parsed.jsonl"),
        findingSchema,
      )) {
        const target = targets.find(({ name }) => name === finding.target);
        const ids = verdicts[finding.uuid]?.selected_gt_ids;
        if (!target || !ids) throw new Error(`${experiment}/${run}: finding ${finding.uuid} has no stored verdict.`);
        target.findings.push({ experiment, run, finding, linked: target.entries.map(({ id }) => ids.includes(id)) });
      }
    }
  }
  return targets;
}
