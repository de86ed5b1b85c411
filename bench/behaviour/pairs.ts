import { createRandom, type Random, sample } from "../../dataset/random.js";
import { CHANGES, type ChangeName } from "./changes.js";
import { type Argument, buildCommand, type Command, pick, writeCommand } from "./command.js";
import { FRAMES, PROGRAMS, type Program } from "./programs.js";

export interface Pair {
  program: string;
  truth: string;
  answer: string;
  /** The answer may spell a path in another way, and the program repeats its paths. */
  echoMayDiffer: boolean;
  /** The answer may list operands in another order, and the program reports on each by itself. */
  orderMayDiffer: boolean;
}

const ANSWERS_PER_TRUTH = 30;
const ALL_CHANGES = Object.keys(CHANGES) as ChangeName[];
// The rules assume that a truth's bare pattern was meant as quoted, and do not claim that it runs the same.
// So a truth keeps its quotes, and one with a glob over files is not scrambled, which could make that the pattern.
const isGlob = ({ word }: Argument): boolean => /^[^'"]*\*/.test(word);
const TRUTH_CHANGES = ALL_CHANGES.filter((name) => name !== "quote");
/** Any program names a path in its error messages. */
const KEEPS_ERRORS = /2>[&.]|[|>]&|&>/;
const FILTERS = PROGRAMS.filter(({ name }) => ["sort", "uniq", "wc", "tr", "head", "tail"].includes(name));

const operandsOf = (command: Command): string => {
  const words = command.args.flatMap(({ option, word }) => (option ? [] : word));
  return [...words, ...command.twins.flat()].join(" ");
};

function toPair(truth: Command, answer: Command, changes: readonly ChangeName[], frame = ""): Pair {
  const { name, echoes, independent } = truth.program;
  const otherOperands = operandsOf(truth) !== operandsOf(answer);
  return {
    program: name,
    truth: writeCommand(truth),
    answer: writeCommand(answer),
    echoMayDiffer: (echoes || KEEPS_ERRORS.test(frame)) && (otherOperands || changes.includes("path")),
    orderMayDiffer: independent && otherOperands,
  };
}

const apply = (command: Command, changes: readonly ChangeName[], random: Random): Command =>
  changes.reduce((changed, name) => CHANGES[name](changed, random), command);

function* orders<T>(items: readonly T[]): Generator<T[]> {
  if (items.length === 0) yield [];
  for (const [at, item] of items.entries()) for (const rest of orders(items.toSpliced(at, 1))) yield [item, ...rest];
}

function randomCommand(program: Program, random: Random): Command {
  const count = program.options.length > 0 ? random.below(program.expression ? 2 : 4) : 0;
  const options = Array.from({ length: count }, () => pick(program.options, random));
  return buildCommand(program, options, random);
}

function writeFrame(frame: string, command: Command, filter: string): string {
  const whole = writeCommand(command);
  const parts: Record<string, string> = {
    CMD: whole,
    FILTER: filter,
    TOOL: writeCommand({ ...command, args: command.args.slice(0, -1) }),
    SCRIPT: `'${whole.replaceAll("'", "'\\''")}'`,
  };
  return frame.replace(/CMD|FILTER|TOOL|SCRIPT/g, (name) => parts[name] ?? name);
}

/** One truth, with changed copies of it and, if it is short, every order of its arguments. */
export function randomPairs(programs: readonly Program[], seed: number, index: number): Pair[] {
  const random = createRandom(seed, "behaviour", index);
  // Programs with more to get wrong come up more often.
  const program = pick(
    programs.flatMap((each) => Array<Program>(1 + (each.options.length >> 3)).fill(each)),
    random,
  );
  const plain = randomCommand(program, random);
  const oddities = sample(TRUTH_CHANGES, random.below(4) === 0 ? 1 : 0, random);
  const truth = apply(plain, plain.args.some(isGlob) ? [] : oddities, random);
  const family = random.below(4) === 0 ? pick(FRAMES, random) : ["CMD"];
  const frame = pick(family, random);
  const filter = writeCommand(randomCommand({ ...pick(FILTERS, random), forms: [[]] }, random));

  const changed = Array.from({ length: ANSWERS_PER_TRUTH }, () => {
    const changes = sample(ALL_CHANGES, 1 + random.below(4), random);
    return { answer: apply(truth, changes, random), changes };
  });
  const reordered = [...(truth.args.length <= 4 ? orders(truth.args) : [])].map((args) => ({
    answer: { ...truth, args },
    changes: [],
  }));
  return [...changed, ...reordered].map(({ answer, changes }) => ({
    ...toPair(truth, answer, changes, frame),
    truth: writeFrame(frame, truth, filter),
    answer: writeFrame(random.below(2) ? frame : pick(family, random), answer, filter),
  }));
}

/** Every two options of a program, an option with itself included, in one order and in the other. */
export function swappedPairs(program: Program, seed: number): Pair[] {
  const random = createRandom(seed, "behaviour", program.name);
  return program.options.flatMap((first, at) =>
    program.options.slice(at).map((second) => {
      const truth = buildCommand(program, [first, second], random);
      const start = program.expression ? truth.args.length - 2 : 0;
      const args = truth.args.toSpliced(start, 2, ...truth.args.slice(start, start + 2).reverse());
      return toPair(truth, { ...truth, args }, []);
    }),
  );
}
