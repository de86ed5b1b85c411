import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../files/package-path.js";
import { CLI, scratchDir } from "../support/cli.js";
import { describeWithProgram } from "../support/programs.js";
import { MIXED_GROUP, PYTHON, PYTHON_ENV, startProgram } from "./harness.js";

const SCRIPT = packagePath("deploy/slurm/train.sbatch");

const TRAINER = `
import json, os, signal, sys, drygrade
client = drygrade.Client()
groups = [json.loads(sys.argv[1])]
before = client.score(groups).reward
os.kill(int(open("server.pid").read()), signal.SIGKILL)
after = client.score(groups).reward
print(json.dumps({"before": before, "after": after, "key": os.environ["DRYGRADE_API_KEY"]}))
sys.exit(7)
`;

describeWithProgram("bash", "the Slurm job, with a stand-in for srun", (bash) => {
  async function runJob(args, variables = {}) {
    const folder = scratchDir();
    const programs = {
      srun: 'shift; exec "$@"',
      drygrade: `echo $$ >server.pid; exec "${process.execPath}" "${CLI}" "$@"`,
    };
    for (const [name, body] of Object.entries(programs)) {
      writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`);
      chmodSync(join(folder, name), 0o755);
    }
    // As a requeued job finds it.
    writeFileSync(join(folder, "drygrade-42.log"), "HTTP  http://127.0.0.1:0\n");
    const slurm = { SLURM_JOB_ID: "42", SLURM_JOB_NUM_NODES: "1", SLURM_CPUS_PER_TASK: "8" };
    const env = { ...PYTHON_ENV, ...slurm, PATH: folder + delimiter + process.env.PATH, ...variables };
    const job = startProgram(bash, [SCRIPT, ...args], { cwd: folder, env });
    return { code: await job.exited, stdout: job.stdout, stderr: job.stderr, folder };
  }

  test("outlasts the server's death, ends with the trainer's status, and leaves no server", async () => {
    const { code, stdout, stderr, folder } = await runJob([PYTHON, "-B", "-c", TRAINER, JSON.stringify(MIXED_GROUP)]);
    expect(code, stderr).toBe(7);
    const { before, after, key } = JSON.parse(stdout);
    expect(before[0]).toBe(9.5);
    expect(after).toEqual(before);
    expect(key).toMatch(/^[\da-f]{48}$/);
    expect(stderr).toContain("drygrade serve ended with status 137");

    const log = readFileSync(join(folder, "drygrade-42.log"), "utf8");
    expect(log + stderr).not.toContain(key);
    expect(log).toMatch(/stopped\n$/);
  });

  test("a server that cannot start ends the job with its message, before the trainer runs", async () => {
    const { code, stderr, folder } = await runJob(["touch", "trained"], { DRYGRADE_DATASET: "missing.jsonl" });
    expect(code).toBe(1);
    expect(stderr).toContain("missing.jsonl");
    expect(existsSync(join(folder, "trained"))).toBe(false);
  });
});

describeWithProgram("shellcheck", "ShellCheck", (shellcheck) => {
  test("finds nothing in the Slurm job", async () => {
    const run = startProgram(shellcheck, [SCRIPT]);
    expect(await run.exited, run.stdout).toBe(0);
  });
});
