import { flatMapped } from "../collections.js";
import { isGuessed, type Option, type Value, withValues } from "../invocation/tree.js";
import { NONE } from "../shell/script.js";
import type { Spec } from "../specs/spec.js";

// Both sides are read under one guess: an option of unknown arity takes the word after it. Here each side is read
// again in the light of the other. If only that makes them equal they are close, and otherwise it keeps one mistake
// from being charged twice.

export interface Side {
  options: readonly Option[];
  operands: readonly Value[];
}

/** The options that were read another way, each with the one that the tree holds. */
export type Rereadings = Map<Option, Option>;

const hasLooseValue = (option: Option): boolean =>
  isGuessed(option) && option.separator === " " && option.values.length === 1;

/** `-rf` as the other side's `-r` and `-f`, and `-ofile` as its `-o file`. */
function split(option: Option, others: readonly Option[], { bundles, rules }: Spec): Option[] | undefined {
  const [held] = option.values;
  const word = option.separator === " " ? option.spelling : option.spelling + option.separator + held?.text;
  const loose = option.separator === " " ? option.values : [];
  const like = (other: Option, values: readonly Value[]): Option =>
    Object.assign(withValues(other, values), { place: option.place, position: option.position });
  const gluedTo = (text: string): Option | undefined =>
    others.find(
      ({ spelling, values }) => values.length > 0 && spelling + values[0]?.text === text && !spelling.startsWith("--"),
    );

  const parts: Option[] = [];
  for (let at = 1; at < word.length; at++) {
    const glued = rules.glues !== false && gluedTo(`-${word.slice(at)}`);
    if (glued)
      return loose.length > 0
        ? [...parts, like(glued, glued.values), Object.assign(withValues(option, loose), { key: "" })]
        : [...parts, like(glued, glued.values)];
    const letter = bundles && others.find(({ spec }) => spec.names.includes(`-${word[at]}`));
    if (!letter) break;
    parts.push(like(letter, at === word.length - 1 ? loose : []));
    if (at === word.length - 1) return parts;
  }
  const sorted = (text: string): string => [...text].sort().join("");
  const isShuffled = ({ spelling }: Option): boolean =>
    spelling.length === word.length && sorted(spelling) === sorted(word);
  const shuffled =
    bundles && /^-[A-Za-z]{2,4}$/.test(word) && others.find((other) => isGuessed(other) && isShuffled(other));
  return shuffled ? [like(shuffled, loose)] : undefined;
}

function splitWords(side: Side, other: Side, spec: Spec, reread: Rereadings): Side {
  const maySplit = (option: Option): boolean =>
    isGuessed(option) &&
    option.spelling.length > 2 &&
    option.spelling[1] !== "-" &&
    !other.options.some(({ key }) => key === option.key);
  if (!side.options.some(maySplit)) return side;
  const options = flatMapped(side.options, (option) => {
    const parts = maySplit(option) && split(option, other.options, spec);
    for (const part of parts || []) reread.set(part, option);
    return parts || [option];
  });
  return { options, operands: side.operands };
}

/** Makes an operand of each guessed value that the other side has, but not under that option. */
function releaseValues(side: Side, other: Side, reread: Rereadings): Side {
  const twinOf = (option: Option): Value | undefined => {
    const [value] = option.values;
    if (option.key === "") return value;
    if (!value || !(hasLooseValue(option) || (reread.has(option) && option.separator === " "))) return undefined;
    if (other.options.some(({ key, values }) => key === option.key && values[0]?.text === value.text)) return undefined;
    const isTwin = ({ raw }: Value): boolean => raw === value.raw;
    return (
      other.operands.find(isTwin) ??
      other.options.find((each) => hasLooseValue(each) && each.values.some(isTwin))?.values[0]
    );
  };
  if (!side.options.some(twinOf)) return side;
  const operands = [...side.operands];
  let released = 0;
  const options = flatMapped(side.options, (option) => {
    const twin = twinOf(option);
    if (!twin) return [option];
    operands.splice(option.place + released++, 0, twin);
    const bare = withValues(option, NONE);
    reread.set(bare, reread.get(option) ?? option);
    return option.key === "" ? NONE : [bare];
  });
  return { options, operands };
}

export function reconcile(expected: Side, given: Side, spec: Spec, reread: Rereadings): [Side, Side] {
  const answer = splitWords(given, expected, spec, reread);
  const truth = splitWords(expected, answer, spec, reread);
  return [releaseValues(truth, answer, reread), releaseValues(answer, truth, reread)];
}
