import { flatMapped, mapped } from "../collections.js";
import { parseScript } from "../shell/parse.js";
import { type Accepted, type ReadCommand, readWith } from "./accepted.js";

/** The variables that `for` and `while read` set, in order. */
function loopNames({ steps }: ReadCommand): string[] {
  return flatMapped(steps, ({ node, link, operands }) => {
    const names = node.stage.isSyntax
      ? operands.slice(0, 1)
      : node.name === "read" && link.endsWith("while")
        ? operands
        : [];
    return mapped(names, ({ text }) => text);
  });
}

/** Names with capitals may mean something to the shell, or to the programs that it starts. */
const PRIVATE_NAME = /^[a-z][a-z\d_]*$/;

/**
 * The truth with the answer's names for its loop variables. Undefined where they have the same names, or where a use
 * of one could be missed or mistaken: in single quotes, in arithmetic, or as the target of an assignment.
 */
export function renameLoops(truth: Accepted, answer: ReadCommand): Accepted | undefined {
  const [own, theirs] = [loopNames(truth), loopNames(answer)];
  if (
    own.length === 0 ||
    own.length !== theirs.length ||
    new Set(theirs).size < theirs.length ||
    new Set(own).size < own.length
  )
    return undefined;
  let { text } = truth;
  for (const [index, name] of own.entries()) {
    const other = theirs[index] as string;
    if (name === other) continue;
    if (!PRIVATE_NAME.test(name) || !PRIVATE_NAME.test(other)) return undefined;
    const uses = (each: string): RegExp =>
      new RegExp(`(?<=(?<!\\\\)\\$(?:\\{#?)?|\\bfor +|\\bread +(?:-r +)?(?:\\w+ +){0,8})${each}\\b`, "g");
    const isQuoted = text.match(/'[^']*'/g)?.some((quoted) => uses(name).test(quoted));
    const isSet = new RegExp(
      `\\(\\(|\\[\\$?\\w|<<|\\b(?:eval|let|unset|export|declare)\\b|\\b(?:${name}|${other})\\+?=`,
    ).test(text);
    if (isQuoted || isSet || uses(other).test(text)) return undefined;
    text = text.replace(uses(name), other);
  }
  const renamed = text !== truth.text && readWith(truth.grammar, text, parseScript(text));
  return renamed && loopNames(renamed).join() === theirs.join() ? { ...truth, ...renamed } : undefined;
}
