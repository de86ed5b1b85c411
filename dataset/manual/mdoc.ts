import { roffText } from "./roff-text.js";

const BRACKETS = new Map(
  Object.entries({ Op: "[]", Bq: "[]", Brq: "{}", Pq: "()", Aq: "<>", Dq: '""', Qq: '""', Sq: "''", Ql: "''" }),
);
const SIGNS = new Map(
  Object.entries({
    ...{ Oo: "[", Oc: "]", Bo: "[", Bc: "]", Po: "(", Pc: ")", Ao: "<", Ac: ">", Bro: "{", Brc: "}" },
    ...{ Qo: '"', Qc: '"', Do: '"', Dc: '"', So: "'", Sc: "'", Nd: "-", Ux: "UNIX", Bx: "BSD" },
  }),
);
const INLINE = /^(?:Fl|Ar|Nm|Cm|Ic|Pa|Ev|Li|Em|Sy|Va|Dv|Xr|Sx|No|Ns|Xo|Xc|Tn|Er|Fn|Lk|Mt|Ad|Pf)$/;
/** Stands where no space may. */
const GLUE = "\0";
const MAX_WORDS = 200;

export const isMdocMacro = (word: string): boolean => INLINE.test(word) || BRACKETS.has(word) || SIGNS.has(word);

/** Sets a line of BSD's mdoc macros: `Op Fl o Ar file` gives `[-o <file>]`. */
export function mdocText(words: readonly string[], pageName: string): string {
  const pieces: string[] = [];
  const closers: string[] = [];
  let style = "";
  for (const [index, word] of words.slice(0, MAX_WORDS).entries()) {
    const next = words[index + 1];
    const brackets = BRACKETS.get(word);
    if (!isMdocMacro(word)) {
      const text = roffText(word);
      if (isPunctuation(word)) pieces.push(/[([|]/.test(word) ? word : GLUE + word);
      else pieces.push(style === "Fl" ? `-${text}` : style === "Ar" && text !== "..." ? `<${text}>` : text);
      continue;
    }
    style = word;
    const standsAlone = next === undefined || isMdocMacro(next) || isPunctuation(next);
    if (brackets) {
      pieces.push(brackets[0] + GLUE);
      closers.unshift(GLUE + brackets[1]);
    } else if (word === "Ns") pieces.push(GLUE);
    else if (word === "Fl" && standsAlone) pieces.push(next === "Fl" ? `-${GLUE}` : "-");
    else if (word === "Nm" && standsAlone) pieces.push(pageName);
    else if (word === "Ar" && standsAlone) pieces.push("<file> ...");
    else if (SIGNS.has(word)) pieces.push(SIGNS.get(word) as string);
  }
  return [...pieces, ...closers].join(" ").replace(/ ?\0[ \0]*/g, "");
}

const isPunctuation = (word: string): boolean => /^[.,:;?!()[\]|]$/.test(word);
