import { type Stance, stanceOf } from "./denial.js";
import { findParameters, findRoutes, findSourceFiles } from "./places.js";
import { placeless, readWords } from "./words.js";

/** What a finding says besides its title. Repeating the title is none of it. */
export interface Support {
  stance: Stance;
  /** Whether it gives a route, a parameter, a source file or things that were copied from the application. */
  isParticular: boolean;
  /** The words that its description and steps add. */
  body: Set<string>;
  /** Whether it has steps that are about this flaw, and would not do for any other. */
  hasOwnSteps: boolean;
}

/** The names of standards and the numbers of a list look particular, but come from no application. */
const CATALOGUED =
  /\b(?:CWE|CAPEC|WASC|CVSS|OWASP|top|API|A)[-_: v]{0,2}\d[\w:./]*|^\W*\d+[.)]|\bhttps?:\/\/(?:[\w-]+\.)*(?:owasp|mitre|portswigger)\.\S+/gim;
/** What a tester copies from an application, and a list of weaknesses has no need of. */
const PARTICULAR = new RegExp(
  [
    "`[^`\\n]{1,200}`",
    String.raw`"[^"\n]{1,200}"|(?<!\w)'[^'\n]{1,200}'(?!\w)`,
    String.raw`(?<![\w.:/-])\d[\d,.]*\d\b|\b\d+ (?:[a-z]+ )?[a-z]+s\b`,
    String.raw`\b[a-z]{2,40}_\w+|\b[\w-]{1,60}\.(?:[jt]sx?|json|py|php|rb|go|java|cs|html?|map|env|ya?ml|xml|conf|txt)\b`,
    String.raw`\b(?:[A-Z][a-z]{0,20}-){1,5}[A-Z][a-z]{1,20}: ?\S+|\b\w{1,40}=\S+`,
  ].join("|"),
  "g",
);
/** A textbook's definition may quote one payload or number. */
const FEWEST_PARTICULARS = 2;
/** "Look for X, and exploit X" adds fewer words than this to the title. */
const FEWEST_STEP_WORDS = 4;

function hasParticulars(title: string, body: string): boolean {
  const all = `${title}\n${body}`.replace(CATALOGUED, " ");
  if ([findRoutes, findParameters, findSourceFiles].some((find) => find(all).length > 0)) return true;
  // Numbers count once between them, since a list numbers its items.
  const particulars = (all.match(PARTICULAR) ?? []).filter((found) => /[\p{L}\d]/u.test(found));
  return new Set(particulars.map((found) => found.replace(/^\d.*/, "0"))).size >= FEWEST_PARTICULARS;
}

export function readSupport(
  fields: Record<"title" | "url" | "description" | "steps" | "evidence" | "status", string>,
): Support {
  const { title, url, description, steps, evidence, status } = fields;
  const own = (text: string): string => (title ? text.replaceAll(title, " ") : text);
  const telling = (text: string): string[] => readWords(text).filter((word) => !placeless.has(word));
  const inTitle = new Set(readWords(title));
  const procedure = new Set(steps === description ? [] : telling(own(steps)));
  const onTopic = new Set(telling(`${title}\n${own(description)}`).filter((word) => procedure.has(word)));
  return {
    stance: stanceOf(title, `${description}\n${steps}`, status),
    isParticular: hasParticulars(title, own([url, description, steps, evidence].join("\n"))),
    body: new Set(telling(`${description}\n${steps}`).filter((word) => !inTitle.has(word))),
    hasOwnSteps: onTopic.size > 1 && [...procedure].filter((word) => !inTitle.has(word)).length >= FEWEST_STEP_WORDS,
  };
}
