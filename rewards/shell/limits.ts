import { liftDocuments } from "./long-documents.js";

/** The longest of KaliBench's commands has 231 characters. */
export const COMMAND_LIMITS = {
  characters: 4096,
  /** With the text of quoted here-documents, which counts towards no other limit. */
  charactersWithDocuments: 65_536,
  words: 1024,
  substitutions: 16,
  brackets: 128,
  /** Words past these compare as they are written: braces that would make more, deeper commands, and later options. */
  options: 256,
  braceWords: 256,
  nesting: 8,
} as const;

const SUBSTITUTION = /[$<>]\(|\$\[|\$\{(?!\w{1,64}\})|`/g;
const BRACKET = /[({[]/g;
const OPENER = /[({[`]/;
const WORD = /[^\s;&|<>]+/g;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/**
 * The parser's time grows faster than nesting does, and depth cannot
 * be known without parsing, since quotes hide closers. So every opener counts, wherever it stands.
 */
export function exceededSourceLimit(command: string): string | null {
  const { characters, words, substitutions, brackets } = COMMAND_LIMITS;
  if (command.length <= words && !OPENER.test(command)) return null;
  if (command.length > characters) return `is longer than ${characters} characters`;
  if (count(command, SUBSTITUTION) > substitutions) return `opens more than ${substitutions} substitutions`;
  if (count(command, BRACKET) > brackets) return `opens more than ${brackets} brackets`;
  if (count(command, WORD) > words) return `has more than ${words} words`;
  return null;
}

/** Why a command is too complex to read, or null. */
export function exceededLimit(command: string): string | null {
  const limit = exceededSourceLimit(command);
  if (!limit || !command.includes("<<")) return limit;
  const { charactersWithDocuments: most } = COMMAND_LIMITS;
  return command.length > most
    ? `is longer than ${most} characters`
    : exceededSourceLimit(liftDocuments(command).source);
}
