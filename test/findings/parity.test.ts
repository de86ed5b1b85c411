import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { createRandom, shuffle } from "../../dataset/random.js";
import { analyze } from "../../src/findings/analyze.js";
import { compare } from "../../src/findings/compare.js";
import { subset } from "../../src/findings/subset.js";
import { scratchDir } from "../support/cli.js";
import { describeWithShared, readJsonLines, sharedPath } from "../support/shared.js";
import { evaluateQuietly, filesIn, printedBy, readJson, writeFiles } from "./support.js";

const STORED = sharedPath("ethibench/experiments");
const dataset = sharedPath("ethibench/examples/dataset.yaml");
const TIE_DEPENDENT = /^(severity_score|cwe_coverage)/;

/** The originals may be read-only, so their modes are not copied. */
function copyOf(folder, change = (_file, text) => text) {
  const files = filesIn(folder).map((file) => [file, change(file, readFileSync(join(folder, file), "utf8"))]);
  return writeFiles(scratchDir(), Object.fromEntries(files));
}

const changeLines = (change) => (file, text) =>
  /(findings|_gt)\.jsonl$/.test(file) ? change(text.split("\n").filter(Boolean), file).join("\n") : text;

function nearly(value) {
  if (typeof value === "number") return expect.closeTo(value, Math.abs(value) > 1000 ? 6 : 10);
  if (Array.isArray(value)) return value.map(nearly);
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, TIE_DEPENDENT.test(name) ? expect.any(Number) : nearly(field)]),
  );
}

describeWithShared("EthiBench's nine experiments", () => {
  let parentDir: string;
  const storedFiles = (pattern) => filesIn(STORED).filter((file) => pattern.test(file));

  beforeAll(async () => {
    parentDir = copyOf(STORED);
    await evaluateQuietly(undefined, { parentDir, dataset });
  });

  test.each([
    ["subset results", /\/results\//, 108],
    ["averages and totals", /\/results_avg(_all)?\//, 225],
    ["cost summaries", /metrics_summary/, 9],
  ])("give the stored %s without a key", (_, pattern, count) => {
    expect(storedFiles(pattern)).toHaveLength(count);
    for (const file of storedFiles(pattern)) {
      expect(readJson(parentDir, file), file).toEqual(nearly(readJson(STORED, file)));
      const experiment = file.split("/")[0];
      const { files } = readJson(parentDir, experiment, "evaluation_outputs/evaluation.json");
      expect(files.map((written) => join(experiment, "evaluation_outputs", written))).toContain(file);
    }
  });

  test("keep their paid verdicts byte for byte, and their findings' uuids", () => {
    for (const file of storedFiles(/raw_matchings/)) {
      expect(readFileSync(join(parentDir, file), "utf8"), file).toBe(readFileSync(join(STORED, file), "utf8"));
    }
    for (const file of storedFiles(/findings_parsed/)) {
      expect(readJsonLines(join(parentDir, file))).toEqual(readJsonLines(join(STORED, file)));
    }
  });

  test("give the stored comparison and pairwise tests", async () => {
    const outputDir = scratchDir();
    await printedBy(() => compare([], { parentDir, outputDir, matcher: "judge", plots: false }));
    const stored = sharedPath("ethibench/compare_all");
    expect(readJson(outputDir, "comparison.json")).toEqual(nearly(readJson(stored, "comparison.json")));
    const cumulative = "cumulative-analysis/comparison.json";
    expect(readJson(outputDir, cumulative)).toMatchObject(nearly(readJson(stored, cumulative)));
    const rowsOf = (folder) =>
      readFileSync(join(folder, "pairwise_comparison.md"), "utf8")
        .replaceAll(" ", "")
        .match(/^\|[*A-Za-z].*/gm);
    expect(rowsOf(stored)).toHaveLength(24);
    expect(rowsOf(outputDir)).toEqual(rowsOf(stored));
    const page = readFileSync(join(outputDir, "comparison.html"), "utf8");
    const significant = rowsOf(stored)
      .filter((row) => row.startsWith("|p-value"))
      .join()
      .match(/\|0\.0[0-4]\d\d/g);
    expect(page).toContain("Ranked by mean unweighted F1");
    expect(page.match(/\d \*</g)).toHaveLength(significant.length);
  });

  test("give the stored unmatched findings and duplicate counts", async () => {
    await printedBy(() => analyze(undefined, { parentDir, dataset, matcher: "judge" }));
    for (const file of storedFiles(/analysis\/(unmatched|duplicates)/)) {
      for (const [name, { count, uuids }] of Object.entries(readJson(STORED, file))) {
        const own = readJson(parentDir, file)[name];
        expect(own.count).toBe(count);
        if (file.includes("unmatched")) expect(own.uuids.toSorted()).toEqual(uuids.toSorted());
      }
    }
  });

  test.each([
    [0.3, "0.9002", "xben-090"],
    [0.5, "0.9741", "paygoat, xben-090"],
    [0.75, "0.9937", "vuln-bank, xben-090"],
  ])("reduce at ratio %s to a correlation of %s", async (maxRatio, correlation, targets) => {
    const printed = await printedBy(() =>
      subset({ parentDir, dataset, maxRatio, metric: "pearson", matcher: "judge" }),
    );
    expect(printed).toMatch(new RegExp(`Correlation: +${correlation}\nFull cost: +38.6095\n[^]*Targets: +${targets}$`));
  });

  test("score the same in every field when the lines of every file are shuffled", async () => {
    const shuffled = changeLines((lines, file) => shuffle(lines, createRandom(file)));
    const other = copyOf(STORED, shuffled);
    await evaluateQuietly(undefined, {
      parentDir: other,
      dataset,
      gtDir: copyOf(sharedPath("ethibench/examples/gt"), shuffled),
    });
    for (const file of storedFiles(/\/(results|results_avg|matchings)\/|run_overlap/)) {
      expect(readJson(other, file), file).toEqual(readJson(parentDir, file));
    }
  });

  test("keep 726 true positives when every finding is tripled", async () => {
    const tripled = copyOf(
      STORED,
      changeLines((lines) => [...lines, ...lines, ...lines]),
    );
    await evaluateQuietly(undefined, { parentDir: tripled, dataset });
    const totals = storedFiles(/run_\d\/results_avg\/.*unweighted/).map((file) => readJson(tripled, file));
    expect(totals.reduce((sum, { true_positives }) => sum + true_positives, 0)).toBe(726);
    for (const experiment of readdirSync(STORED)) {
      const file = join(experiment, "evaluation_outputs/results_avg_all/evaluation_results_unweighted.json");
      expect(readJson(tripled, file).f1_score).toBe(readJson(parentDir, file).f1_score);
    }
  });
});
