import { afterAll } from "vitest";
import { killServers, spawnServer } from "../../bench/server/server-process.js";

afterAll(killServers);

/**
 * Starts the built `drygrade serve` on free ports with one worker, unless `args` or `env` say otherwise, and
 * rejects with its output if it exits first. Whatever still runs when the test file ends is killed.
 *
 * Gives a `ServerProcess` with `post(path, body, headers)`.
 */
export async function startServer(args = [], env = {}) {
  const server = await spawnServer(args, { DRYGRADE_WORKERS: "1", ...env });
  async function post(path, body, headers = {}) {
    const response = await fetch(server.url + path, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, text, body: JSON.parse(text) };
  }
  return { ...server, post };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
