import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { connect } from "node:http2";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { status } from "@grpc/grpc-js";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../files/package-path.js";
import { messageType, SERVICE_NAME } from "../../src/server/grpc/contract.js";
import { KIB, MIB } from "../../src/server/limits.js";
import { grpcClient, toMessage } from "../support/grpc.js";
import { startServer, type TestServer } from "../support/server.js";
import { eventually, rawConnection, requestHead, rightAnswer, withRows } from "./fixtures.js";

const STALL_MS = 1000;
const QUEUE_BYTES = 16 * MIB;

/** A few kilobytes whose reply takes some ten megabytes, which is more than the kernel buffers. */
const WORDY = {
  explain: true,
  groups: [{ truth: { ground_truth_command: `echo ${"a".repeat(3500)}` }, completions: Array(1400).fill("") }],
};

const encode = (request) => messageType("RewardRequest").encode(toMessage(request)).finish();

function frame(message, compressed = 0) {
  const head = Buffer.from([compressed, 0, 0, 0, 0]);
  head.writeUInt32BE(message.length, 1);
  return Buffer.concat([head, message]);
}

let server: TestServer;
beforeAll(async () => {
  const limits = ["--stall-timeout", STALL_MS / 1000, "--max-queue-bytes", QUEUE_BYTES].map(String);
  server = await startServer([...withRows(), ...limits]);
});
const queued = async () => (await server.scrape()).drygrade_queue_bytes;

/** A gRPC call as bare HTTP/2, which reads nothing until it is resumed. */
function rawCall(method, headers = {}) {
  const session = connect(`http://${server.grpcAddress}`).on("error", () => {});
  onTestFinished(() => session.destroy());
  const path = `/${SERVICE_NAME}/${method}`;
  return session
    .request({ ":method": "POST", ":path": path, "content-type": "application/grpc", ...headers })
    .on("error", () => {});
}

describe("an upload", () => {
  test.each([
    ["stops", () => {}],
    ["slows to a trickle", (socket) => setInterval(() => socket.write(" "), 100)],
  ])("that %s gets 408, and loses its connection and its room", async (_name, keepAlive) => {
    const { socket, response } = await rawConnection(server);
    const closed = new Promise((resolve) => socket.on("error", () => {}).on("close", resolve));
    socket.write(requestHead({ "content-length": 2 * MIB }) + " ".repeat(MIB));
    const timer = keepAlive(socket);
    const { status, body } = await response().finally(() => clearInterval(timer));
    expect([status, body.error.code, await queued()]).toEqual([408, "upload_stalled", 0]);
    await closed;
  });

  test("that is slow but moving is scored", async () => {
    const { socket, response } = await rawConnection(server);
    const body = JSON.stringify(rightAnswer());
    socket.write(requestHead({ "content-length": body.length }));
    for (const piece of body.match(/.{1,10}/g)) socket.write(await sleep(STALL_MS / 7, piece));
    expect((await response()).body.reward).toEqual([9.5]);
  });

  const large = encode(rightAnswer("x".repeat(MIB)));
  test.each([
    ["part of a message", "Score", frame(large).subarray(0, -1), {}],
    ["part of a stream's message", "ScoreStream", frame(large).subarray(0, -1), {}],
    ["a whole message that never ends its request", "Score", frame(large), {}],
    ["the same, compressed", "Score", frame(gzipSync(large), 1), { "grpc-encoding": "gzip" }],
  ])("over gRPC of %s is counted, then refused and closed", async (_name, method, bytes, headers) => {
    const call = rawCall(method, headers);
    const [response, closed] = [once(call, "response"), once(call.resume(), "close")];
    call.write(bytes);
    await eventually(queued).toBeGreaterThan(MIB);
    expect((await response)[0]).toMatchObject({
      "grpc-status": String(status.UNAVAILABLE),
      "drygrade-error-code": "upload_stalled",
    });
    await closed;
    expect(await queued()).toBe(0);
  });
});

