import { Client, credentials } from "@grpc/grpc-js";
import autocannon from "autocannon";
import { messageType, SERVICE_NAME } from "../../src/server/grpc/contract.js";
import type { ServerProcess } from "./server-process.js";
import type { Group } from "./workload.js";

/** Keeps `callers` requests under way for `seconds`, and gives each one's latency in ms. Any failure throws. */
export type Driver = (server: Addresses, callers: number, seconds: number) => Promise<number[]>;
export type Addresses = Pick<ServerProcess, "url" | "grpcAddress">;

/** All callers share one way round the items, so that none comes again before the rest have. */
function inTurn<Item>(items: Item[]): () => Item {
  let next = 0;
  return () => items[next++ % items.length] as Item;
}

export function httpDriver(path: string, bodies: string[]): Driver {
  const nextBody = inTurn(bodies.map((body) => Buffer.from(body)));
  const setupRequest = (request: autocannon.Request) => ({ ...request, body: nextBody() });
  const requests = [{ method: "POST" as const, path, setupRequest }];
  return (server, connections, duration) =>
    new Promise((resolve, reject) => {
      const latencies: number[] = [];
      const headers = { "content-type": "application/json" };
      autocannon({ url: server.url, connections, duration, headers, requests, sampleInt: 100 }, (error, result) => {
        if (error || result.errors || result.non2xx) reject(error ?? new Error(`requests to ${path} failed`));
        else resolve(latencies);
      }).on("response", (_client, _status, _bytes, ms) => latencies.push(ms));
    });
}

export function encodeMessage(groups: Group[]): Buffer {
  const wire = groups.map(({ row, completions }) => ({
    id: row.custom_id,
    completions: completions.map((text) => ({ text })),
  }));
  return Buffer.from(messageType("RewardRequest").encode({ groups: wire }).finish());
}

/** One caller's way of sending a message and waiting for its reply. */
export interface Caller {
  send(message: Buffer): Promise<unknown>;
  end(): void;
}

const same = (bytes: Buffer): Buffer => bytes;
const connect = (server: Addresses): Client => new Client(server.grpcAddress, credentials.createInsecure());

export function unaryCaller(server: Addresses): Caller {
  const client = connect(server);
  return {
    send: (message) =>
      new Promise((resolve, reject) => {
        const done = (error: Error | null, reply?: Buffer): void => (error ? reject(error) : resolve(reply));
        client.makeUnaryRequest(`/${SERVICE_NAME}/Score`, same, same, message, done);
      }),
    end: () => client.close(),
  };
}

export function streamCaller(server: Addresses): Caller {
  const client = connect(server);
  const call = client.makeBidiStreamRequest(`/${SERVICE_NAME}/ScoreStream`, same, same);
  const replies = call[Symbol.asyncIterator]();
  return {
    send(message) {
      call.write(message);
      return replies.next();
    },
    end() {
      call.end();
      client.close();
    },
  };
}

/** Messages are encoded beforehand, as autocannon's bodies are, so that the figures are the server's. */
export function grpcDriver(open: (server: Addresses) => Caller, messages: Buffer[]): Driver {
  const nextMessage = inTurn(messages);
  return async (server, callers, seconds) => {
    const latencies: number[] = [];
    const until = performance.now() + seconds * 1000;
    async function callRepeatedly(): Promise<void> {
      const caller = open(server);
      for (let start = performance.now(); start < until; start = performance.now()) {
        await caller.send(nextMessage());
        latencies.push(performance.now() - start);
      }
      caller.end();
    }
    await Promise.all(Array.from({ length: callers }, callRepeatedly));
    return latencies;
  };
}
