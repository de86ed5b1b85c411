import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAllRecords } from "../../files/index.js";
import { exportForReview, mergeDecisions } from "../../src/build/review.js";
import { mergeAnswers } from "../../src/mine/merge.js";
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

test("a query whose accents were saved apart is the same query", async () => {
  const sheet = scratchFile("sheet.csv", "custom_id,query,decision\na,cafe\u0301,reject");
  expect((await mergeDecisions([row("a", "t a", { query: "caf\u00e9" })], sheet))[0].review.decision).toBe("reject");
});

const NUMBERED = ["007", "7", "08", "1-2", "1234567890123456701", "1234567890123456702"].map((id, at) =>
  row(id, `t ${at}`),
);

test.each([
  ["7,t 0,reject", ["007"]],
  ["7,t 1,reject", ["7"]],
  ["8,,reject", ["08"]],
  ["2-Jan,t 3,reject", ["1-2"]],
  ["01/02/2027,t 3,reject", ["1-2"]],
  ["1234567890123450000,t 5,reject", ["1234567890123456702"]],
  ["1.23457E+18,t 4,reject\n1.23457E+18,t 5,reject", ["1234567890123456701", "1234567890123456702"]],
])("an id that a spreadsheet saved as a number or date finds its row: %j", async (lines, ids) => {
  const merged = await mergeDecisions(
    NUMBERED,
    scratchFile("sheet.csv", `custom_id,ground_truth_command,decision\n${lines}`),
  );
  expect(idsOf(merged.filter(({ review }) => review))).toEqual(ids);
});

test.each([
  ["13", "12"],
  ["1-2", "1-3"],
  ["1-2", "12"],
  ["1234567890123456701", "1234567890123456702"],
  ["5", "1.23457E+18"],
])("row %s does not take the decision on its absent copy %s", async (id, absent) => {
  const sheet = scratchFile("sheet.csv", `custom_id,ground_truth_command,decision\n${absent},t a,reject`);
  await expect(mergeDecisions([row(id, "t a")], sheet)).rejects.toThrow(`no row has the custom_id "${absent}"`);
});

test("where nothing else tells the row, the error names the spreadsheet", async () => {
  const sheet = scratchFile("sheet.csv", "custom_id,decision\n2-Jan,reject");
  await expect(mergeDecisions(NUMBERED, sheet)).rejects.toThrow("If a spreadsheet changed the id");
});

test("a mined answer finds its row under such an id too", async () => {
  const sheet = scratchFile("sheet.csv", "custom_id,ground_truth_command,answer,decision\n7,t 0,t zero,alternative");
  const dir = scratchDir();
  await mergeAnswers(sheet, {
    dataset: [scratchFile("rows.jsonl", NUMBERED)],
    out: join(dir, "copy.jsonl"),
    reviewer: "A model",
  });
  expect(filesIn(dir)("copy").filter(({ alternatives }) => alternatives)).toMatchObject([
    { custom_id: "007", alternatives: ["t zero"] },
  ]);
});
