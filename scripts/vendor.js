// A step of the build. These packages take 90 MB installed and we use 3 MB, so that part ships in dist/ with its licences.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const COPIED = ["echarts/dist/echarts.min.js", "@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf"];
/** ECharts' one file has these inside it. */
const INSIDE = ["zrender", "echarts/licenses"];
const BUNDLED = { source: "src/llm/sdk.ts", output: "dist/src/llm/sdk.js" };
const VENDOR = "dist/vendor";

const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
const packageOf = (path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path.replaceAll("\\", "/"))?.[0];

function licencesIn(folder) {
  const name = folder.split("node_modules/").at(-1);
  const { version = "" } = JSON.parse(read(join(folder, "package.json")) || "{}");
  const files = readdirSync(folder).filter((file) => /^(?:LICEN[CS]E(?!S)|NOTICE)/i.test(file));
  return [`# ${name} ${version}`, ...files.map((file) => read(join(folder, file)))].join("\n\n");
}

// The compiler writes the same output, so the stamp is in the file itself.
const inputs = ["package-lock.json", BUNDLED.source, import.meta.filename].map(read).join("");
const stamp = `// Bundled from ${createHash("sha256").update(inputs).digest("hex")}. Licences: ${VENDOR}/LICENSES.md\n`;
if (!read(BUNDLED.output).startsWith(stamp) || !existsSync(VENDOR)) {
  const { rolldown } = await import("rolldown");
  const installed = Object.keys(JSON.parse(read("package.json")).dependencies);
  const external = (id) => installed.some((name) => id === name || id.startsWith(`${name}/`));
  const bundle = await rolldown({ input: BUNDLED.source, platform: "node", external });
  const [{ code, moduleIds }] = (await bundle.generate({ format: "esm", codeSplitting: false })).output;

  mkdirSync(VENDOR, { recursive: true });
  const copied = COPIED.map((file) => `node_modules/${file}`);
  for (const file of copied) copyFileSync(file, join(VENDOR, basename(file).replace(/\.js$/, ".cjs")));
  const packages = new Set([...copied, ...moduleIds].map(packageOf).filter(Boolean));
  const folders = [...packages, ...INSIDE.map((folder) => `node_modules/${folder}`)];
  writeFileSync(join(VENDOR, "LICENSES.md"), folders.map(licencesIn).join("\n\n"));
  writeFileSync(BUNDLED.output, stamp + code);
}
