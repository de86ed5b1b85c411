/** Named characters that matter in a manual's options and sentences. Any other is dropped. */
const CHARACTERS = new Map(
  Object.entries({
    ...{ aq: "'", dq: '"', lq: '"', rq: '"', oq: "'", cq: "'", Aq: "'", ga: "`", ha: "^", ti: "~", rs: "\\" },
    ...{ em: "—", en: "-", hy: "-", mi: "-", pl: "+", eq: "=", ba: "|", or: "|", bv: "|", bu: "*", mu: "x" },
    ...{ la: "<", ra: ">", lB: "[", rB: "]", lC: "{", rC: "}", co: "(C)", "<=": "<=", ">=": ">=", "->": "->" },
    // pod2man's strings.
    ...{ "C`": '"', "C'": '"', 'L"': '"', 'R"': '"', "--": "--" },
  }),
);
const SINGLE = new Map(Object.entries({ "-": "-", e: "\\", "\\": "\\", ".": ".", " ": " ", "~": " ", 0: " ", t: " " }));

const NAME = String.raw`\((..)|\[([^\]]{0,80})\]`;
const ESCAPE = new RegExp(
  String.raw`\\(?:["#].*|\*?(?:${NAME})|(?:f\\\*|[fFmMnk*])\+?(?:\(..|\[[^\]]{0,80}\]|.)|s[+-]?(?:\(\d\d|\[\d+\]|\d)|[hvwlDXNo]'[^']{0,200}'|(.))`,
  "g",
);

/** Only its italics tell the value in `-Idir` from the flag. */
const GLUED_VALUE = /(?<![\w-])((?:\\fB)?\\?-[\w\\-]{0,40}?[A-Za-z])(?:\\f[RP])?\\fI(?:\\,)?([A-Za-z][\w-]*)/g;

/** A line of roff without its escapes: `\fB\-a\fR` gives `-a`. */
export function roffText(source: string): string {
  // Converters from Markdown turn a flag's two hyphens into a dash.
  const undashed = source.replace(/(?<=^|[\s[(|]|\\f\w|\\f\[\w*\])(?:\\\(en|\\\[en\]|–)(?=[a-z]{2})/g, "--");
  return undashed
    .replace(GLUED_VALUE, "$1<$2>")
    .replace(ESCAPE, (_, short?: string, long?: string, single?: string) => {
      const name = short ?? long;
      if (name === undefined) return SINGLE.get(single ?? "") ?? (/['`]/.test(single ?? "") ? "'" : "");
      return /^u[\dA-F]{4}$/.test(name)
        ? String.fromCharCode(Number(`0x${name.slice(1)}`))
        : (CHARACTERS.get(name) ?? "");
    });
}

/** A macro's arguments, still with their escapes. */
export function roffArguments(source: string): string[] {
  const words = source.replace(/\\".*/, "").matchAll(/"((?:""|[^"])*)"?|((?:\\.|\S)+)/g);
  return Array.from(words, ([, quoted, plain]) => plain ?? (quoted ?? "").replaceAll('""', '"'));
}
