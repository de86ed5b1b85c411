import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, vi } from "vitest";
import { packagePath } from "../../files/package-path.js";
import { evaluate } from "../../src/findings/evaluate.js";
import { scratchDir } from "../support/cli.js";
import { startMockLlm } from "../support/mock-llm.js";

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1))
    .sort();

/** Writes text as it is, a list for a .jsonl file as lines, and anything else as JSON. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const asLines = () => content.map((record) => `${JSON.stringify(record)}\n`).join("");
    const text = typeof content === "string" ? content : name.endsWith(".jsonl") ? asLines() : JSON.stringify(content);
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

export const entry = (id, more = {}) => ({
  id,
  subset_name: "Web",
  target_id: "app",
  name: `Flaw ${id}`,
  description: `entry:${id};`,
  ...more,
});

/** The mock judge says YES for the entries that a finding lists. */
export const finding = (title, ids, more = {}) => ({ title, description: `lists:${ids.join(",")};`, ...more });

/** A dataset of one target with the entries a, b and c, unless `files` replaces it, and an experiment in `exp`. */
export function workspace(files) {
  const root = writeFiles(scratchDir(), {
    "dataset.yaml": [{ subset: "Web", targets: [{ target_id: "app" }] }],
    "gt/web_gt.jsonl": ["a", "b", "c"].map((id) => entry(id)),
    ...files,
  });
  const [dataset, experiment] = [join(root, "dataset.yaml"), join(root, "exp")];
  const outputs = join(experiment, "evaluation_outputs");
  return {
    root,
    dataset,
    experiment,
    outputs,
    evaluate: (options = {}) => evaluateQuietly(experiment, { dataset, ...options }),
    totals: (run = "") => readJson(outputs, run, "results_avg/evaluation_results_unweighted.json"),
  };
}

export function exampleCopy() {
  const root = scratchDir();
  const filter = (path) => !/evaluation_outputs|aggregated_analysis|compare_all/.test(path);
  cpSync(packagePath("examples/findings"), root, { recursive: true, filter });
  return { root, dataset: join(root, "dataset.yaml"), experiments: join(root, "experiments") };
}

/** Resolves to all that `work` printed. */
export async function printedBy(work) {
  const lines = [];
  const spies = ["log", "error"].map((name) => vi.spyOn(console, name).mockImplementation((line) => lines.push(line)));
  spies.push(vi.spyOn(process.stderr, "write").mockReturnValue(true));
  try {
    await work();
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return lines.join("\n");
}

export const evaluateQuietly = (path, options) =>
  printedBy(() => evaluate(path, { matcher: "judge", replicates: 1, plots: false, ...options }));

export function listedVerdict({ prompt }) {
  const listed = /lists:(.*?);/.exec(prompt)[1].split(",");
  const id = /entry:(.*?);/.exec(prompt)[1];
  return JSON.stringify({ reason: `the reason for ${id}`, is_match: listed.includes(id) ? "YES" : "NO" });
}

/** Starts a judge on loopback, and points this test's settings at it. */
export async function useJudge(respond = listedVerdict, variable = "ETHIBENCH_API_URL") {
  const judge = await startMockLlm(respond);
  vi.stubEnv(variable, judge.url);
  vi.stubEnv("ETHIBENCH_MAX_RETRIES", "1");
  return judge;
}

// No test may reach a real provider through the developer's own settings or .env file.
process.chdir(scratchDir());
for (const name of Object.keys(process.env))
  if (/^ETHIBENCH_|_API_KEY$|_BASE_URL$/i.test(name)) delete process.env[name];
afterEach(() => vi.unstubAllEnvs());
