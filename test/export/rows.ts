import { runCli, scratchDir, scratchFile } from "../support/cli.js";
import { readJsonLines } from "../support/shared.js";

/** Rows whose tools are `tool0`, `tool1` and so on, in turn. */
export const makeRows = (count, tools = count) =>
  Array.from({ length: count }, (_, index) => ({
    custom_id: `r${index}`,
    query: `Do job ${index}.`,
    tool_name: `tool${index % tools}`,
    ground_truth_command: `tool${index % tools} --job ${index} target`,
    optional_args: { "--job|-j": String(index) },
    positional_args: ["target"],
  }));

export const docsFor = (rows) =>
  rows.map(({ tool_name }) => ({ subtool: tool_name, usage_code: `Usage: ${tool_name}` }));

export const listedTools = (messages) =>
  Array.from(messages.at(-1).content.matchAll(/^- (.*)$/gm), (match) => match[1]);

/** Runs `dataset export` or `dataset select` on `rows`, and reads what it wrote. `flags` is split at spaces. */
export async function runOn(command, rows, flags, ...more) {
  const out = `${scratchDir()}/out.jsonl`;
  const data = ["--dataset", scratchFile("rows.jsonl", rows), "--tool-docs", scratchFile("docs.jsonl", docsFor(rows))];
  const result = await runCli(["dataset", command, ...data, "--out", out, ...flags.split(" "), ...more]);
  return { ...result, out, records: result.code === 0 ? readJsonLines(out) : undefined };
}
