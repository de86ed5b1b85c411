// Most commands are one program's words, at most simply quoted. Reading those needs no parser, and is several times
// faster without one.

const PROGRAM = /[\w./+-]+/;
const BARE_OR_QUOTED = /[\w@%+=:,./^-]|'[^'\0\r]*'|"[^"$`\\\0\r]*"/;
const KEYWORD = /(?:if|then|elif|else|fi|for|in|select|while|until|do|done|case|esac|function|time|coproc)(?: |$)/;
const PLAIN_COMMAND = new RegExp(`^(?!${KEYWORD.source})${PROGRAM.source}(?: (?:${BARE_OR_QUOTED.source})+)*$`);

const SPACE = 32;
const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;

/** The words of a command that holds no operator, expansion, escape or comment. Undefined for any other. */
export function splitPlainWords(command: string): string[] | undefined {
  if (!PLAIN_COMMAND.test(command)) return undefined;
  const words: string[] = [];
  let word = "";
  let start = 0;
  for (let at = 0; at < command.length; at++) {
    const code = command.charCodeAt(at);
    if (code > SINGLE_QUOTE) continue;
    if (code === SPACE) {
      words.push(word + command.slice(start, at));
      word = "";
      start = at + 1;
    } else if (code === SINGLE_QUOTE || code === DOUBLE_QUOTE) {
      const close = command.indexOf(command[at] as string, at + 1);
      word += command.slice(start, at) + command.slice(at + 1, close);
      at = close;
      start = at + 1;
    }
  }
  words.push(word + command.slice(start));
  return words;
}
