import fc from "fast-check";
import { expect, test } from "vitest";
import { BUILT_IN_ALIASES, canonicalCommand, deriveTool, explain } from "../../rewards/index.js";
import { describeWithShared } from "../support/shared.js";
import { corruptions, respell } from "./rewrites.js";
import { MAXIMUM, realRows, reply, rewardFor, row, truthOf } from "./support.js";

function seededPick(seed) {
  const numbers = fc.sample(fc.nat(2 ** 30), { seed, numRuns: 100_003, unbiased: true });
  let next = 0;
  return (below) => numbers[next++ % numbers.length] % below;
}

/** Counts the rewrites of each command, and lists those that are judged wrongly. */
function tryRewrites(subjects, pick) {
  const result = { kept: 0, refused: [], accepted: [] };
  for (const { record, parts } of subjects) {
    const truth = truthOf(record);
    for (let round = 0; round < 4; round++, result.kept++) {
      const answer = respell(pick, parts);
      if (rewardFor(truth, answer) !== MAXIMUM) result.refused.push([record.ground_truth_command, answer]);
    }
    for (const [kind, answer] of Object.entries(corruptions(pick, parts))) {
      const { reward, explanation } = explain(truth, reply(answer));
      const slipped = reward === MAXIMUM || explanation.reasons.length === 0;
      if (slipped) result.accepted.push([kind, record.ground_truth_command, answer]);
    }
  }
  return result;
}

test("generated commands: every respelling earns the maximum, and no corruption does", () => {
  const groups = [["--all", "-a"], ["-b"], ["--quiet", "--silent", "-q"], ["--file", "-f"], ["-n"], ["--where"]];
  const text = fc.string({ unit: fc.constantFrom(..."xy17 '\"$*;=/é~#"), maxLength: 5 });
  const option = fc
    .tuple(fc.nat(groups.length - 1), fc.oneof(text, fc.constantFrom("-5", "-", "--x")))
    .map(([index, value]) => ({ names: groups[index], value: index < 3 ? null : value }));
  const commands = fc.record({
    tool: fc.constant("tool"),
    options: fc.array(option, { maxLength: 5 }),
    operands: fc.array(text, { maxLength: 3 }),
  });
  const pick = seededPick(1);
  const subjects = fc.sample(commands, { seed: 2, numRuns: 1200, unbiased: true }).map((parts) => {
    const labels = {};
    for (const { names, value } of parts.options) {
      labels[names.join("|")] = value === null ? null : [...(labels[names.join("|")] ?? []), value];
    }
    return { parts, record: row(respell(pick, parts), labels, parts.operands) };
  });
  expect(tryRewrites(subjects, pick)).toMatchObject({ refused: [], accepted: [] });
});

/** The parts that a row's labels give, if its command is plainly made of just those. */
function labelledParts({ ground_truth_command: command, optional_args, positional_args: operands }) {
  const words = command.match(/"[^"$`\\]*"(?= |$)|'[^']*'(?= |$)|[\w@%+=:,./-]+(?= |$)/g) ?? [];
  const options = Object.entries(optional_args).map(([key, value]) => ({ names: key.split("|"), value }));
  const plain = ({ names, value }) => names.every((name) => /^--?\w[\w-]*$/.test(name)) && !Array.isArray(value);
  if (words.join(" ") !== command || !options.every(plain) || operands.some((word) => word[0] === "-")) return null;

  const [tool, ...rest] = words.map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
  const known = BUILT_IN_ALIASES.get(tool);
  // Labels alone cannot say what a tool with a spec allows, or ignores.
  if (known) return null;
  for (const { names, value } of options) {
    const at = rest.findIndex((word, index) =>
      names.some((name) => (word === name ? value === null || rest[index + 1] === value : word === `${name}=${value}`)),
    );
    if (at < 0) return null;
    rest.splice(at, value !== null && names.includes(rest[at]) ? 2 : 1);
  }
  return rest.join("\n") === operands.join("\n") ? { tool, options, operands } : null;
}

describeWithShared("real rows", () => {
  test("each earns the maximum against itself, and so does its canonical form", () => {
    const short = realRows().filter((record) => {
      const truth = truthOf(record);
      return [record.ground_truth_command, canonicalCommand(truth)].some((text) => rewardFor(truth, text) !== MAXIMUM);
    });
    expect(short).toEqual([]);
  });

  test("99.9% of respellings earn the maximum, and no corruption does", () => {
    const subjects = realRows()
      .map((record) => ({ record, parts: labelledParts(record) }))
      .filter(({ parts }) => parts);
    expect(subjects.length).toBeGreaterThan(1000);
    const { kept, refused, accepted } = tryRewrites(subjects, seededPick(3));
    expect(accepted).toEqual([]);
    expect(refused.length / kept, JSON.stringify(refused, null, 1)).toBeLessThanOrEqual(0.001);
  });
});

test.each([
  ["cat a | md5sum", "cat", "cat a", 1],
  ["sudo ./run.sh -x > $(date +%F)", "run.sh", "run.sh -x", 1],
  ["for f in $(ls); do wc $f; done", "ls", "ls", 1],
  ["egrep x f", "egrep", "egrep y f", 1],
  ["history | tail", "history", "| tail", 0],
])("%s scores alike with and without the tool_name that an export gives it", (command, tool, answer, toolScore) => {
  expect(deriveTool(command)).toBe(tool);
  const [bare, named] = [{}, { tool_name: tool }].map(
    (fields) => explain(truthOf({ ground_truth_command: command, ...fields }), reply(answer)).components,
  );
  expect(bare).toEqual(named);
  expect(bare.tool_score).toBe(toolScore);
});
