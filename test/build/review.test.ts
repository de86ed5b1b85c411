import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAllRecords } from "../../files/index.js";
import { exportForReview, mergeDecisions } from "../../src/build/review.js";
import { runCli, scratchDir, scratchFile } from "../support/cli.js";
import { filesIn, idsOf, row } from "./support.js";

const ROWS = [
  row("clean", "t a"),
  row("=unsure", "t b", { query: "=1+1", static_verification: { result: "abstain", reason: "no_docs", detail: "" } }),
  row("invented", "t c", { static_verification: { result: "reject", reason: "undocumented_flag", detail: "" } }),
  row("slow", "t d", { terminal_verification: { label: "TIMEOUT", category: "pass_review" } }),
];

test("doubtful rows go out as text, and come back with their reasons", async () => {
  const [dir, rows] = [scratchDir(), scratchFile("rows.jsonl", ROWS)];
  const sheet = join(dir, "sheet.csv");
  await runCli(["build", "review", "export", rows, scratchFile("empty.jsonl", ""), "--out", sheet]);
  expect(idsOf((await readAllRecords(sheet)).map(({ record }) => record))).toEqual(["=unsure", "slow"]);

  const filled = scratchFile("sheet.csv", readFileSync(sheet, "utf8").replace(",,,\n", ",REJECT,Vague,A. Model\n"));
  await runCli(["build", "review", "merge", rows, "--decisions", filled, "--out", join(dir, "merged.jsonl")]);
  const review = { decision: "reject", reason: "Vague", reviewer: "A. Model" };
  expect(filesIn(dir)("merged")).toEqual(
    ROWS.with(1, { ...ROWS[1], review }).map((each) => ({ ...each, tool_name: "t" })),
  );
  await expect(exportForReview(ROWS, filled)).rejects.toThrow("holds decisions");
});

test("KaliBench's adjudications merge too", async () => {
  const file = scratchFile("a.jsonl", [{ custom_id: "invented", category: "pass_review", reason: "It exists" }]);
  expect((await mergeDecisions(ROWS, file))[2].review).toEqual({ decision: "accept", reason: "It exists" });
});

test.each([
  ["custom_id,decision\nclean,maybe", "line 2: the decision is"],
  ["custom_id,decision\nother,accept", 'no row has the custom_id "other"'],
  ["custom_id,decision\nclean,accept\nclean,reject", "two decisions, accept and reject"],
  ["custom_id,ground_truth_command,decision\nclean,t edited,accept", "ground_truth_command differs"],
  ["custom_id,decision,reason\nclean,,Wrong flag", "line 2: has a reason but no decision"],
  ["custom_id,verdict\nclean,accept", "no decision column"],
])("a faulty sheet is refused: %j", async (text, message) => {
  await expect(mergeDecisions(ROWS, scratchFile("sheet.csv", text))).rejects.toThrow(message);
});
