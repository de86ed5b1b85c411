import { expect, test } from "vitest";
import { runPairs, selectSame } from "../../bench/behaviour/check.js";
import { randomPairs } from "../../bench/behaviour/pairs.js";
import { PROGRAMS } from "../../bench/behaviour/programs.js";
import { installed } from "../../bench/behaviour/run.js";
import { describeWithSandbox } from "../build/sandbox-support.js";

const pair = (truth, answer, more = {}) => ({ program: "", truth, answer, ...more });

describeWithSandbox("commands that are really run", () => {
  test("a difference in status, output or files is seen, and an allowance covers only its own kind", async () => {
    const echo = { echoMayDiffer: true };
    const { agreed, differing } = await runPairs([
      pair("grep -q apple a.txt", "grep -q quince a.txt"),
      pair("ls -t -S", "ls -S -t", echo),
      pair("dirname docs/a.txt", "dirname ./docs/a.txt"),
      pair("rm *.txt", "rm -f '*.txt'"),
      pair("chmod 644 run.sh", "chmod 664 run.sh"),
      pair("sed -i s/a/b/ a.txt", "sed -i s/a/c/ a.txt"),
      pair("cp -p a.txt copy", "cp a.txt copy"),
      pair("rm -r docs", "rm --recursive ./docs"),
      pair("wc -l a.txt", "wc -l ./a.txt", echo),
      pair("rm -v a.txt b.txt", "rm -v b.txt a.txt", { orderMayDiffer: true }),
    ]);
    const kinds = differing.map(({ difference }) => difference.split(" ")[0]);
    expect(kinds).toEqual(["exit", "output", "output", "files", "files", "files", "files"]);
    expect(agreed).toEqual({ exactly: 1, "but for echoed paths": 1, "but for order": 1 });
  });

  test("generated pairs that are called the same behave the same", async () => {
    const present = await installed(PROGRAMS.map(({ name }) => name));
    const programs = PROGRAMS.filter(({ name }) => present.has(name));
    // A few answers for each of many truths reach more programs than all the answers for a few.
    const pairs = Array.from({ length: 600 }, (_, index) => randomPairs(programs, 0, index).slice(0, 3)).flat();
    const { same } = selectSame(pairs, Infinity);
    expect(same.length).toBeGreaterThan(200);
    expect(new Set(same.map(({ program }) => program)).size).toBeGreaterThanOrEqual(40);
    expect((await runPairs(same)).differing).toEqual([]);
  });
});
