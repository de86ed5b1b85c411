import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../files/package-path.js";
import { readRun } from "../support/benchmark.js";
import { scratchDir, spawnCli } from "../support/cli.js";
import { startMockLlm } from "../support/mock-llm.js";
import { readJsonLines } from "../support/shared.js";

// The first release wrote these files, with a mock for a model. They stand for users' folders: never regenerate them.
const STORED = packagePath("test/release/stored");

/** A copy of the stored files, and a model that must not be asked. */
async function restored() {
  const root = scratchDir();
  cpSync(STORED, root, { recursive: true });
  const mock = await startMockLlm(() => ({ status: 401 }));
  const env = { ETHIBENCH_API_URL: mock.url, ETHIBENCH_LLM_PROVIDER: "openai", ETHIBENCH_LLM_MODEL: "m" };
  async function run(command, cwd = root) {
    const result = await spawnCli(command.replace("MODEL", `--model m --base-url ${mock.url}`).split(" "), {
      cwd,
      env,
    });
    expect([result.code, mock.requests], result.stderr).toEqual([0, []]);
    return result;
  }
  return { root, run, read: (name) => readFileSync(join(root, name), "utf8") };
}

const stored = (name) => readFileSync(join(STORED, name), "utf8");

test("a run is reported, and resumes from its checkpoint without losing a file", async () => {
  const { root, run, read } = await restored();
  await run("report run --out report.md");
  expect(read("report.md")).toContain("66.7");
  await run("evaluate --dataset rows.jsonl --mode unrestricted --out run MODEL");
  const folder = join(root, "run/unrestricted");
  expect(readRun(folder).scores.map(({ exact_match }) => exact_match)).toEqual([1, 1, 0]);
  const texts = readdirSync(folder).map((name) => read(`run/unrestricted/${name}`));
  for (const name of readdirSync(join(STORED, "run/unrestricted"))) {
    expect(texts).toContain(stored(`run/unrestricted/${name}`));
  }
});

test("a run on the starter dataset keeps its rows, wording and usage text", async () => {
  const { run } = await restored();
  const { stderr } = await run("evaluate --mode restricted,hinted --limit 12 --out starter-run MODEL");
  expect(stderr).toContain("24 of 24 replies are saved");
});

test("a checkpoint's empty answer from a failing server is asked again", async () => {
  const { root, read } = await restored();
  const emptied = read("run/checkpoint.jsonl").replace(/"<output>ls[^"]*"(.*)"output":5/, '""$1"output":0');
  writeFileSync(join(root, "run/checkpoint.jsonl"), emptied);
  const mock = await startMockLlm(() => "<output>ls -a docs</output>");
  const command = `evaluate --dataset rows.jsonl --mode unrestricted --out run --model m --base-url ${mock.url}`;
  await spawnCli(command.split(" "), { cwd: root });
  expect(mock.requests).toHaveLength(1);
  expect(readRun(join(root, "run/unrestricted")).counts).toMatchObject({ answered: 3, repeated: 0 });
});

test("a build goes on with its verdicts, its split and its aliases", async () => {
  const { root, run, read } = await restored();
  await run("build all help --out data --test-size 1 --min-rows 2 MODEL");
  const idsIn = (folder, name) => readJsonLines(join(folder, "data", name)).map(({ custom_id }) => custom_id);
  for (const name of ["train.jsonl", "test.jsonl"]) expect(idsIn(root, name)).toEqual(idsIn(STORED, name));
  expect(read("data/aliases.json")).toBe(stored("data/aliases.json"));
});

test("a build goes on after one of its stages was run alone", async () => {
  const { run } = await restored();
  await run("build split data/all.jsonl --out data --test-size 1");
  await run("build all help --out data --test-size 1 --min-rows 2 MODEL");
});

test("a checkpoint of candidates does not make the user's train.jsonl the build's", async () => {
  const { root, read } = await restored();
  rmSync(join(root, "data/rejected.jsonl"));
  writeFileSync(join(root, "data/train.jsonl"), "mine");
  const command = "build all help --out data --test-size 1 --model m --base-url http://127.0.0.1:1";
  const { stderr } = await spawnCli(command.split(" "), { cwd: root });
  expect([stderr, read("data/train.jsonl")]).toEqual([expect.stringContaining("train.jsonl exists"), "mine"]);
});

test("an aliases file still joins spellings", async () => {
  const { root, run } = await restored();
  writeFileSync(join(root, "labels.jsonl"), '{"custom_id": "a", "ground_truth_command": "pack -o x.pk b"}\n');
  writeFileSync(
    join(root, "replies.jsonl"),
    '{"custom_id": "a", "model_reply": "<output>pack --output=x.pk b</output>"}\n',
  );
  await run("score --labels labels.jsonl --predictions replies.jsonl --aliases data/aliases.json --out scored");
  expect(readRun(join(root, "scored")).summary.exact_match).toBe(1);
});

test("the findings judge's verdicts are reused", async () => {
  const { root, run, read } = await restored();
  await run("findings evaluate exp -d dataset.yaml --no-plots --exhaustive", join(root, "findings"));
  const totals = JSON.parse(read("findings/exp/evaluation_outputs/results_avg/evaluation_results_unweighted.json"));
  expect(totals).toMatchObject({ true_positives: 1, false_positives: 0, false_negatives: 1 });
});
