import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { quoteWord, readTruth } from "../../rewards/index.js";
import { describeWithProgram } from "../support/programs.js";
import { MAXIMUM, rewardFor, row, singleQuoted, truthOf } from "./support.js";

// The only programs started here are shells, printf and getopt, on words made below. No word can hold an unquoted operator
// or any expansion: `$` and the backtick occur only escaped or in single quotes.

const runOf = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 4 });
const piece = fc.oneof(
  fc.constantFrom(..."ab1-=,:/.@%+^é*?[]{}!", "a#", "a~", "\\\n"),
  fc.constantFrom(..."a '\"\\#;|&()<>$`~*").map((character) => `\\${character}`),
  runOf([...'a "\\#;|&$`~*\n\t']).map((text) => `'${text}'`),
  runOf([..."a '#;|&~*\n", '\\"', "\\\\", "\\$", "\\`", "\\a", "\\\n", "\\'"]).map((text) => `"${text}"`),
);
const gap = fc.constantFrom(" ", "  ", "\t", " \\\n ");
const argumentsLine = fc
  .tuple(fc.array(fc.tuple(gap, fc.array(piece, { minLength: 1, maxLength: 5 })), { maxLength: 4 }), fc.boolean())
  .map(
    ([words, comment]) =>
      words.map(([before, pieces]) => before + pieces.join("")).join("") + (comment ? " end # it's" : " end"),
  );

/** What the shell passes to printf for each line. */
function passedWords(shell, lines) {
  const script = `set -f\n${lines.map((line) => `printf '%s\\0'${line}\nprintf '\\1'`).join("\n")}`;
  const flags = shell.endsWith("bash") ? ["--posix", "+B"] : [];
  const output = execFileSync(shell, flags, { input: script, encoding: "utf8", env: {} });
  return output.split("\x01").map((words) => words.split("\0").slice(0, -1));
}

for (const name of ["dash", "bash"]) {
  describeWithProgram(name, `against ${name}`, (shell) => {
    test("words are read as the shell passes them", () => {
      const lines = fc.sample(argumentsLine, { seed: 5, numRuns: 4000, unbiased: true });
      const passed = passedWords(shell, lines);
      for (const [index, line] of lines.entries()) {
        const { error, stages } = readTruth(truthOf(`show${line}`));
        expect({ line, error, words: stages[0].words.slice(1) }).toEqual({ line, error: null, words: passed[index] });
      }
    });

    test("a quoted word comes back from the shell unchanged", () => {
      const words = fc.sample(runOf([..."aC: '\"\\#!~*=,{}[]\n\té"]), { seed: 6, numRuns: 2000, unbiased: true });
      const lines = words.map((word) => ` ${quoteWord(word)}`);
      expect(passedWords(shell, lines).slice(0, -1)).toEqual(words.map((word) => [word]));
    });
  });
}

describeWithProgram("getopt", "against getopt(1)", (getopt) => {
  const LONG = { a: "--all", b: "--brief", f: "--file", n: "--number" };
  const tools = { tool: { options: { "--all|-a": 0, "--brief|-b": 0, "--file|-f": 1, "--number|-n": 1 } } };
  const word = fc.constantFrom(
    ..."-a -b -ab -ba -f -n -fx -nx -afx -fa -af -f=x --all --brief --file --file=x --file= --number=-1 -- - x y".split(
      " ",
    ),
  );

  /** What getopt prints for each list of words, which is "" where it refuses them. */
  function readings(samples) {
    const call = `${singleQuoted(getopt)} -q -o abf:n: -l all,brief,file:,number: --`;
    const script = samples.map((words) => `line=$(${call} ${words.join(" ")}) && echo "$line" || echo`).join("\n");
    return execFileSync("/bin/sh", { input: script, encoding: "utf8", env: {} }).split("\n");
  }

  /** Options with their values, and operands. */
  function meaning(output) {
    const options = [];
    const operands = [];
    for (const [, name, value, operand] of output.matchAll(
      / (-[-\w]+)(?:(?<=[fn]|file|number)(?<!brief) '(.*?)')?| '(.*?)'/g,
    )) {
      if (operand !== undefined) operands.push(operand);
      else if (name !== "--") options.push([LONG[name.slice(1)] ?? name, ...(value === undefined ? [] : [value])]);
    }
    return { options, operands };
  }

  test("options are read as getopt reads them, and its own spelling earns the maximum", () => {
    const samples = fc.sample(fc.array(word, { maxLength: 6 }), { seed: 7, numRuns: 400, unbiased: true });
    const accepted = readings(samples).flatMap((output, at) => (output ? [[samples[at], meaning(output)]] : []));
    expect(accepted.length).toBeGreaterThan(300);
    for (const [words, meant] of accepted) {
      const command = ["tool", ...words].join(" ");
      const [{ options, operands }] = readTruth(truthOf(command, tools)).stages;
      const read = { options: options.map(({ names, values }) => [names[0], ...values]), operands };
      expect({ command, ...read }).toEqual({ command, ...meant });

      const spelledOut = ["tool", ...meant.options.flat(), "--", ...meant.operands].map(singleQuoted).join(" ");
      expect([command, rewardFor(truthOf(row(spelledOut), tools), command)]).toEqual([command, MAXIMUM]);
    }
  });
});
