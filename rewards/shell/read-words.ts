import type { Assignment, ParsedScript, Redirection as RedirectionNode, Word, WordPart } from "unbash";
import type { Redirection } from "./script.js";
import { expansion, glob, HOME, unquotedExpansion, withExpansionsQuoted, withGlobsQuoted } from "./word.js";

/** What reading a word can discover about the script around it. */
export interface WordContext {
  fail(message: string): void;
  /** Reads a nested script, and returns its index. */
  substitute(script: ParsedScript | undefined, source: string): number;
  /** Source that compares as it is written. */
  asWritten(source: string): string;
}

const TILDE_PREFIX = /^(\w+=)?(~[\w.+-]*)(?=\/|$)/;
/** Variables whose values hold no white space, so that quotes change nothing. */
const ONE_WORD = /^\$\{(?:HOME|[?$#!])\}$/;
/** Space between two names or two operators keeps them apart. */
const IDLE_SPACE = /(?<=\w)\s+(?=[^\w\s$])|(?<=[^\w\s}$])\s+(?=[\w$()])|(?<=[()}])\s+(?=[^\w\s$])/g;

function readParts(parts: readonly WordPart[], context: WordContext): string {
  let word = "";
  for (const part of parts) word += readPart(part, context);
  return word;
}

const variable = (source: string): string => (ONE_WORD.test(source) ? expansion : unquotedExpansion)(source);

function readPart(part: WordPart, context: WordContext): string {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
      return part.value;
    case "AnsiCQuoted":
      if (part.value.includes("\0")) context.fail("a word cannot hold NUL");
      return part.value.replaceAll("\0", "");
    case "DoubleQuoted":
    case "LocaleString":
      return withExpansionsQuoted(readParts(part.parts, context));
    case "Glob":
      if (!part.parts || !/["'$`\\]/.test(part.text)) return glob(part.text);
      return glob("[") + readParts(part.parts, context) + glob("]");
    case "SimpleExpansion":
      return variable(`\${${part.text.slice(1)}}`);
    case "ParameterExpansion":
      return variable(context.asWritten(part.text));
    case "ArithmeticExpansion": {
      const source = context.asWritten(part.text);
      return expansion(/[`"']|.\$\([^(]/s.test(source) ? source : source.replace(IDLE_SPACE, ""));
    }
    case "CommandExpansion":
      return unquotedExpansion(`$(${context.substitute(part.script, part.text)})`);
    case "ProcessSubstitution":
      return expansion(`${part.operator}(${context.substitute(part.script, part.text)})`);
    default:
      return expansion(context.asWritten(part.text));
  }
}

export function readWord(word: Word, context: WordContext): string {
  const value = word.parts ? readParts(word.parts, context) : word.value;
  if (!word.text.includes("~")) return value;
  // Bash also expands the tilde of an argument that looks like an assignment, such as `if=~/disk`.
  const [prefix, name = "", tilde = ""] = TILDE_PREFIX.exec(word.text.replaceAll("\\\n", "")) ?? [];
  return prefix ? name + (tilde === "~" ? HOME : expansion(tilde)) + value.slice(prefix.length) : value;
}

/** Where the shell neither splits nor globs, as in an assignment. */
const readWhole = (word: Word, context: WordContext): string =>
  withGlobsQuoted(withExpansionsQuoted(readWord(word, context)));

export function readAssignment(assignment: Assignment, context: WordContext): string {
  const { name, append, index, value, text } = assignment;
  // A tilde after a colon expands here too.
  if (index || value.type !== "Word" || text.includes(":~")) return expansion(context.asWritten(text));
  return `${name}${append ? "+=" : "="}${readWhole(value, context)}`;
}

/** `1> f` and `>f` give the same. */
export function readRedirection(redirection: RedirectionNode, context: WordContext): Redirection {
  const { descriptor } = redirection;
  const implied = redirection.operator[0] === "<" ? 0 : 1;
  let operator: string = redirection.operator;
  if (descriptor?.type === "FileDescriptorVariable") operator = `{${descriptor.name}}${operator}`;
  else if (descriptor && descriptor.value !== implied) operator = descriptor.value + operator;

  if (redirection.type !== "HereDoc") {
    const read = redirection.type === "HereString" ? readWhole : readWord;
    return { operator, target: redirection.target ? read(redirection.target, context) : "" };
  }
  const { body, closing, delimiter } = redirection;
  if (!closing) context.fail("unterminated here-document");
  const text = body.parts ? withExpansionsQuoted(readParts(body.parts, context)) : body.text;
  const escapes = !delimiter?.quoted && !body.parts && text.includes("\\");
  return { operator, target: escapes ? expansion(text) : text };
}
