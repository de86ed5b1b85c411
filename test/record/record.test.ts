import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMPONENTS } from "../../rewards/index.js";
import { readRecordFile, recordFilesAt } from "../../src/record/read.js";
import { scratchDir, scratchFile, spawnCli } from "../support/cli.js";
import { grpcClient, toMessage } from "../support/grpc.js";
import { startServer } from "../support/server.js";

const reply = (answer) => `A private thought.</think><output>${answer}</output>`;
const ROW = { custom_id: "list", query: "List all of /srv.", ground_truth_command: "ls -a /srv" };
const COMPLETIONS = [reply("ls -a /srv"), reply("ls /srv é"), "<think>A private thought"];
const request = (more = {}) => ({ groups: [{ truth: ROW, completions: COMPLETIONS }], ...more });
const counted = async (server, outcome) =>
  (await server.scrape())[`drygrade_recorded_completions_total{outcome="${outcome}"}`];

async function groupsIn(folder) {
  const groups = [];
  for (const path of await recordFilesAt(folder)) await readRecordFile(path, (group) => groups.push(group));
  return groups;
}

test.each([
  ["the main thread", []],
  ["a worker", ["--inline-bytes", "0"]],
])("every route's rollouts are kept without their reasoning, from %s", async (_, flags) => {
  const folder = join(scratchDir(), "new", "record");
  const server = await startServer(["--record", folder, "--dataset", scratchFile("rows.jsonl", [ROW]), ...flags]);
  const began = Date.now();
  const byId = { groups: [{ id: "list::hinted", completions: COMPLETIONS }], step: 0 };
  const { body } = await server.post("/v1/rewards", { ...byId, explain: true });
  await grpcClient(server).score(toMessage(request({ step: 7 })));
  await grpcClient(server).score(toMessage(request()));
  await server.post("/slime/reward", { response: COMPLETIONS[0], label: JSON.stringify(ROW) });
  await server.post("/v1/rewards", request({ record: false }));
  await grpcClient(server).score(toMessage(request({ record: false })));
  const refused = { groups: [...request().groups, { id: "unknown", completions: COMPLETIONS }] };
  expect((await server.post("/v1/rewards", refused)).status).toBe(400);
  expect(await server.stop()).toBe(0);

  const groups = await groupsIn(folder);
  expect(groups.map(({ custom_id, step, query }) => [custom_id, step, query])).toEqual([
    ["list::hinted", 0, ROW.query],
    ["list", 7, ROW.query],
    ["list", undefined, ROW.query],
    ["list", undefined, ROW.query],
  ]);
  expect(groups[0]).toMatchObject({
    fingerprint: body.fingerprint,
    truth: { ground_truth_command: "ls -a /srv" },
    answer: ["ls -a /srv", "ls /srv é", null],
    outcome: body.explanations.map(({ outcome }) => outcome),
    reward: body.reward,
    ...Object.fromEntries(COMPONENTS.map((name) => [name, body.components[name]])),
  });
  expect(groups[0].time).toBeGreaterThanOrEqual(began);
  expect(readFileSync(join(folder, readdirSync(folder)[0]), "utf8")).not.toContain("private");
});

test("replicas share a folder under its cap, and leave other files alone", async () => {
  const folder = scratchDir();
  writeFileSync(join(folder, "notes.jsonl"), "mine");
  const replicas = await Promise.all([0, 1].map(() => startServer(["--record", folder, "--record-max-bytes", "64K"])));
  for (let step = 0; step < 150; step++) {
    await Promise.all(replicas.map((server) => server.post("/v1/rewards", request({ step }))));
  }
  await Promise.all(replicas.map((server) => server.stop()));

  const sizes = (await recordFilesAt(folder)).map((path) => statSync(path).size);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(2048);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(64 * 1024 + 2048);
  const steps = (await groupsIn(folder)).map(({ step }) => step);
  expect(steps).not.toContain(0);
  expect(steps.filter((step) => step >= 140)).toHaveLength(20);
  expect(readFileSync(join(folder, "notes.jsonl"), "utf8")).toBe("mine");
});

test("a disk that takes no more is counted and logged, changes no score, and is used again once it has room", async () => {
  const folder = scratchDir();
  const [server, plain] = await Promise.all([startServer(["--record", folder]), startServer()]);
  const limit = (bytes) => execFileSync("prlimit", ["--pid", `${server.child.pid}`, `--fsize=${bytes}:`]);
  const send = async (step) => (await server.post("/v1/rewards", request({ step }))).text;
  await send(1);
  await expect.poll(() => counted(server, "written")).toBe(3);
  limit(statSync(join(folder, readdirSync(folder)[0])).size + 50);
  expect(await send(2)).toBe((await plain.post("/v1/rewards", request())).text);
  await server.waitForOutput(/record: 3 completions were scored but not recorded \(EFBIG/);
  expect(await counted(server, "lost")).toBe(3);
  limit("unlimited");
  await send(3);
  await expect.poll(() => counted(server, "written")).toBe(6);
  expect((await groupsIn(folder)).map(({ step }) => step)).toEqual([1, 3]);

  rmSync(folder, { recursive: true });
  await send(4);
  await server.stop();
  expect((await groupsIn(folder)).map(({ step }) => step)).toEqual([4]);
});

test("a last line may be torn at any byte, but a damaged one before it is named", async () => {
  const folder = scratchDir();
  const server = await startServer(["--record", folder]);
  for (const step of [1, 2]) await server.post("/v1/rewards", request({ step }));
  await server.stop();
  const [path] = await recordFilesAt(folder);
  const whole = readFileSync(path);
  const ends = [whole.lastIndexOf("}", whole.lastIndexOf("\n", -2)), whole.length - 2];
  for (const length of [0, 9, ends[0], ends[0] + 1, ends[0] + 30, whole.lastIndexOf("é") + 1, whole.length - 1]) {
    writeFileSync(path, whole.subarray(0, length));
    expect(await groupsIn(folder)).toHaveLength(ends.filter((end) => end < length).length);
  }
  appendFileSync(path, "\n{torn\n");
  await expect(groupsIn(folder)).rejects.toThrow(/line 4: is damaged/);
});

test("a record's folder that is a file stops the start", async () => {
  const { code, stderr } = await spawnCli(["serve", "--port", "0", "--record", scratchFile("file", "x")]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("--record needs a folder")]);
});
