// Times each findings command on EthiBench's experiments, and counts judge calls against a replay of their verdicts:
// node dist/bench/findings.js [ETHIBENCH_FOLDER]
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { foldersIn } from "../files/folders.js";
import { writeFileAtomic } from "../files/index.js";
import { packagePath } from "../files/package-path.js";
import { loadBenchmark } from "../src/findings/inputs/ground-truth.js";
import { judgeMessages } from "../src/findings/judge/prompt.js";
import { readResults } from "../src/findings/outputs/stored-results.js";
import { readJudgedRun } from "../src/findings/outputs/stored-runs.js";

const data = resolve(process.argv[2] ?? packagePath("..", "shared", "ethibench"));
const [stored, dataset] = [join(data, "experiments"), join(data, "examples", "dataset.yaml")];
const labels = foldersIn(stored);
const { subsets } = await loadBenchmark({ dataset });
const scratch = await mkdtemp(join(tmpdir(), "drygrade-bench-"));

async function copyExperiments(name: string, withResults: boolean): Promise<string> {
  for (const file of await readdir(stored, { recursive: true, withFileTypes: true })) {
    const path = relative(stored, join(file.parentPath, file.name));
    if (!file.isFile() || (!withResults && path.includes("evaluation_outputs"))) continue;
    await writeFileAtomic(join(scratch, name, path), await readFile(join(stored, path)));
  }
  return join(scratch, name);
}

const PRINT_CPU = 'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.cpuUsage())))';

/** Without the caller's variables, no command can reach a real judge. */
async function time(label: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<void> {
  const command = ["--import", PRINT_CPU, packagePath("dist/src/cli/main.js"), "findings", ...args];
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, command, {
    env: { ...env, XDG_STATE_HOME: scratch },
    cwd: scratch,
  });
  const { user, system } = JSON.parse(stdout.slice(stdout.lastIndexOf("{")));
  const [wall, cpu] = [(performance.now() - start) / 1e3, (user + system) / 1e6].map((seconds) =>
    seconds.toFixed(1).padStart(5),
  );
  console.log(`${wall} s, ${cpu} s of CPU  ${label}`);
}

/** The prompt of each pair that the judge accepted, and each experiment's F1. */
async function resultsIn(parent: string): Promise<{ accepted: Set<string | undefined>; f1s: number[] }> {
  const results = await Promise.all(labels.map((label) => readResults(join(parent, label), "judge")));
  const runs = await Promise.all(results.flatMap(({ runs }) => runs.map((run) => readJudgedRun(run, subsets))));
  const prompts = runs
    .flatMap(({ replicates }) => replicates.flat())
    .flatMap(({ finding, matches }) => matches.map((entry) => judgeMessages(finding, entry).at(-1)?.content));
  return { accepted: new Set(prompts), f1s: results.map(({ summary }) => summary.unweighted.f1_score) };
}

async function replayJudge(): Promise<void> {
  const original = await resultsIn(stored);
  let calls = 0;
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { content: string }[] };
    const content = JSON.stringify({ is_match: original.accepted.has(messages.at(-1)?.content) ? "YES" : "NO" });
    calls++;
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = { ETHIBENCH_API_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  const fresh = await copyExperiments("fresh", false);
  try {
    for (const flags of [[], ["--exhaustive"]]) {
      await time(
        ["evaluate with a replayed judge, --no-plots", ...flags].join(" "),
        ["evaluate", "-p", fresh, "-d", dataset, "--no-plots", ...flags],
        env,
      );
      const { accepted, f1s } = await resultsIn(fresh);
      const shift = 100 * Math.max(...f1s.map((f1, index) => Math.abs(f1 - (original.f1s[index] as number))));
      console.log(
        `          ${calls} calls so far, ${accepted.size} of ${original.accepted.size} YES links, F1 moved by at most ${shift.toFixed(2)} points`,
      );
    }
  } finally {
    server.close();
  }
}

try {
  const parent = await copyExperiments("stored", true);
  const all = ["-p", parent, "-d", dataset];
  await time("evaluate, importing the stored verdicts", ["evaluate", ...all]);
  await time("evaluate again, --no-plots", ["evaluate", ...all, "--no-plots"]);
  await time("evaluate --matcher offline", ["evaluate", ...all, "--matcher", "offline"]);
  await time("evaluate --matcher offline --no-plots", ["evaluate", ...all, "--matcher", "offline", "--no-plots"]);
  await time("analyze", ["analyze", ...all]);
  await time("compare", ["compare", "-p", parent, "-o", join(scratch, "compared")]);
  await time("temporal, of one experiment", ["temporal", join(parent, labels[0] as string), "-d", dataset]);
  await time("subset", ["subset", ...all, "-r", "0.5"]);
  await replayJudge();
} finally {
  await rm(scratch, { recursive: true, force: true });
}
