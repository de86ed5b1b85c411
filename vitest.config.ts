import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Vitest would keep a core for itself, which on two cores leaves one idle while a test waits.
    maxWorkers: availableParallelism(),
    // Receipts for the files that tests write stay out of the home folder.
    env: { XDG_STATE_HOME: join(tmpdir(), "drygrade-test-state") },
    // Many tests start the built command and real servers, which is slow on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
