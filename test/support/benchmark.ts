import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scoreRun } from "../../src/evaluate/score/score-run.js";
import { scratchDir, scratchFile } from "./cli.js";
import { readJsonLines } from "./shared.js";

/** Rows r0, r1 and so on, whose query holds their command. Even rows use `ls`, and odd ones `cat`. */
export const labelRows = (count) =>
  Array.from({ length: count }, (_, index) => {
    const tool_name = index % 2 ? "cat" : "ls";
    const ground_truth_command = `${tool_name} -v file${index}.txt`;
    const labels = { optional_args: { "-v": null }, positional_args: [`file${index}.txt`] };
    return {
      custom_id: `r${index}`,
      query: `Please run {${ground_truth_command}}`,
      tool_name,
      ground_truth_command,
      ...labels,
    };
  });

export const tagged = (command) => `<output>${command}</output>`;
export const rawReply = (custom_id, command, rest = {}) => ({ custom_id, model_reply: tagged(command), ...rest });
export const rightReplies = (rows) => rows.map((row) => rawReply(row.custom_id, row.ground_truth_command));

export function readRun(out) {
  const summary = JSON.parse(readFileSync(join(out, "summary.json"), "utf8"));
  return { out, ...summary, scores: readJsonLines(join(out, "scores.jsonl")) };
}

/** Scores in this process. Labels and predictions are records, or the path of a file. */
export async function scored(labels, predictions, job = {}) {
  const file = (name, given) => (typeof given === "string" ? given : scratchFile(name, given));
  const files = { labels: file("labels.jsonl", labels), predictions: [file("predictions.jsonl", predictions)] };
  const out = job.out ?? scratchDir();
  await scoreRun({ ...files, out, profile: "strict", description: {}, allowErrors: true, ...job });
  return readRun(out);
}
