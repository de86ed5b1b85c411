import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { parquetSchemaOf } from "../../dataset/export/parquet-schema.js";
import { CACHED_FILES } from "../../dataset/pull/cache.js";
import { downloadBytes, hubRequest } from "../../dataset/pull/download.js";
import { writeRecords } from "../../files/index.js";
import { runCli, scratchDir, spawnCli } from "../support/cli.js";
import { startServer } from "../support/server.js";
import { readJsonLines } from "../support/shared.js";
import { docsFor, makeRows } from "./rows.js";

const rows = makeRows(6, 3);
const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const released = {
  train: jsonl(rows.slice(0, 4)),
  test: jsonl(rows.slice(4)),
  docs: jsonl(docsFor(rows).map((doc) => ({ ...doc, title: doc.subtool === "tool2" ? "Other" : "Suite" }))),
};
const checksums = ["train", "test"].flatMap((name) => [
  "--sha256",
  `${name}=${createHash("sha256").update(released[name]).digest("hex")}`,
]);
const PARQUET = "/api/datasets/anonymous62567/kali-tools/parquet";

let routes = {};
let requests = [];
let env = {};
const mirror = createServer((request, response) => {
  requests.push(request.url);
  const route = routes[request.url];
  if (typeof route === "function") route(response);
  else response.writeHead(route ? 200 : 404).end(route);
});
await once(mirror.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${mirror.address().port}`;
afterAll(() => mirror.close().closeAllConnections());
beforeEach(() => {
  routes = Object.fromEntries(Object.entries(released).map(([name, text]) => [`/${CACHED_FILES[name]}`, text]));
  requests = [];
  env = {
    DRYGRADE_CACHE: scratchDir(),
    DRYGRADE_KALIBENCH_URL: url,
    HF_ENDPOINT: url,
    HF_TOKEN: "",
    HF_HOME: scratchDir(),
  };
});

const dataset = (...args) => runCli(["dataset", ...args], { env });
const cached = (name) => `${env.DRYGRADE_CACHE}/kalibench/${CACHED_FILES[name]}`;

test("pulled files serve as sources to export and to the server", async () => {
  const flags = ["--for", "grpo", "--dataset", "kalibench:train", "--out", `${scratchDir()}/out.jsonl`];
  expect((await dataset("export", ...flags)).stderr).toContain("run `drygrade dataset pull kalibench` first");

  const pulled = await spawnCli(["dataset", "pull", "kalibench", ...checksums], { env });
  expect(pulled.stderr).toContain("CC BY-NC 4.0");
  expect(pulled.stderr).toMatch(/kalibench:train \[={24}\]/);
  expect(pulled.stdout.match(/checksum matches/g)).toHaveLength(2);
  expect((await dataset("export", ...flags)).stderr).toContain("Wrote 12 records");

  const server = await startServer(["--dataset", "kalibench:test"], env);
  const groups = [{ id: "r5", completions: [`</think><output>${rows[5].ground_truth_command}</output>`] }];
  expect((await server.post("/v1/rewards", { groups })).body.reward).toEqual([9.5]);
});

test("a second pull fetches only what was damaged", async () => {
  await dataset("pull", "kalibench", ...checksums);
  writeFileSync(cached("test"), "damaged");
  requests = [];
  await dataset("pull", "kalibench", ...checksums);
  expect(requests).toEqual([`/${CACHED_FILES.test}`]);
  expect(readFileSync(cached("test"), "utf8")).toBe(released.test);
});

test("a file without the published checksum is not kept", async () => {
  const { code, stderr } = await dataset("pull", "kalibench");
  expect(code).toBe(1);
  expect(stderr).toContain("not 93dc4ddff6d9df73bed4b9e92716470e7a73df513f5ca2f1b201c85f2329f909, and was not kept");
  expect(readdirSync(env.DRYGRADE_CACHE)).toEqual([]);
});

test("an error page never replaces the tool docs, which have no checksum", async () => {
  await dataset("pull", "kalibench", ...checksums);
  routes[`/${CACHED_FILES.docs}`] = "<html>Sign in</html>";
  const { code, stderr } = await dataset("pull", "kalibench", "--force", ...checksums);
  expect(code).toBe(1);
  expect(stderr).toContain(`error: ${url}/${CACHED_FILES.docs}`);
  expect(readFileSync(cached("docs"), "utf8")).toBe(released.docs);
});

test.each([
  ["a 503", (response) => response.writeHead(503).end()],
  [
    "a cut connection",
    (response) => response.writeHead(200, { "content-length": 9 }).write("wh", () => response.destroy()),
  ],
  ["a stall", (response) => response.writeHead(200).write("wh")],
])("%s is tried again", async (_name, fault) => {
  routes["/file"] = (response) => {
    routes["/file"] = "whole";
    fault(response);
  };
  expect(String(await downloadBytes({ url: `${url}/file` }, { idleMs: 1500 }))).toBe("whole");
});

test("a missing or oversized file fails at once, by its address", async () => {
  routes["/huge"] = (response) => response.writeHead(200, { "content-length": 2 ** 31 }).write("x");
  await expect(downloadBytes({ url: `${url}/absent` })).rejects.toThrow(`${url}/absent: HTTP 404`);
  await expect(downloadBytes({ url: `${url}/huge` })).rejects.toThrow("larger than 1 GiB");
  expect(requests).toHaveLength(2);
});

test("HTTPS goes through the proxy that the environment names", async () => {
  mirror.on("connect", (request, socket) => {
    requests.push(`CONNECT ${request.url}`);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  Object.assign(env, { https_proxy: url, no_proxy: "", NO_PROXY: "" });
  const { stderr } = await dataset("pull", "kalibench", "--from", url.replace("http:", "https:"));
  expect(requests[0]).toBe(`CONNECT ${new URL(url).host}`);
  expect(stderr).toContain("403");
});

test("the taxonomy gives each program its package's dimensions", async () => {
  const parts = [
    [{ title: "suite", metadata: { metapackages: ["kali-tools-web", "kali-tools-top10", "kali-tools-802-11"] } }],
    [{ title: "other", metapackages: "kali-linux-default, kali-tools-post-exploitation" }],
  ];
  routes[PARQUET] = JSON.stringify({ default: { train: parts.map((_, index) => `${url}/unused/${index}`) } });
  for (const [index, records] of parts.entries()) {
    const path = `${scratchDir()}/part.parquet`;
    await writeRecords(path, records, { parquetSchema: parquetSchemaOf(records) });
    routes[`${PARQUET}/default/train/${index}.parquet`] = readFileSync(path);
  }
  expect((await dataset("pull", "taxonomy")).stdout).toContain("5 tools in 2 packages");
  expect(readJsonLines(cached("taxonomy"))).toEqual(
    expect.arrayContaining([
      { tool: "tool1", dimensions: ["802-11", "web"] },
      { tool: "tool2", dimensions: ["post-exploitation"] },
    ]),
  );
});

test.each([
  ["<html>", "is not a list of Parquet files"],
  ["{}", "has a title and a kali-tools metapackage"],
])("a taxonomy listing of %s stores nothing", async (listing, message) => {
  routes[PARQUET] = listing;
  expect((await dataset("pull", "taxonomy")).stderr).toContain(message);
  expect(readdirSync(`${env.DRYGRADE_CACHE}/kalibench`)).toEqual([CACHED_FILES.docs]);
});

test("the Hub gets HF_TOKEN, or else the token of `hf auth login`", () => {
  const home = scratchDir();
  writeFileSync(`${home}/token`, "saved\n");
  const sentWith = (variables) => {
    const all = { HF_HOME: home, HF_TOKEN: "", HF_TOKEN_PATH: "", HF_HUB_DISABLE_IMPLICIT_TOKEN: "", ...variables };
    for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
    const { authorization } = hubRequest("a").headers;
    vi.unstubAllEnvs();
    return authorization;
  };
  expect(sentWith({})).toBe("Bearer saved");
  expect(sentWith({ HF_TOKEN: "given" })).toBe("Bearer given");
  expect(sentWith({ HF_HOME: scratchDir() })).toBeUndefined();
  expect(sentWith({ HF_HUB_DISABLE_IMPLICIT_TOKEN: "1" })).toBeUndefined();
});
