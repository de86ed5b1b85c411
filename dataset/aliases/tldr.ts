import type { CommandFacts } from "../help-text/command.js";
import type { HelpOption } from "../help-text/index.js";
import type { TldrPage, TldrPiece } from "../import/tldr-page.js";

const FLAG = /^--?[^\s|=-][^\s|=]*$/;
const SUBCOMMAND = /^[a-z][\w:-]*$/;

/** The spellings that a page's examples offer as `{{[-o|--output]}}`, for the subcommand that each example runs. */
export function factsOfTldrPage({ name, examples }: TldrPage): CommandFacts[] {
  const [tool = ""] = name.split(" ");
  const source = `tldr page ${name}`;
  return examples.flatMap(({ pieces }) => {
    const tokens = pieces.flatMap(splitText);
    const isText = (token: TldrPiece, pattern: RegExp): boolean => token.kind === "text" && pattern.test(token.text);
    const start = tokens.findIndex((token) => token.kind === "text" && token.text === tool);
    const end = tokens.findIndex((token, index) => index > start && isText(token, /^(?:[|;&]+|--)$|\$\(/));
    const own = start < 0 ? [] : tokens.slice(start + 1, end < 0 ? undefined : end);

    const facts: CommandFacts[] = [];
    let words = [tool];
    let isLeading = true;
    for (const [index, token] of own.entries()) {
      if (token.kind === "option" && token.long.startsWith("-")) {
        facts.push({ words, source, options: optionsOf(token.short, token.long, own[index + 1]) });
        isLeading = false;
      } else if (
        token.kind === "option" &&
        isLeading &&
        [token.short, token.long].every((each) => SUBCOMMAND.test(each))
      ) {
        words = [...words, token.long];
        facts.push({ words, aliases: [token.short], source, options: [] });
      } else if (token.kind === "text" && isLeading && SUBCOMMAND.test(token.text)) words = [...words, token.text];
      // After an option, a plain word may be a subcommand with options of its own.
      else if (token.kind !== "placeholder" && !isText(token, /^[^a-z]/)) break;
      else isLeading = false;
    }
    return facts;
  });
}

const splitText = (piece: TldrPiece): TldrPiece[] =>
  piece.kind === "text" ? (piece.text.match(/\S+/g) ?? []).map((text) => ({ kind: "text", text })) : [piece];

/** `-sh` with `--summarize --human-readable` is two options. A word after the last may be its value or an operand. */
function optionsOf(short: string, long: string, next: TldrPiece | undefined): HelpOption[] {
  const longs = long.replace(/=$/, "").split(" ");
  const shorts = longs.length > 1 ? Array.from(short.trim().slice(1), (letter) => `-${letter}`) : [short.trim()];
  if (shorts.length !== longs.length || ![...shorts, ...longs].every((name) => FLAG.test(name))) return [];
  const endsHere = next === undefined || (next.kind === "option" && next.long.startsWith("-"));
  return longs.map((name, index) => {
    const names = [shorts[index] as string, name];
    if (index < longs.length - 1 || endsHere) return { names, arity: 0 };
    return long.endsWith("=") ? { names, arity: 1 } : { names };
  });
}
