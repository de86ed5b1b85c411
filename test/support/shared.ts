import { existsSync, readFileSync } from "node:fs";
import { describe, expect } from "vitest";
import { packagePath } from "../../files/package-path.js";

/** Outside data lives beside the project, since its licences keep it out. */
export const sharedPath = (...segments) => packagePath("..", "shared", ...segments);

/** A suite that needs the outside data. Where that is absent, it fails in CI and skips elsewhere. */
export function describeWithShared(name, body) {
  if (existsSync(sharedPath("kalibench"))) describe(name, body);
  else if (process.env.CI) describe(name, (test) => test("finds ../shared", () => expect.fail("../shared is absent")));
  else describe(name, (test) => test.skip("skipped: ../shared is absent", () => {}));
}

export const readJsonLines = (path) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
