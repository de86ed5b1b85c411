import fc from "fast-check";
import { expect, test } from "vitest";
import { parseScript } from "../../rewards/shell/parse.js";
import { splitPlainWords } from "../../rewards/shell/plain-words.js";

const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const anyCharacter = fc.constantFrom(...ascii, "é", "\u00a0", "\u2028", "\ud83d");
const plain = fc.stringMatching(/^[\w@%+=:,./^-]{1,4}$/);
const quoted = fc
  .tuple(fc.constantFrom("'", '"'), fc.string({ unit: anyCharacter, maxLength: 4 }))
  .map(([quote, text]) => quote + text + quote);
const special = fc.constantFrom(
  ...`if then elif else fi for in select while until do done case esac function time coproc
  export declare local readonly typeset let eval test alias a=b a+=b -p -- . + -`.split(/\s+/),
);
const piece = fc.oneof({ arbitrary: plain, weight: 8 }, { arbitrary: quoted, weight: 4 }, anyCharacter);
const word = fc.oneof(
  special,
  fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join("")),
);
const command = fc
  .tuple(fc.oneof(special, plain, word, fc.constant("ls")), fc.array(word, { maxLength: 4 }))
  .map((words) => words.flat().join(" "));

test("a plain command is read as the parser reads it", () => {
  const plainCommands = fc.sample(command, { seed: 1, numRuns: 8000 }).filter(splitPlainWords);
  expect(plainCommands.length).toBeGreaterThan(2000);
  for (const [index, text] of plainCommands.entries()) {
    // A leading space means nothing to a shell, and sends the command to the parser.
    const [spaced, isBash] = [` ${text}`, index % 2 === 0];
    expect(splitPlainWords(spaced)).toBeUndefined();
    expect(parseScript(text, isBash), text).toEqual(parseScript(spaced, isBash));
  }
});
