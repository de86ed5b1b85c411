import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** A server that scores nothing and repeats one answer of the real one's: no step through the client can be quicker. */
export async function startCanned(realUrl: string) {
  const ask = async (path: string, init?: RequestInit) => Buffer.from(await (await fetch(realUrl + path, init)).text());
  const info = await ask("/v1/info");
  let answer = info;
  const server = createServer((request, response) => {
    request.resume().on("end", () => response.end(request.method === "GET" ? info : answer));
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async answerFor(rollouts: number): Promise<void> {
      const completions = Array(rollouts).fill("</think><output>ls -l</output>");
      const body = JSON.stringify({ groups: [{ truth: { ground_truth_command: "ls -l -a" }, completions }] });
      answer = await ask("/v1/rewards", { method: "POST", body });
    },
    stop: () => server.close(),
  };
}
