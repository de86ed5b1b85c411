/** Patterns, with commas between them. */
export const anyOf = (patterns: string): string =>
  `(?:${patterns
    .trim()
    .split(/\s*,\s*/)
    .join("|")})`;
export const phrase = (patterns: string): RegExp => new RegExp(String.raw`\b${anyOf(patterns)}\b`, "i");

export const NEGATION = anyOf("not, never, no longer, \\w+n['’]t, cannot, unable to, failed to");
