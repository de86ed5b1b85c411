// The playground loads this file too, so that it reads and rounds as `drygrade explain` does. It may import nothing.

/** Whether a typed truth is a whole row. No command starts this way: a brace group needs a space and then a word. */
export const isRowJson = (text: string): boolean => /^\s*\{\s*"[^"]*"\s*:/.test(text);

/** The list that a typed reply holds, if it resembles chat messages. */
export function chatListIn(text: string): unknown {
  try {
    return /^\s*\[\s*\{/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export const shortNumber = (value: number): string => String(Number(value.toFixed(3)));

/** For `split`: every second piece is a word that a page must isolate, or it would change places with the next. */
export const RIGHT_TO_LEFT =
  /((?:[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]\p{M}*)+)/u;
