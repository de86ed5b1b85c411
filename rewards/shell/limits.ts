/** The longest of KaliBench's commands has 231 characters. */
export const COMMAND_LIMITS = {
  characters: 4096,
  words: 1024,
  substitutions: 16,
  brackets: 128,
  /** Braces that would make more words, and commands that are nested deeper, compare as they are written. */
  braceWords: 256,
  nesting: 8,
} as const;

const SUBSTITUTION = /[$<>]\(|\$\[|\$\{(?!\w{1,64}\})|`/g;
const BRACKET = /[({[]/g;
const OPENER = /[({[`]/;
const WORD = /[^\s;&|<>]+/g;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/**
 * Why a command is too complex to read, or null. The parser's time grows faster than nesting does, and depth cannot
 * be known without parsing, since quotes hide closers. So every opener counts, wherever it stands.
 */
export function exceededLimit(command: string): string | null {
  const { characters, words, substitutions, brackets } = COMMAND_LIMITS;
  if (command.length <= words && !OPENER.test(command)) return null;
  if (command.length > characters) return `is longer than ${characters} characters`;
  if (count(command, SUBSTITUTION) > substitutions) return `opens more than ${substitutions} substitutions`;
  if (count(command, BRACKET) > brackets) return `opens more than ${brackets} brackets`;
  if (count(command, WORD) > words) return `has more than ${words} words`;
  return null;
}
