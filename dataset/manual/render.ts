import { isMdocMacro, mdocText } from "./mdoc.js";
import { Page } from "./page.js";
import { roffArguments, roffText } from "./roff-text.js";

const SUBHEADING_INDENT = 2;

export const isRoff = (text: string): boolean => /^[.'] *(?:TH|Dd|Dt|SH|Sh|so) /m.test(text.slice(0, 20_000));

/** Fills in the short strings that a page defines once and for all, as patch's page does for `--`. */
function withStrings(source: string): string {
  const defined = Array.from(
    source.matchAll(/^\.ds +(\S+) +"?(.{0,20})$/gm),
    ([, name, text]) => [name, text] as const,
  );
  const strings = new Map(defined);
  return source.replace(/\\\*(?:\((..)|\[([^\]]{1,40})\]|(.))/g, (use, two, long, one) => {
    return strings.get(two ?? long ?? one) ?? use;
  });
}

/** The lines that are set, without definitions, conditions and comments. Continued lines are joined. */
function* sourceLines(source: string): Generator<string> {
  let inDefinition = false;
  let openBraces = 0;
  const joined = withStrings(source)
    .replace(/(?<!\\)\\\r?\n/g, "")
    // pod2man gives a tag that holds quotes once for terminals and once for printers.
    .replace(/^\.ie n (?=\.(?:IP|S[HS]) )/gm, "")
    // mdoc spreads a long tag over the lines from Xo to Xc.
    .replace(/ Xo *\n(?:.*\n){0,30}?\.Xc/g, (tag) => tag.replace(/\n\.?/g, " "));
  for (const line of joined.split(/\r?\n/)) {
    if (inDefinition) inDefinition = !/^\. *\.\s*$/.test(line);
    else if (openBraces > 0 || /^[.'] *(?:if|ie|el)\b/.test(line)) {
      openBraces = Math.max(0, openBraces + line.split("\\{").length - line.split("\\}").length);
    } else if (/^[.'] *(?:de1?|am|ig)\b/.test(line)) inDefinition = true;
    else if (!/^[.']? *\\"|^\.\s*$/.test(line)) yield line;
  }
}

/**
 * Sets a manual page's source, in the `man` or `mdoc` macros, as plain text. It starts no program.
 * With an infinite width, each paragraph is one line.
 */
export function renderManual(source: string, width = 100): string {
  const page = new Page(width);
  let pageName = "";
  let section = "";
  let openLists = 0;
  /** What the next line of text is, where a macro has announced it. */
  let awaited: "tag" | "heading" | "subheading" | undefined;
  let continued = "";

  function put(piece: string, continues = false): void {
    continued += piece;
    if (continues) return;
    const text = continued;
    continued = "";
    if (awaited === "heading") section = text.trim().toUpperCase();
    if (awaited === "tag") page.tag(text.trim());
    else if (awaited) page.line(text.trim(), awaited === "heading" ? 0 : SUBHEADING_INDENT);
    else page.add(text);
    awaited = undefined;
  }

  function paragraph(next?: typeof awaited): void {
    page.blank();
    page.indent = page.margin;
    awaited = next;
  }

  for (const line of sourceLines(source)) {
    const [, macro, rest = ""] = /^[.'][ \t]*(\S+)(.*)/.exec(line) ?? [];
    const continues = line.endsWith("\\c");
    if (macro === undefined) {
      if (line.trim() === "") page.blank();
      else put(roffText(line), continues);
      continue;
    }
    const words = roffArguments(rest);
    const texts = words.map(roffText);
    if (/^S[HhSs]$/.test(macro)) {
      page.section();
      paragraph(/^S[Hh]$/.test(macro) ? "heading" : "subheading");
      if (texts.length > 0) put(texts.join(" "));
    } else if (/^(?:[LPH]?P|SY|YS)$/.test(macro) || (/^[PL]p$/.test(macro) && openLists === 0)) {
      paragraph();
      if (macro === "SY") put(texts.join(" "));
    } else if (macro === "TP" || macro === "TQ") paragraph("tag");
    else if (macro === "IP" || macro === "It") {
      paragraph("tag");
      put(macro === "IP" ? (texts[0] ?? "") : mdocText(words, pageName));
    } else if (/^(?:RS|INDENT)$/.test(macro)) page.nest();
    else if (/^(?:RE|UNINDENT)$/.test(macro)) page.unnest();
    else if (macro === "Bl") {
      if (openLists++ > 0) page.nest();
    } else if (macro === "El") {
      openLists = Math.max(0, openLists - 1);
      if (openLists > 0) page.unnest();
      else paragraph();
    } else if (/^(?:nf|EX|TS|Bd|fi|EE|TE|Ed)$/.test(macro)) {
      page.break();
      page.fills = /^(?:fi|EE|TE|Ed)$/.test(macro);
    } else if (macro === "br" || macro === "ti") page.break();
    else if (/^(?:sp|Sp|[PL]p)$/.test(macro)) page.blank();
    else if (/^(?:[BI]|S[MB]|UR|MT|Dl|D1|NOP)$/.test(macro) && texts.length > 0) put(texts.join(" "), continues);
    else if (macro === "BI")
      put(roffText(words.map((word, index) => (index % 2 ? `\\fI${word}` : word)).join("")), continues);
    else if (/^(?:[BIR]{2}|MR)$/.test(macro)) put(texts.join(""), continues);
    else if (macro === "OP") put(`[${texts.join(" ")}]`);
    else if (isMdocMacro(macro)) {
      if (macro === "Nm") pageName ||= texts[0] ?? "";
      if (macro === "Nm" && section === "SYNOPSIS") page.break();
      put(mdocText([macro, ...words], pageName));
    }
  }
  page.break();
  return page.lines.join("\n");
}
