import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { packagePath } from "../../files/package-path.js";

/** The built `drygrade serve` as a child process, for benchmarks and tests. */
export interface ServerProcess {
  /** http://127.0.0.1:PORT */
  url: string;
  /** 127.0.0.1:PORT */
  grpcAddress: string;
  port: number;
  grpcPort: number;
  child: ChildProcess;
  /** Its stdout and stderr so far. */
  output(): string;
  waitForOutput(pattern: RegExp): Promise<RegExpMatchArray>;
  /** The samples of /metrics, by name and labels as they are written there. */
  scrape(): Promise<Record<string, number>>;
  /** Resolves to the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

const running = new Set<ChildProcess>();

export function killServers(): void {
  for (const child of running) child.kill("SIGKILL");
}
process.on("exit", killServers);

/** Listens on free ports unless told otherwise, and rejects with the server's output if it exits first. */
export async function spawnServer(
  args: string[],
  env: NodeJS.ProcessEnv = {},
  root = packagePath(),
): Promise<ServerProcess> {
  const child = spawn(process.execPath, [join(root, "dist/src/cli/main.js"), "serve", ...args], {
    env: { ...process.env, DRYGRADE_PORT: "0", DRYGRADE_GRPC_PORT: "0", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  running.add(child);
  const closed = once(child, "close").finally(() => running.delete(child));

  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      child.emit("output");
    });
  }

  async function waitForOutput(pattern: RegExp): Promise<RegExpMatchArray> {
    for (; ; await Promise.race([once(child, "output"), closed])) {
      const match = output.match(pattern);
      if (match) return match;
      if (!running.has(child)) throw new Error(`the server exited with ${child.exitCode}:\n${output}`);
    }
  }

  const [, port, grpcPort] = await waitForOutput(/^HTTP +\S+:(\d+)\ngRPC +\S+:(\d+)\n/m);
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    grpcAddress: `127.0.0.1:${grpcPort}`,
    port: Number(port),
    grpcPort: Number(grpcPort),
    child,
    output: () => output,
    waitForOutput,
    async scrape() {
      const text = await (await fetch(`${url}/metrics`)).text();
      return Object.fromEntries(
        [...text.matchAll(/^([^#\s].*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
      );
    },
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}
