// Plain JavaScript without dependencies, since it runs in a fresh clone before anything is installed or built.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const readJson = (...segments) => JSON.parse(readFileSync(join(root, ...segments), "utf8"));

/** Compares versions and not dates, which a checkout or a copy resets. Optional packages are other platforms'. */
function matchesLock() {
  return Object.entries(readJson("package-lock.json").packages).every(([folder, { version, optional }]) => {
    if (folder === "" || optional) return true;
    return existsSync(join(root, folder, "package.json")) && readJson(folder, "package.json").version === version;
  });
}

/** Output is shown only on failure, and never on stdout, which `npm pack` and the server keep for their results. */
function run(step, command, shell) {
  const [program, ...args] = command;
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: root, encoding: "utf8", shell });
  if (status === 0) return;
  console.error(`${step} failed:\n${error?.message ?? stdout + stderr}`);
  process.exit(1);
}

if (!matchesLock()) {
  console.error("Installing dependencies...");
  // npm hands its own settings down, and those of `npm install --global` or `--omit=dev` would leave out the compiler.
  const here = ["--prefix=.", "--global=false", "--location=project", "--include=dev", "--dry-run=false"];
  run(
    "npm install",
    ["npm", "install", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund", ...here],
    process.platform === "win32",
  );
}

if (!existsSync(join(root, "dist"))) console.error("Building...");
const compiler = join("node_modules", "typescript", readJson("node_modules/typescript/package.json").bin.tsc);
run("The build", [process.execPath, compiler], false);
run("Assembling the catalogue", [process.execPath, join("dist", "scripts", "assemble-catalogue.js")], false);
run("Bundling libraries", [process.execPath, join("scripts", "vendor.js")], false);
chmodSync(join(root, readJson("package.json").bin.drygrade), 0o755);
