import { expect, test } from "vitest";
import { importTldr } from "../../dataset/import/tldr.js";
import { parseTldrPage, readTldrPages } from "../../dataset/import/tldr-page.js";
import { compileTruth, evaluateReply, readTruth } from "../../rewards/index.js";
import { describeWithShared, sharedPath } from "../support/shared.js";

function convert(description, command) {
  const page = parseTldrPage(`# ${command.split(" ")[0]}\n\n- ${description}:\n\n\`${command}\`\n`);
  const [result] = importTldr([{ ...page, file: "common/a.md" }]);
  return result.row ?? result.leftOut;
}
const isExact = (row, command) =>
  evaluateReply(compileTruth(row), `<output>${command}</output>`, "strict").exact_match === 1;

test.each([
  ["Count lines", "wc {{[-l|--lines]}} {{path/to/file}}", ["wc -l a.txt", "wc --lines b"], ["wc -c a.txt", "wc -l"]],
  ["Install a package", "pack add {{package}}", ["pack add left-pad"], ["pack remove left-pad"]],
  ["Join files", "cat {{path/to/file1 path/to/file2 ...}}", ["cat a b", "cat a"], ["cat -n a"]],
  ["Show sizes in a unit", "du -{{k|m}} {{path/to/directory}}", ["du -k a", "du -m a"], ["du -h a"]],
  ["Show 3 lines", "head -n {{3}} {{path/to/file}}", ["head -n 3 a"], ["head -n 4 a"]],
  ["Wait for five seconds", "pack wait {{5s}}", ["pack wait 5s"], ["pack wait 9s"]],
  ["Write a PNG", "pack draw {{path/to/out.png}}", ["pack draw path/to/out.png"], ["pack draw a.jpg"]],
])("%s: %s", (description, command, right, wrong) => {
  const row = convert(description, command);
  expect([...right, ...wrong].filter((each) => isExact(row, each))).toEqual(right);
});

test.each([
  ["rm {{path/to/file1 path/to/file2 ...}}", "With rm: Do it. Use `path/to/file1`, `path/to/file2`.", undefined],
  ["ssh {{username}}@{{remote_host}}", "With ssh: Do it. Use `username`, `remote_host`.", undefined],
  ["awk '{{program}}' {{path/to/file}}", "With awk: Do it. Use `program`.", ["path/to/file"]],
  ["cp {{name}} {{name}}.bak", "With cp: Do it. Use `name`.", undefined],
])("a value that cannot be a slot goes into the query: %s", (command, query, slots) => {
  const row = convert("do it", command);
  expect([row.query, row.slots]).toEqual([query, slots]);
});

test("keys and pointers to other pages give no row", () => {
  const page = parseTldrPage("# vi\n\n- Quit:\n\n`<Esc><:>q<Enter>`\n\n- See the original:\n\n`tldr vim`\n");
  expect([...importTldr([{ ...page, file: "common/vi.md" }])]).toEqual([
    { leftOut: "keys to press" },
    { leftOut: "a pointer to another page" },
  ]);
});

describeWithShared("published pages", () => {
  test("each example is a credited row, whose slots are open and whose commands are exact", async () => {
    const rows = Array.from(importTldr(await readTldrPages(sharedPath("tldr", "pages"))), ({ row }) => row);
    expect(rows.length).toBe(31);
    expect(rows.filter((row) => row.slots).length).toBeGreaterThan(15);
    for (const row of rows) {
      expect(row.credit).toMatch(/\.md of tldr-pages.*CC BY 4\.0/);
      expect(readTruth(compileTruth(row)).slots).toEqual(row.slots ?? []);
      expect([row.ground_truth_command, ...(row.alternatives ?? [])].filter((each) => !isExact(row, each))).toEqual([]);
    }
  });
});
