import { quoteWord } from "../../rewards/index.js";
import { error, type Fault, shown, warning } from "./finding.js";
import { maskNested } from "./mask-nested.js";

// A command that was written as text, and never tried in a shell, often passes something other than what it shows.
// The parser reports only what is passed, so these rules look at what is written, a run of characters at a time.

const QUOTED = String.raw`'[^']*'|"(?:\\[^]|[^"\\])*"`;
const RUN = new RegExp(String.raw`(?<=^|\s)#.*|(?:${QUOTED}|\\[^]|\S)+`, "g");
const PROTECTED = new RegExp(String.raw`${QUOTED}|\\[^]`, "g");
const PROTECTED_FROM_EXPANSION = /'[^']*'|\\[\s\S]|"((?:\\[\s\S]|[^"\\])*)"/g;
const WINDOWS_PATH = /(^|=)([A-Za-z]:\\\w|\\\\\w[\w.-]*\\\w)/;
const HERE_DOCUMENT_BODY = /(?<=<<-? ?['"]?\w+['"]?.*\n)[\s\S]*/;

/** The text between two unquoted spaces. */
interface Run {
  text: string;
  /** The same, with `"` in place of each quoted string, and `\a` or `\_` in place of each needless or needed escape. */
  bare: string;
  /** It may be where a command starts. */
  isFirst: boolean;
  isLast: boolean;
  /** The labels hold it as one value or operand, exactly as it is written. */
  isLabelled: boolean;
  /** The query spells it or its value as written, or the labels hold it as a part of a value, or its value. */
  isAsked: boolean;
}

export interface Hazard {
  fault: Fault;
  /** What to write in the run's place, where the intent is clear. */
  repair?: string;
}

/** Single quotes keep a repair readable, where `quoteWord` would escape each sign. */
const quoted = (text: string): string => (text.includes("'") ? quoteWord(text) : `'${text}'`);

const ESCAPED_SIGN = /(?<!\\)(?:\\\\)*\\[^\w./\\-]/;

/** Quoting a run is right only if the row shows that it is meant as written, and nothing in it is for the shell. */
function literal({ text, isLabelled, isAsked }: Run): string | undefined {
  const speaksToShell =
    ESCAPED_SIGN.test(text) || /\$[A-Z_{(]|`|^~/.test(text) || (!isLabelled && /['"$]/.test(text.replace(/\$$/, "")));
  const isMeant = isLabelled || isAsked || /^https?:\/\/[^;|<>()]*[^&]$/.test(text);
  return isMeant && !speaksToShell ? quoted(text) : undefined;
}

function accidentalOperator(run: Run): Hazard | undefined {
  const { text, bare } = run;
  const found = (cause: string, repair?: string): Hazard => ({
    fault: error("accidental_operator", `${shown(text)} ${cause}`),
    repair,
  });
  if (/^--?\w[\w-]*(?:\|--?\w[\w-]*)+/.test(bare)) {
    return found("is an alias group, but the shell reads its | as a pipe", text.replace(/(?:\|--?\w[\w-]*)+/, ""));
  }
  if (/<[A-Za-z][\w.:-]*>/.test(bare)) return found("is a placeholder, but the shell reads < and > as redirections");
  if (/[=-]>|[<>]=/.test(bare) && !/&->/.test(bare)) return found("is read as a redirection; quote it", literal(run));
  const separator = /=[^&;]*([&;])[\w.[\]-]+=/.exec(bare)?.[1];
  const isAssignment = (run.isFirst ? /^\w+=.*;/ : /^[A-Z_]+=.*;/).test(bare);
  if (separator && !isAssignment) return found(`ends the command at its ${separator}; quote it`, literal(run));
  const operator = /[^\d&|;<>()$]([|&;<>(])[^&|;<>]/.exec(bare.replace(/\$\(.*/, ""))?.[1];
  if (operator && run.isLabelled) {
    return found(`is one word in the labels, but the shell reads its ${operator} as an operator`, literal(run));
  }
  if (operator !== "|") return undefined;
  return { fault: warning("accidental_operator", `${shown(text)} is read as a pipe; quote it if it is one word`) };
}

function eatenBackslash(run: Run): Hazard | undefined {
  const { text, bare } = run;
  const found = (cause: string, repair?: string): Hazard => ({
    fault: error("eaten_backslash", `${shown(text)} ${cause}`),
    repair,
  });
  if (run.isLast && bare.endsWith("\\")) {
    // A lone one may have lost its `;` or its next line, so dropping it would only hide the fault.
    return found(
      "ends the command with a backslash, which continues the line",
      text === "\\" ? undefined : literal(run),
    );
  }
  // Whoever escapes a shell sign knows what a backslash does, and `\ls` is the usual way round a shell alias.
  const isDeliberate = ESCAPED_SIGN.test(text)
    ? !run.isLabelled
    : /(^|[|;&(`])\\[a-z][\w-]+$/.test(text) && !run.isAsked;
  if (bare.includes("\\a") && !isDeliberate) {
    const cause = "loses a backslash in the shell; quote it";
    const isSlip = run.isLabelled || run.isAsked || WINDOWS_PATH.test(text);
    return isSlip ? found(cause, literal(run)) : { fault: warning("eaten_backslash", `${shown(text)} ${cause}`) };
  }
  const share = /^"(\\\\[\w.-]+\\\w[^"$`]*)"$/.exec(text)?.[1];
  if (!share) return undefined;
  return found("loses its first backslash in double quotes; use single ones", run.isAsked ? quoted(share) : undefined);
}

function eatenQuotes(run: Run): Hazard | undefined {
  const { text, bare } = run;
  if (/\{":|[[(]"[,\])]/.test(bare) && !/\$|^\w+\+?=\(|^\w+\[/.test(bare)) {
    const isWhole = /[\]})]$/.test(bare) && bare.split(/[[{(]/).length === bare.split(/[\]})]/).length;
    const fault = error("eaten_quotes", `${shown(text)} loses its inner quotes in the shell; quote the whole value`);
    const isMeant = run.isLabelled || run.isAsked || /^\[?\{":/.test(bare);
    return { fault, repair: isWhole && isMeant ? quoted(text) : undefined };
  }
  const nested = /^[^"]*"\w[^"]*"$|[a-z]"[a-z]/i.test(bare) && !/^[^']*=/.test(bare.split('"')[0] ?? "");
  if (nested || (run.isLabelled && /[^"]"|"[^"]/.test(bare))) {
    return { fault: warning("eaten_quotes", `the shell removes the quotes inside ${shown(text)}`) };
  }
  return undefined;
}

/** `$6$salt` and `Pa$$word` are expansions, so a reply that quotes them rightly would not match. */
function expandedDollar({ text }: Run): Hazard | undefined {
  const exposed = text.replace(PROTECTED_FROM_EXPANSION, (_, inside = "") => inside.replace(/\\[\s\S]/g, ""));
  if (!/\$\w+\$|\w\$\$\w/.test(exposed) || /\$[A-Z_]{2,}\$[A-Z_{]/.test(exposed)) return undefined;
  return { fault: warning("expanded_dollar", `the shell expands the $ in ${shown(text)}; use single quotes`) };
}

/** A word such as `O'Brien`, whose quote nothing closes. */
function strayQuote(run: Run): Hazard | undefined {
  if (!run.isLabelled || !/['"]/.test(run.text.replace(PROTECTED, ""))) return undefined;
  return {
    fault: error("eaten_quotes", `${shown(run.text)} opens a quote; quote the whole word`),
    repair: literal(run),
  };
}

/** Word processors and web pages put these in place of a hyphen, a quote or a space. */
function typographicSign(source: string): Fault | undefined {
  const unquoted = source.replace(PROTECTED, "_");
  const [sign] =
    /(?<=^|[ \t-])[\u2010-\u2015\u2212]|(?<=^|[ \t=])[‘“„]|[\u00a0\u200b\u202f\ufeff]/.exec(unquoted) ?? [];
  if (sign === undefined) return undefined;
  const code = `U+${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  return warning("typographic_sign", `${shown(sign)} (${code}) is no hyphen, quote or space to the shell; retype it`);
}

/** Finds what the shell would take for itself, and returns the command with the clear cases repaired. */
export function findShellHazards(
  command: string,
  labelled: ReadonlySet<string>,
  query: string,
): { faults: Fault[]; repaired: string } {
  const faults: Fault[] = [];
  const body = command.includes("<<") ? (HERE_DOCUMENT_BODY.exec(command)?.[0] ?? "") : "";
  const source = command.slice(0, command.length - body.length);
  const labelWords = new Set([...labelled].flatMap((label) => (label.includes(" ") ? label.split(" ") : [])));
  const isSpelt = (text: string): boolean => {
    const value = text.replace(/^--?[\w-]+=(?=.*\\)/, "").replace(/^"(.+)"$/, "$1");
    // Two characters, such as `\n`, stand in a query for what they mean.
    if (value.length > 2 && query.includes(value)) return true;
    return value === text ? labelWords.has(text) : labelled.has(value);
  };
  const masked = maskNested(source);
  const repaired = masked.replace(RUN, (text: string, start: number) => {
    const written = source.slice(start, start + text.length);
    if (written !== text || text.startsWith("#") || !/['"\\|&;<>($]/.test(text)) return written;
    const run: Run = {
      text,
      bare: text.replace(PROTECTED, (part) => (part[0] !== "\\" ? '"' : /[\w./-]/.test(part) ? "\\a" : "\\_")),
      isFirst: /(^|[;&|({\n]|\b(do|then|else|export|local))$/.test(source.slice(0, start).trimEnd().slice(-7)),
      isLast: source.slice(start + text.length).trim() === "",
      isLabelled: labelled.has(text),
      isAsked: isSpelt(text),
    };
    const hazard =
      strayQuote(run) ?? eatenQuotes(run) ?? accidentalOperator(run) ?? eatenBackslash(run) ?? expandedDollar(run);
    if (hazard) faults.push(hazard.fault);
    return hazard?.repair ?? text;
  });
  const typographic = typographicSign(masked);
  if (typographic) faults.push(typographic);
  return { faults, repaired: repaired === source ? command : repaired.trimEnd() + (body && `\n${body}`) };
}
