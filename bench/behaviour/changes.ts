// Respellings and scrambles. Each is applied blindly, to any program and any argument, whether or not it suits.
import { type Random, shuffle } from "../../dataset/random.js";
import { type Argument, type Command, pick, useOption, usualJoint, writeCommand } from "./command.js";
import { braces, pathSpellings, requotings, valueSpellings } from "./words.js";

type Change = (command: Command, random: Random) => Command;

/** Replaces one of the arguments that `suits` accepts. */
function ofOne(
  suits: (arg: Argument, before: Argument | undefined) => unknown,
  replace: (arg: Argument, random: Random, command: Command) => Argument | Argument[],
): Change {
  return (command, random) => {
    const places = [...command.args.keys()].filter((at) => suits(command.args[at] as Argument, command.args[at - 1]));
    if (places.length === 0) return command;
    const place = pick(places, random);
    const args = command.args.flatMap((arg, at) => (at === place ? replace(arg, random, command) : arg));
    return { ...command, args };
  };
}

const respell = (spellings: (word: string) => string[]): Change =>
  ofOne(
    ({ option, value }) => !option || value,
    (arg, random) => ({ ...arg, [arg.option ? "value" : "word"]: pick(spellings(arg.value ?? arg.word), random) }),
  );

const insert =
  (make: (command: Command, random: Random) => Argument): Change =>
  (command, random) => ({
    ...command,
    args: command.args.toSpliced(random.below(command.args.length + 1), 0, make(command, random)),
  });

const isLetter = (arg: Argument | undefined): boolean => /^-[^-]$/.test(arg?.word ?? "");
const apart = (args: readonly Argument[]): Argument[] => args.map((arg) => ({ ...arg, bundled: false }));

const bundleAll: Change = (command) => ({
  ...command,
  args: command.args.map((arg, at, args) => ({
    ...arg,
    bundled: isLetter(arg) && isLetter(args[at - 1]) && args[at - 1]?.value === undefined,
  })),
});

/** All letters in one first word, and then their values, as in `tar cfC a.tar docs`. */
const gather =
  (hyphen: string): Change =>
  (command) => {
    const letters = command.args.filter(isLetter);
    if (letters.length === 0) return command;
    const words = [
      hyphen + letters.map(({ word }) => word[1]).join(""),
      ...letters.flatMap(({ value }) => value ?? []),
    ];
    return { ...command, args: [...words.map((word) => ({ word })), ...command.args.filter((arg) => !isLetter(arg))] };
  };

export const CHANGES = {
  alias: ofOne(
    ({ option }) => option && option.names.length > 1,
    (arg, random) => {
      const { option = { names: [], values: [], attached: false } } = arg;
      const word = pick(option.names, random);
      return { ...arg, word, joint: usualJoint(word, option), bundled: false };
    },
  ),
  joint: ofOne(
    ({ value }) => value,
    (arg, random) => ({ ...arg, joint: pick([" ", "=", ""], random) }),
  ),
  bundle: ofOne(
    (arg, before) => isLetter(arg) && isLetter(before),
    (arg) => ({ ...arg, bundled: true }),
  ),
  bundleAll,
  gather: gather("-"),
  dashless: gather(""),
  numeric: ofOne(
    ({ value }) => /^[+-]?\d/.test(value ?? ""),
    ({ value }) => ({ word: `-${value}` }),
  ),
  move: (command, random) => {
    if (command.args.length < 2) return command;
    const args = apart(command.args);
    const moved = args.splice(random.below(args.length), 1);
    return { ...command, args: args.toSpliced(random.below(args.length + 1), 0, ...moved) };
  },
  shuffle: (command, random) => ({ ...command, args: shuffle(apart(command.args), random) }),
  detach: ofOne(
    ({ value }) => value,
    ({ word, option, value = "" }) => [{ word, option }, { word: value }],
  ),
  operandAsValue: ofOne(
    ({ option }) => !option,
    (arg, random, { program }) => {
      const takers = program.options.filter(({ values }) => values.length > 0);
      return takers.length > 0 ? { ...useOption(pick(takers, random), random), value: arg.word, joint: " " } : arg;
    },
  ),
  addOption: insert(({ program }, random) =>
    program.options.length > 0 ? useOption(pick(program.options, random), random) : { word: "--" },
  ),
  addWord: insert((_, random) => ({ word: pick([".", "-", "--", "--"], random) })),
  repeat: insert(({ args }, random) => pick([...apart(args), { word: "--" }], random)),
  drop: ofOne(Boolean, () => []),
  group: (command, random) => {
    if (!command.program.expression) return command;
    const start = random.below(command.args.length + 1);
    const end = start + random.below(command.args.length + 1 - start);
    return { ...command, args: command.args.toSpliced(end, 0, { word: "\\)" }).toSpliced(start, 0, { word: "\\(" }) };
  },
  braces: (command, random) => {
    const at = random.below(Math.max(1, command.args.length - 1));
    const [first, second] = command.args.slice(at, at + 2);
    if (!first || !second || first.value || first.bundled || second.value) return command;
    return { ...command, args: command.args.toSpliced(at, 2, { word: braces(first.word, second.word) }) };
  },
  twin: (command, random) => {
    const text = ` ${writeCommand(command)} `;
    const found = command.program.twins.flatMap((group) =>
      group.filter((from) => text.includes(` ${from} `)).map((from): [string, string] => [from, pick(group, random)]),
    );
    return found.length > 0 ? { ...command, twins: [...command.twins, pick(found, random)] } : command;
  },
  value: respell(valueSpellings),
  path: respell(pathSpellings),
  quote: respell(requotings),
} satisfies Record<string, Change>;

export type ChangeName = keyof typeof CHANGES;
