const TOKEN = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|\$\{[^}]*\}|[{},]|[^\\'"${},]+|./gs;
const SEQUENCE = /^(-?\d{1,9}|[A-Za-z])\.\.(-?\d{1,9}|[A-Za-z])(?:\.\.-?(\d{1,9}))?$/;

class TooMany extends Error {}

function sequence(body: string, most: number): string[] | undefined {
  const [, from, to, stride] = SEQUENCE.exec(body) ?? [];
  const isNumeric = /\d/.test(from ?? "");
  if (!from || !to || isNumeric !== /\d/.test(to)) return undefined;
  const [first, last] = isNumeric ? [Number(from), Number(to)] : [from.charCodeAt(0), to.charCodeAt(0)];
  const step = (Number(stride) || 1) * (last < first ? -1 : 1);
  const length = Math.floor((last - first) / step) + 1;
  // Between `Z` and `a` lie characters that mean something to the shell.
  if (length > most || (!isNumeric && from < "a" !== to < "a")) throw new TooMany();
  const width = /^-?0\d/.test(from) || /^-?0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length }, (_, index) => {
    const item = first + index * step;
    if (!isNumeric) return String.fromCharCode(item);
    return item < 0 ? `-${String(-item).padStart(width - 1, "0")}` : String(item).padStart(width, "0");
  });
}

/** One pair of braces that is still open, or the word itself. */
interface Frame {
  /** What each item before the last comma gave. */
  items: string[][];
  current: string[];
}

function expand(source: string, most: number): string[] {
  const outer: Frame[] = [];
  let frame: Frame = { items: [], current: [""] };
  const append = (endings: readonly string[]): void => {
    if (frame.current.length * endings.length > most) throw new TooMany();
    frame.current = frame.current.flatMap((start) => endings.map((ending) => start + ending));
  };
  let literal = "";
  for (const token of source.match(TOKEN) ?? []) {
    if (token !== "{" && (outer.length === 0 || (token !== "," && token !== "}"))) {
      literal += token;
      continue;
    }
    if (literal !== "") append([literal]);
    literal = "";
    if (token === "{") {
      outer.push(frame);
      frame = { items: [], current: [""] };
    } else if (token === ",") {
      if (frame.items.push(frame.current) > most) throw new TooMany();
      frame.current = [""];
    } else {
      const { items, current } = frame;
      frame = outer.pop() as Frame;
      if (items.length > 0) append([...items.flat(), ...current]);
      else append((current.length === 1 && sequence(current[0] as string, most)) || current.map((item) => `{${item}}`));
    }
  }
  if (outer.length > 0) throw new TooMany();
  append([literal]);
  return frame.current;
}

/**
 * The source of each word that Bash makes from this one: `a{1,2}` gives `a1` and `a2`. Undefined where that is more
 * than `most` words, or where unbalanced braces or a substitution make it unsure.
 */
export function expandBraces(source: string, most: number): string[] | undefined {
  if (/[`(]|\$'/.test(source)) return undefined;
  try {
    return expand(source, most).filter(Boolean);
  } catch (error) {
    if (error instanceof TooMany) return undefined;
    throw error;
  }
}
