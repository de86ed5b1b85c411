import { expect, test } from "vitest";
import { DIMENSIONS, dimensionsOf, loadTaxonomy } from "../../dataset/taxonomy.js";
import { readAllRecords } from "../../files/index.js";
import { labelRows, rawReply, rightReplies, scored } from "../support/benchmark.js";
import { scratchFile } from "../support/cli.js";
import { describeWithShared, sharedPath } from "../support/shared.js";

test.each([
  ["t.jsonl", [{ tool: "Nmap", dimensions: ["kali-tools-web", "Information Gathering"] }]],
  [
    "t.jsonl",
    [
      {
        title: "nmap",
        metadata: { metapackages: ["kali-tools-web", "kali-tools-top10", "kali-tools-information-gathering"] },
      },
    ],
  ],
  ["t.csv", 'Tool,Dimensions\nnmap,"web, information-gathering"\n'],
  ["t.csv", "tool,dimension\nnmap,web\nnmap,information-gathering\nnmap,web\n"],
  [
    "t.csv",
    '\ufeffcustom_id,gt_cmd,matched_key,title,metapackages\nr,nmap -A x,nmap,nmap,"kali-tools-web,kali-tools-information-gathering"\n',
  ],
])("reads %s: %j", async (name, content) => {
  const taxonomy = await loadTaxonomy(scratchFile(name, content));
  for (const [tool, command] of [
    ["nmap", "sudo nmap -p 80 x"],
    ["tools/NMAP", "x"],
    ["scanner", "nmap x"],
  ]) {
    expect(dimensionsOf(taxonomy, tool, command)).toEqual(["web", "information-gathering"]);
  }
  expect(dimensionsOf(taxonomy, "constructor", "constructor nmap")).toEqual([]);
});

test("refuses a file that assigns nothing", async () => {
  await expect(loadTaxonomy(scratchFile("t.jsonl", labelRows(2)))).rejects.toThrow("no tool has a dimension");
});

test("counts a row in each dimension, once in a phase, and shows the tools left over", async () => {
  const taxonomy = await loadTaxonomy(scratchFile("t.jsonl", [{ tool: "ls", dimensions: ["web", "voip", "mine"] }]));
  const run = await scored(labelRows(5), [rawReply("r0", "ls -v file0.txt"), rawReply("r1", "cat")], { taxonomy });
  const third = { rows: 3, summary: { exact_match: 1 / 3 } };
  expect(run.dimensions).toMatchObject({ web: third, voip: third, mine: third, gpu: { rows: 0, summary: null } });
  expect(run.phases["Vulnerability Analysis"]).toMatchObject(third);
  expect(run.without_dimension).toMatchObject({ rows: 2, tools: ["cat"] });
  expect([Object.keys(run.dimensions).length, Object.keys(run.phases).length]).toEqual([23 + 1, 5]);
});

test("a missing taxonomy gives no numbers", async () => {
  expect(await scored(labelRows(1), rightReplies(labelRows(1)))).toMatchObject({ dimensions: null, phases: null });
});

describeWithShared("the authors' file", () => {
  test("keeps every row that they placed, and places more", async () => {
    const shared = (name) => sharedPath("kalibench", name);
    const taxonomy = await loadTaxonomy(shared("dimension-scores.csv"));
    const { scores } = await scored(shared("labels.jsonl"), shared("predictions.jsonl"), {
      taxonomy,
      profile: "kalibench",
    });
    const theirs = (await readAllRecords(shared("dimension-scores.csv"))).map(({ record }) =>
      DIMENSIONS.filter((name) => record[`kali-tools-${name}`] === "1"),
    );
    const differing = scores.filter(
      (score, at) => theirs[at].length > 0 && theirs[at].toSorted().join() !== score.dimensions.toSorted().join(),
    );
    expect(differing).toEqual([]);
    expect(theirs.filter((names) => names.length > 0)).toHaveLength(2159);
    expect(scores.filter((score) => score.dimensions.length > 0)).toHaveLength(2262);
  });
});
