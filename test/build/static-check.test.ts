import fc from "fast-check";
import { expect, test } from "vitest";
import { loadRows, STARTER } from "../../dataset/rows.js";
import { loadDocumentation, toDocumentation } from "../../src/build/tool-help.js";
import { createStaticCheck } from "../../src/build/verify/static-check.js";
import { describeWithShared, sharedPath } from "../support/shared.js";
import { PACK_HELP } from "./support.js";

function verdictOf(text, command) {
  const { result, reason } = createStaticCheck(toDocumentation([["pack", text]]))("pack", command);
  return reason ? `${result} ${reason}` : result;
}

test.each([
  ["pack -av -l9 --output=x.pk --color a", "pass"],
  ["sudo /usr/bin/pack -o --odd-name -- --file", "pass"],
  ["pack a | sort --reverse", "pass"],
  ["pack --recursive a", "reject undocumented_flag"],
  ["pack a --verbos", "reject undocumented_flag"],
  ["pack -avZ a", "reject undocumented_flag"],
  ["pack -output x a", "reject undocumented_flag"],
  ["pack 'a", "reject invalid_shell"],
  ["pack -o <file> a", "reject accidental_operator"],
  ["zip a", "reject tool_mismatch"],
  ["pack -9 a", "pass"],
])("%s: %s", (command, verdict) => {
  expect(verdictOf(PACK_HELP, command)).toBe(verdict);
});

const SMALL = "Usage: pack FILE\n  -a  all of them\n  -b  brief names\n";

test.each([
  ["whole", SMALL, "reject undocumented_flag"],
  ["whole, with its page's footer", `${SMALL}\`\`\`\n\n- - -\n\n##### next\n\n\`\`\``, "reject undocumented_flag"],
  ["absent", "", "abstain no_docs"],
  ["marked as cut", `${SMALL}...(truncated)`, "abstain docs_cut_short"],
  ["cut at a round length", SMALL.repeat(30).slice(0, 800), "abstain docs_cut_short"],
  ["a session that stops inside a line", `root@kali:~# pack -h\n${SMALL.slice(0, -4)}`, "abstain docs_cut_short"],
  ["cut after a flag", `${SMALL}  -c, --col`, "abstain docs_cut_short"],
  ["cut after a heading", `${SMALL}\nOutput options:`, "abstain docs_cut_short"],
  ["GNU's, without its end", PACK_HELP.split("      --help")[0], "abstain docs_cut_short"],
  ["only an example", "Packing 3 files\nDone\n", "abstain docs_list_no_options"],
  ["the short form", `${SMALL}See --help-all for the rest.\n`, "abstain docs_point_to_more"],
  ["for subcommands", SMALL.replace("FILE", "<command> [args]"), "abstain flag_of_a_subcommand"],
])("an unlisted flag, where the text is %s", (_name, text, verdict) => {
  expect(verdictOf(text, "pack add --zap")).toBe(verdict);
});

test("a flag before the subcommand is the tool's own", () => {
  expect(verdictOf(SMALL.replace("FILE", "<command>"), "pack --zap add")).toBe("reject undocumented_flag");
});

test("no marked cut rejects a right command, and no text throws", () => {
  for (let length = 0; length < PACK_HELP.length; length++) {
    const text = `${PACK_HELP.slice(0, length)}\n...(truncated)`;
    expect(verdictOf(text, "pack -av --level 3 --color -o x a")).not.toMatch(/reject/);
  }
  const piece = fc.constantFrom("-a", "--b", " ", "\n", "Usage:", "[", "]", "<", "=", "```", "'", "|", "x", ",");
  const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(""));
  const decides = fc.property(text, text, (docs, words) =>
    /^(pass|reject|abstain)/.test(verdictOf(docs, `pack ${words}`)),
  );
  fc.assert(decides, { seed: 8, numRuns: 300 });
});

async function rates(rowsFile, docsFile) {
  const docs = await loadDocumentation(docsFile);
  const check = createStaticCheck(docs);
  const rows = (await loadRows([rowsFile])).filter(({ tool_name }) => docs.find(tool_name)?.text);
  const rejected = (suffix) =>
    rows.filter(
      (row) => check(row.tool_name, row.ground_truth_command.replace(/^\S+/, `$& ${suffix}`)).result === "reject",
    ).length;
  return { right: rejected(""), invented: rejected("--frobnicate") };
}

test("the starter rows pass, and fail with an invented flag", async () => {
  const { right, invented } = await rates(STARTER.rows, STARTER.toolDocs);
  expect(right).toBe(0);
  expect(invented).toBeGreaterThan(280);
});

describeWithShared("on KaliBench", () => {
  test("few real rows are rejected, and most with whole docs and an invented flag are", async () => {
    const { right, invented } = await rates(
      ...["labels.jsonl", "tool-docs.jsonl"].map((name) => sharedPath("kalibench", name)),
    );
    expect(right).toBeLessThan(4);
    expect(invented).toBeGreaterThan(90);
  });
});

test.each([
  ["find . -delete -exec ls -l {} +", "pass"],
  ["find . -name x -ok rm -rf {} ';'", "pass"],
  ["find . -nmae x -exec ls {} +", "reject"],
])("the flags of a program that find starts are not find's: %s", (command, result) => {
  const help =
    "Usage: find [PATH]\n  -name PATTERN  match\n  -delete  remove\n  -exec CMD  run\n  -ok CMD  ask and run\n";
  expect(createStaticCheck(toDocumentation([["find", help]]))("find", command).result).toBe(result);
});