test("a gRPC stream may rest between requests, and send many before it reads", async () => {
  const stream = grpcClient(server).stream();
  stream.write(toMessage(rightAnswer()));
  await sleep(1.5 * STALL_MS);
  // Together they would overfill the queue, so the server must read them no faster than it scores.
  for (let count = 0; count < 24; count++) stream.write(toMessage(rightAnswer("x".repeat(MIB))));
  expect((await stream.end().toArray()).flatMap(({ reward }) => reward)).toEqual(Array(25).fill(9.5));
});

describe("an unread reply", () => {
  async function askOverHttp() {
    const { socket, response } = await rawConnection(server);
    onTestFinished(() => socket.destroy());
    const body = JSON.stringify(WORDY);
    socket.pause().write(requestHead({ "content-length": body.length }) + body);
    return { client: socket.on("error", () => {}), response };
  }
  const askOverGrpc = (method) => () => ({ client: rawCall(method).end(frame(encode(WORDY))) });
  const askers = Object.entries({ HTTP: askOverHttp, gRPC: askOverGrpc("Score"), stream: askOverGrpc("ScoreStream") });

  test.each(askers)("over %s takes room, and gives way once it has stalled", async (_name, ask) => {
    const { client } = await ask();
    await eventually(queued).toBeGreaterThan(QUEUE_BYTES / 2);
    await eventually(async () => (await server.post("/v1/rewards", WORDY)).status).toBe(200);
    await new Promise((resolve) => (client.destroyed ? resolve() : client.resume().on("close", resolve)));
    await eventually(queued).toBe(0);
  });

  test.each(askers)("over %s gives its room back when the client leaves", async (_name, ask) => {
    const { client } = await ask();
    await eventually(queued).toBeGreaterThan(QUEUE_BYTES / 2);
    client.destroy();
    await eventually(queued).toBe(0);
  });

  test("waits for its client while nobody needs the room", async () => {
    const { client, response } = await askOverHttp();
    await eventually(queued).toBeGreaterThan(QUEUE_BYTES / 2);
    await sleep(1.5 * STALL_MS);
    expect((await server.post("/v1/rewards", rightAnswer())).status).toBe(200);
    client.resume();
    expect((await response()).body.explanations).toHaveLength(1400);
  });

  test("makes the next one 503 when both would not fit", async () => {
    const patient = await startServer(["--max-queue-bytes", String(QUEUE_BYTES)]);
    const { socket } = await rawConnection(patient);
    const body = JSON.stringify(WORDY);
    socket.pause().write(requestHead({ "content-length": body.length }) + body);
    await eventually(async () => (await patient.scrape()).drygrade_queue_bytes).toBeGreaterThan(QUEUE_BYTES / 2);
    expect((await patient.post("/v1/rewards", WORDY)).body.error.code).toBe("overloaded");
    await expect(grpcClient(patient).score(toMessage(WORDY))).rejects.toMatchObject({ code: status.UNAVAILABLE });
    socket.destroy();
  });
});

test.each([1, 512 * KIB])("a client that half-closes after %i bytes of reasoning gets its reply", async (bytes) => {
  const { socket, response } = await rawConnection(server);
  const body = JSON.stringify(rightAnswer("x".repeat(bytes)));
  const closed = once(socket, "close");
  socket.end(requestHead({ "content-length": body.length }) + body);
  expect((await response()).body.reward).toEqual([9.5]);
  await closed;
});

test.each([
  ["a closed pipe", () => "pipe"],
  ["a full disk", () => openSync("/dev/full", "w")],
])("reloads and a clean stop survive a log on %s", async (_name, openLog) => {
  const command = [packagePath("dist/src/cli/main.js"), "serve", "--port", "0", "--grpc-port", "0", ...withRows()];
  const child = spawn(process.execPath, command, { stdio: ["ignore", "pipe", openLog()] });
  onTestFinished(() => child.kill("SIGKILL"));
  child.stderr?.destroy();
  const [url] = /http:\S+/.exec((await once(child.stdout, "data"))[0]);
  for (const count of [1, 2, 3]) {
    child.kill("SIGHUP");
    await eventually(async () => (await fetch(`${url}/metrics`)).text()).toContain(`{outcome="ok"} ${count}`);
  }
  child.kill();
  expect(await once(child, "exit")).toEqual([0, null]);
});
