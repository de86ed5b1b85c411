import { spawn } from "node:child_process";
import { once } from "node:events";
import { packagePath } from "../../files/package-path.js";

/** What a user would write in place of drygrade. It has no gRPC. */
export async function spawnFastApi(python: string) {
  const child = spawn(python, [packagePath("bench/server/fastapi_server.py")], {
    env: { ...process.env, PYTHONPATH: packagePath("bench/step") },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const stop = (): unknown => child.kill();
  process.on("exit", stop);
  const [port] = await once(child.stdout, "data");
  return { name: "FastAPI", url: `http://127.0.0.1:${Number(port)}`, grpcAddress: "", child, stop };
}
