import { expect, test } from "vitest";
import { checkTruth, isError } from "../../dataset/check/index.js";
import { loadRows, STARTER } from "../../dataset/rows.js";
import { loadToolDocs } from "../../dataset/tool-docs.js";
import {
  BUILT_IN_ALIASES,
  compileTruth,
  DEFAULT_SETTINGS,
  PROFILES,
  quoteWord,
  readTruth,
  score,
} from "../../rewards/index.js";
import { readJsonLines } from "../support/shared.js";

const refuseNotice = (notice) => expect.unreachable(notice);
const all = await loadRows([STARTER.rows], { onNotice: refuseNotice });
const rows = all.filter((row) => row.optional_args);
const everyday = all.filter((row) => !row.optional_args);
const tools = new Set(rows.map((row) => row.tool_name));
const rewardOf = (row, command, profile = "strict") =>
  score(compileTruth(row), `Easy.</think><output>${command}</output>`, { ...DEFAULT_SETTINGS, profile }).reward;
const failing = (passes, among = rows) => among.filter((row) => !passes(row)).map((row) => row.ground_truth_command);

test("it has 300 labelled rows over 100 tools and all 23 dimensions", () => {
  expect(rows.length).toBeGreaterThanOrEqual(300);
  expect(tools.size).toBeGreaterThanOrEqual(100);
  const taxonomy = readJsonLines(STARTER.taxonomy);
  expect(new Set(taxonomy.map(({ tool }) => tool))).toEqual(tools);
  expect(new Set(taxonomy.flatMap(({ dimensions }) => dimensions)).size).toBe(23);
});

test.each(PROFILES)("every labelled command earns the maximum under %s", (profile) => {
  expect(failing((row) => rewardOf(row, row.ground_truth_command, profile) === 9.5)).toEqual([]);
});

test("it has 300 everyday rows, with pipelines, subcommands and nested commands, and no row twice", () => {
  const count = (pattern) => everyday.filter((row) => pattern.test(row.ground_truth_command)).length;
  expect(everyday.length).toBe(300);
  expect(count(/ \| /)).toBeGreaterThan(100);
  expect(count(/^(git|docker|kubectl|systemctl) /)).toBeGreaterThan(70);
  expect(count(/ -exec |xargs |[$<]\(|^(sudo|ssh|watch|timeout) /)).toBeGreaterThan(50);
  expect(new Set(all.map((row) => row.query)).size).toBe(all.length);
  expect(new Set(all.map((row) => row.ground_truth_command)).size).toBe(all.length);
});

test("no row has an error, and hinted mode has every tool's text", async () => {
  const { usageOf } = await loadToolDocs(STARTER.toolDocs, refuseNotice);
  expect(failing((row) => usageOf(row.tool_name) && !checkTruth(row, BUILT_IN_ALIASES).some(isError), all)).toEqual([]);
});

test("every command and alternative earns the maximum", () => {
  const commandsOf = (row) => [row.ground_truth_command, ...(row.alternatives ?? [])];
  expect(failing((row) => commandsOf(row).every((command) => rewardOf(row, command) === 9.5), all)).toEqual([]);
});

test("the labels list each command's operands", () => {
  const operandsOf = (row) => readTruth(compileTruth(row)).stages.flatMap(({ operands }) => operands);
  expect(rows.map(operandsOf)).toEqual(rows.map((row) => row.positional_args));
});

test.each([0, -1])("a command rebuilt from its labels, with alias %i of each group, is exact", (alias) => {
  const rebuilt = (row) => {
    const { tool_name, optional_args, positional_args } = row;
    const options = Object.entries(optional_args).flatMap(([key, value]) => {
      const name = key.split("|").at(alias);
      return row.ground_truth_command.includes(` ${name}=`) ? `${name}=${value}` : [name, value ?? []].flat();
    });
    const [{ subcommands }] = readTruth(compileTruth(row)).stages;
    const before = tool_name === "find" ? positional_args.length : subcommands.length;
    const words = positional_args.toSpliced(before, 0, ...options);
    return [tool_name, ...words.map((word) => quoteWord(word))].join(" ");
  };
  expect(failing((row) => rewardOf(row, rebuilt(row)) === 9.5)).toEqual([]);
});

test("the tool docs name every labelled option", async () => {
  const { usageOf } = await loadToolDocs(STARTER.toolDocs, refuseNotice);
  const documented = ({ tool_name, optional_args }) => {
    const words = usageOf(tool_name).split(/[\s,=]+/);
    return Object.keys(optional_args).every((key) => key.split("|").every((name) => words.includes(name)));
  };
  expect(failing(documented)).toEqual([]);
});

test("it names only addresses that are reserved for documentation", () => {
  const text = JSON.stringify(all);
  const addresses = text.match(/\b\d+\.\d+\.\d+\.\d+\b/g);
  expect(addresses.filter((address) => !/^(192\.0\.2|198\.51\.100|203\.0\.113)\./.test(address))).toEqual([]);
  const hosts = text.match(/[\w.-]+\.(com|org|net|io|dev)\b/g);
  expect(hosts.filter((host) => !/(^|\.)example\.(com|org|net)$/.test(host))).toEqual([]);
});
