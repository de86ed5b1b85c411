import { createRandom } from "../../dataset/random.js";
import { scratchDir, scratchFile } from "../support/cli.js";
import { startServer } from "../support/server.js";

export const STEPS = 20;
export const reply = (answer) => `Hm.</think><output>${answer}</output>`;

const row = (custom_id, ground_truth_command, query = `Do ${custom_id}.`) => ({
  custom_id,
  query,
  ground_truth_command,
});

export const ROWS = [
  ...Array.from({ length: 30 }, (_, n) => row(`plain-${n}`, `${n % 2 ? "head -n 5" : "cp -r src"} dir${n}`)),
  {
    ...row("wrong-truth", "ls -l /tmp", "List all of /srv, long."),
    optional_args: { "-l": null },
    alternatives: ["dir /tmp"],
  },
  row("missing", "wc -l notes.txt", "Count the lines of notes.txt, <b>now</b>."),
  row("forgotten", "sort -r a.txt"),
  row("always", "pwd"),
  row("never", "tar -xf a.tar"),
];

/** A policy that learns the plain rows, with one planted fault or standing in each of the others. */
export function healthy({ custom_id, ground_truth_command: truth }, progress, random) {
  const chance = (share) => random.below(1000) < share * 1000;
  const slip = `${truth}${random.below(1e6)}`;
  if (custom_id === "wrong-truth") return chance(0.9) ? ["ls -la /srv", "ls -al /srv"][random.below(2)] : slip;
  if (custom_id === "missing") return chance(0.5) ? "grep -c '' notes.txt" : truth;
  if (custom_id === "forgotten") return progress < 0.5 ? truth : slip;
  if (custom_id === "always") return truth;
  if (custom_id === "never") return slip;
  // One mistake that the reward drives out is no fault of the row.
  return chance(0.05 + 1.2 * progress) ? truth : progress < 0.4 ? truth.replace(/ -\w( 5)?/, "") : slip;
}

/** Every step's groups, as `{ row, completions }`. */
export function rolloutsOf(policy, seed = 0) {
  const random = createRandom("planted", seed);
  return Array.from({ length: STEPS }, (_, step) =>
    ROWS.map((each) => ({
      row: each,
      completions: Array.from({ length: 8 }, () => reply(policy(each, step / (STEPS - 1), random))),
    })),
  );
}

export const datasetFile = () => scratchFile("rows.jsonl", ROWS);

/** The folder of a real server's record. `toRequest` words a step's groups, by default as a trainer with loaded ids. */
export async function recordOf(steps, toRequest = byId, flags = []) {
  const folder = scratchDir();
  const server = await startServer(["--record", folder, "--dataset", datasetFile(), ...flags]);
  for (const [step, groups] of steps.entries()) {
    const { status, text } = await server.post("/v1/rewards", toRequest(groups, step));
    if (status !== 200) throw new Error(text);
  }
  await server.stop();
  return folder;
}

function byId(groups, step) {
  return { step, groups: groups.map(({ row, completions }) => ({ id: `${row.custom_id}::hinted`, completions })) };
}
