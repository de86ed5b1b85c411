const TOKEN = /\\[\s\S]|\$\(|\(\(|\[\[ | \]\]|['"`()]/g;
const CLOSERS: Record<string, string> = { "$(": ")", "(": ")", "((": "))", "[[ ": " ]]", "'": "'", '"': '"', "`": "`" };

/**
 * The command with `_` over the parts whose signs follow other rules than those around them: arithmetic, `[[ ]]`,
 * and a substitution inside double quotes, which has quotes of its own. Every character keeps its place.
 */
export function maskNested(command: string): string {
  const open: string[] = [];
  let masked = "";
  let hidden: { start: number; depth: number } | undefined;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(command); match; match = TOKEN.exec(command)) {
    const [token, inside] = [match[0], open.at(-1)];
    if (inside && token === CLOSERS[inside]) {
      open.pop();
      if (hidden?.depth !== open.length) continue;
      masked += command.slice(masked.length, hidden.start).padEnd(TOKEN.lastIndex - masked.length, "_");
      hidden = undefined;
    } else if (inside === "'") {
      // A backslash is plain here, so the quote after one closes.
      TOKEN.lastIndex = match.index + 1;
    } else if (token in CLOSERS && (inside !== '"' || token === "$(" || token === "`")) {
      const isArithmetic = token === "((" || command.startsWith("$((", match.index);
      if (inside === '"' || isArithmetic || token === "[[ ") hidden ??= { start: match.index, depth: open.length };
      open.push(...(token === "((" ? ["(", "("] : [token]));
    }
  }
  return masked + command.slice(masked.length);
}
