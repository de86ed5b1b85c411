import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { loadFileDescriptorSetFromBuffer, loadSync } from "@grpc/proto-loader";
import { expect, test } from "vitest";
import { packagePath } from "../../files/package-path.js";

const folder = packagePath("test/client");
const env = {
  ...process.env,
  PYTHONPATH: ["clients/python", "test/support"].map((dir) => packagePath(dir)).join(delimiter),
};

// -S leaves out site-packages, which shows that the client needs only the standard library.
test("the Python tests pass, and every file of them is run", async () => {
  const python = process.env.DRYGRADE_PYTHON ?? "python3";
  const { stderr } = await promisify(execFile)(python, ["-S", "-m", "unittest", "-v"], { cwd: folder, env });
  for (const name of readdirSync(folder).filter((name) => /^test_.*\.py$/.test(name))) {
    expect(stderr).toContain(`(${name.replace(/py$/, "")}`);
  }
});

test("the client's compiled gRPC contract is that of proto/", () => {
  const fieldsOf = (definitions) =>
    Object.entries(definitions)
      .flatMap(([message, { type }]) =>
        (type?.field ?? []).map(({ name, number, label }) =>
          `${message}.${name} = ${number} ${label}`.replaceAll("_", "").toLowerCase(),
        ),
      )
      .filter((field) => !field.includes("weights"))
      .sort();
  const compiled = loadFileDescriptorSetFromBuffer(readFileSync(packagePath("clients/python/drygrade/rewards.binpb")));
  expect(
    fieldsOf(compiled),
    "Run: protoc -Iproto -oclients/python/drygrade/rewards.binpb drygrade/v1/rewards.proto",
  ).toEqual(fieldsOf(loadSync(packagePath("proto/drygrade/v1/rewards.proto"))));
});
