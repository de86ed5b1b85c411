/**
 * Shows control characters and direction overrides as escapes, since they can rewrite a terminal, break XML or
 * reorder what a reader sees. Tabs and line feeds stay.
 */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(
      /(?![\t\n])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

export function oneLine(text: string): string {
  return printable(text).replace(/[\t\n\u2028\u2029]+/g, " ");
}

/** With single spaces between its words, for comparing texts that were typed or saved apart. */
export const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();
