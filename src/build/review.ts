import { existsSync } from "node:fs";
import { z } from "zod";
import { checkTruth } from "../../dataset/check/index.js";
import {
  backUpOnReplacing,
  fileError,
  isOwnOutput,
  type Located,
  markMerged,
  readAllRecords,
  readValidated,
  writeRecords,
} from "../../dataset/files/index.js";
import type { Row } from "../../dataset/rows.js";
import { BUILT_IN_ALIASES, DrygradeError } from "../../rewards/index.js";
import { recordsOf, rejectionOf, withoutRejection } from "./records.js";
import { printCounts } from "./stage.js";

/** The last of each list is KaliBench's `category`. */
const DECISIONS = new Map([
  ...["accept", "accepted", "keep", "yes", "pass_review"].map((word) => [word, "accept"] as const),
  ...["reject", "rejected", "drop", "no", "reject_hallucinated"].map((word) => [word, "reject"] as const),
]);

const cell = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => `${value ?? ""}`.trim());

const decisionSchema = z.object({
  custom_id: cell,
  query: cell,
  ground_truth_command: cell,
  decision: cell.optional(),
  category: cell.optional(),
  reason: cell,
  reviewer: cell,
});

type Decision = z.output<typeof decisionSchema>;

const wordOf = ({ decision, category }: Decision): string => decision || category || "";

async function readDecisions(path: string): Promise<Located<Decision>[]> {
  const lines = await readValidated(path, decisionSchema);
  if (lines.length > 0 && !lines.some(({ record }) => "decision" in record || "category" in record)) {
    throw fileError(path, undefined, "has no decision column");
  }
  // Passing over such a line would keep a row that its reviewer objected to.
  const halfFilled = lines.find(({ record }) => "decision" in record && record.reason && !wordOf(record));
  if (halfFilled)
    throw fileError(path, halfFilled.line, "has a reason but no decision: write accept, reject or undecided");
  return lines.filter(({ record }) => !["", "undecided"].includes(wordOf(record).toLowerCase()));
}

/** Whether someone has begun to fill in this sheet. */
const holdsDecisions = async (path: string): Promise<boolean> =>
  existsSync(path) && (await readValidated(path, decisionSchema)).some(({ record }) => wordOf(record) || record.reason);

/** What a person should look at, as pairs of a kind and its evidence. A plain fault of the text leaves no doubt. */
function doubtsOf(row: Row): [string, string][] {
  const { static_verification: check, terminal_verification: probed, review } = recordsOf(row) ?? {};
  if (review?.decision || check?.result === "reject") return [];
  const doubts: [string, string][] = [];
  const rejection = rejectionOf(row);
  if (rejection) doubts.push([rejection.reason, rejection.detail]);
  if (check?.result === "abstain") doubts.push([check.reason ?? "flags_unchecked", check.detail ?? ""]);
  if (probed?.label === "TIMEOUT" || probed?.label === "PASS_RUNTIME_ERROR") {
    doubts.push([probed.label.toLowerCase(), `${probed.reason ?? ""} ${probed.stderr?.slice(0, 200) ?? ""}`.trim()]);
  }
  for (const { kind, message } of checkTruth(row, BUILT_IN_ALIASES)) {
    if (kind !== "kalibench_unreachable") doubts.push([kind, message]);
  }
  return doubts;
}

export async function exportForReview(rows: readonly Row[], out: string, all = false): Promise<void> {
  if (await holdsDecisions(out)) {
    throw new DrygradeError("bad_output", `${out} holds decisions, which an export would erase; name another file`);
  }
  await writeRecords(out, listForReview(rows, all));
}

/** Takes the decisions in a sheet that someone may have worked on, and adds the doubtful rows that it lacks. */
export async function reviewInPlace(rows: Row[], sheet: string): Promise<Row[]> {
  if (await isOwnOutput(sheet)) return exportForReview(rows, sheet).then(() => rows);
  const merged = await mergeDecisions(rows, sheet);
  const ids = new Set((await readValidated(sheet, decisionSchema)).map(({ record }) => record.custom_id));
  const added = listForReview(merged.filter(({ custom_id }) => !ids.has(custom_id)));
  if (added.length === 0) return merged;
  const lines = (await readAllRecords(sheet)).map(({ record }) => record);
  // Its cells are carried over, but not a title above them, or its separator.
  await backUpOnReplacing(sheet);
  await markMerged(sheet);
  await writeRecords(sheet, [...lines, ...added]);
  return merged;
}

function listForReview(rows: readonly Row[], all = false): object[] {
  const listed = rows.map((row) => ({ row, doubts: doubtsOf(row) })).filter(({ doubts }) => all || doubts.length > 0);
  printCounts("review export", rows.length, "row", {
    listed: listed.map(({ doubts }) => doubts[0]?.[0] ?? "no doubt"),
  });
  return listed.map(({ row: { custom_id, tool_name, query, ground_truth_command }, doubts }) => ({
    custom_id,
    tool_name,
    query,
    ground_truth_command,
    doubts: doubts.map(([kind, evidence]) => `${kind}: ${evidence}`).join("\n"),
    decision: "",
    reason: "",
    reviewer: "",
  }));
}

/** Every row, with a `review` record on those that the file decides. The other stages' records stay. */
export async function mergeDecisions(rows: readonly Row[], path: string): Promise<Row[]> {
  const byId = new Map(rows.map((row) => [row.custom_id, row]));
  const reviews = new Map<string, { decision: string; reason: string; reviewer?: string }>();
  for (const { line, record } of await readDecisions(path)) {
    const { custom_id: id, reason, reviewer } = record;
    const word = wordOf(record);
    const decision = DECISIONS.get(word.toLowerCase());
    const row = byId.get(id);
    if (!decision) throw fileError(path, line, `the decision is "${word}", but must be accept, reject or empty`);
    if (!row) throw fileError(path, line, `no row has the custom_id "${id}"; give every file that was exported`);
    if ((reviews.get(id)?.decision ?? decision) !== decision) {
      throw fileError(path, line, `"${id}" is both accepted and rejected`);
    }
    // A decision holds for the text that the reviewer saw.
    const spaced = (text: string) => text.replace(/\s+/g, " ").trim();
    for (const field of ["query", "ground_truth_command"] as const) {
      if (record[field] === "" || spaced(record[field]) === spaced(row[field])) continue;
      throw fileError(path, line, `${field} differs from that of row "${id}"; make edits in the rows' file as well`);
    }
    reviews.set(id, { decision, reason, ...(reviewer && { reviewer }) });
  }
  const merged = rows.map((row) => {
    const review = reviews.get(row.custom_id);
    return review ? { ...withoutRejection(row), review } : row;
  });
  const dropped = merged.flatMap((row) => rejectionOf(row)?.reason ?? []);
  const decided = [...reviews.values()].map(({ decision }) => decision);
  printCounts("review merge", merged.length - dropped.length, "row", { dropped, decided });
  return merged;
}
