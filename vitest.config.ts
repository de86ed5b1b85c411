import { existsSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

const root = import.meta.dirname;

/** Tests import the source by name and get its build, which Node loads itself and runs much faster than Vite would. */
const fromBuild = {
  name: "from-build",
  enforce: "pre",
  resolveId(source, importer) {
    if (!importer || !source.startsWith("../")) return;
    const path = relative(root, resolve(dirname(importer), source));
    // The build keeps the output of a source file that has since been moved or deleted.
    const hasSource = existsSync(join(root, path.replace(/\.js$/, ".ts")));
    if (hasSource && !/^(?:test|node_modules)\b/.test(path)) return join(root, "dist", path);
  },
};

/** Vitest starts with the files that took longest before. A fresh checkout has no such record. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => /parity|playground|test\/(?:client|deploy|record|server)\//.test(moduleId);
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  plugins: [fromBuild],
  test: {
    include: ["test/**/*.test.ts"],
    server: { deps: { external: [/\/dist\//] } },
    // A worker loads the product once for all its files, and this set-up parts one file from the next.
    isolate: false,
    setupFiles: ["test/support/fresh-start.ts"],
    // Much of a test's time is spent waiting for a server or a timeout.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: LongestFirst },
    env: {
      // Receipts for the files that tests write stay out of the home folder.
      XDG_STATE_HOME: join(tmpdir(), "drygrade-test-state"),
      // No test needs outside certificates, and every Node process would read them as it starts.
      NODE_EXTRA_CA_CERTS: "",
    },
    // Many tests start the built command and real servers, which is slow on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
