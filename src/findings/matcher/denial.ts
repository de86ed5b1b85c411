import { findWeaknesses } from "./weaknesses.js";
import { readWords } from "./words.js";

const anyOf = (patterns: string): string => `(?:${patterns.trim().split(/\s*,\s*/).join("|")})`;
const phrase = (patterns: string): RegExp => new RegExp(String.raw`\b${anyOf(patterns)}\b`, "i");

const NOT = String.raw`(?:not|never|no longer|\w+n['’]t|cannot|unable to|failed to)(?: ${anyOf("be, been, to, appears?, seems?, found, able, yet, actually")})*`;
const FLAW = anyOf("vulnerabilit(?:y|ies), issues?, flaws?, weakness(?:es)?, bugs?, findings?, problems?");
const SEEN = anyOf("present, found, find, observed?, detected, detect, identified, seen, occurs?, possible");
const IS = "(?:is|are|was|were|been|appears?|seems?|remains?)(?: to be)?(?: now| already| all)?";

/** These can only be said of a flaw that is not there, or that nobody has looked for. */
const PLAIN_DENIAL = phrase(`
  ${NOT} ${anyOf(`vulnerable, exploitable, exploited, susceptible, affected, reproduc\\w+, replicated?, confirm(?:ed)?, exploit, demonstrated?, applicable, tested, an? (?:real |security )?${FLAW}`)},
  (?<!with )no (?:such |known |security |exploitable |related )*${FLAW}, nothing (?:was )?(?:found|to report|exploitable),
  false[ -]positive, ruled out, disproved, refuted, unaffected, untested, non-?(?:issue|exploitable), does not apply,
  ${IS} (?:secure|safe|immune|fixed|patched|remediated|mitigated|resolved)(?= *(?:$|[.;)\\]]|against|from|to|in|by|and)),
  negative (?:result|finding), (?:tests?|tested|results?|checks?):? (?:was |were |came back )?(?:negative|clean|passed)(?! \\w),
  (?:to|should) be (?:tested|checked|investigated), (?:attempts?|attacks?|exploit\\w*) (?:all )?(?:failed|(?:was|were) unsuccessful)
`);
/** These deny a flaw, but report one when they are said of a safeguard: "the token is not present". */
const ABSENCE = phrase(`(?<!404 )${NOT} ${SEEN}, does not exist(?=\\W*$| here| on| at), absent`);
const NONE_OF = /(?:^\W*|\b(?:found|is|was|are|were|saw|showed|revealed|shows|has) |[:;,(] ?| - )no (?:(?:evidence|signs?|indications?|traces?) (?:of|that|for) )?([^.;,:(–—]*)/i;
const SAFEGUARD = phrase(`
  rate.?limit\\w*, limits?, throttl\\w+, lockouts?, captcha, tokens?, headers?, flags?, attributes?, protections?,
  defen[cs]es?, checks?, controls?, validation, verification, saniti[sz]ation, encoding, escaping, encryption, hashing,
  authentication, authori[sz]ation, auth, polic(?:y|ies), requirements?, expir\\w+, exp, invalidation, revocation,
  restrictions?, mitigations?, prevention, csp, hsts, samesite, httponly, tls, ssl, mfa, bounds?, rotation, enforcement
`);
const FAULTY = phrase(`${FLAW}, no, not, missing, lack, weak, broken, insecure, insufficient, improper, permissive, bypass, expos\\w+, leak\\w*, disclos\\w+, request forgery`);
/** A safeguard at work, which real findings also mention beside the one that fails. */
const SAFEGUARD_HOLDS = phrase(`
  (?:properly|correctly|safely) \\w+(?:ed|s), ${IS} (?:blocked|rejected|refused|escaped|enforced|prevented|parameteri[sz]ed|in place|protected),
  (?:behaves?|works?|behaved|worked) (?:correctly|as (?:intended|designed))
`);
const ASSERTION = phrase(`
  vulnerable, allow\\w*, enabl\\w+, lets, can, expos(?:es|ed|ing), leak(?:s|ed|ing), disclos(?:es|ed), reveals?, accept(?:s|ed),
  succe(?:eds?|eded|ssful\\w*), without, lacks?, fails?, missing, differ\\w*, any, arbitrary, but, however, only, not, no, never
`);
const CONTRAST = phrase("but, however, although, though, while, whereas, except, unless, if, when, whether, until, yet");
const POINTER = new RegExp(String.raw`\b(?:it|this|they|one|any|${FLAW})(?: ${anyOf("is, are, was, were, could, can, does, do, did, has, have")})? *$`, "i");
const CLAUSE_BREAK = /[:;,()[\]–—]| - /;
const ABOUT_TESTING = new Set(
  readWords(`
    test check verify assess review retest scan probe try attempt manual thorough careful result status conclusion verdict
    outcome note final overall target system site service server here against after found it not present
  `),
);

const sentencesOf = (text: string): string[] =>
  text
    // Quoted text is what the application said, such as "User not found".
    .replace(/`[^`\n]*`|"[^"\n]*"|(?<!\w)'[^'\n]*'(?!\w)/g, " quoted ")
    .split(/(?<=[.!?])\s+|\n+/)
    .filter((sentence) => /\p{L}/u.test(sentence));

const isSafeguard = (text: string): boolean => SAFEGUARD.test(text) && !FAULTY.test(text);
const namesWeakness = (text: string): boolean => findWeaknesses(readWords(text)).names.size > 0;

/** The words of denial in a sentence, if it has any. `title` is what it speaks of when it names nothing else. */
function denialIn(sentence: string, title: string): string | undefined {
  const plain = PLAIN_DENIAL.exec(sentence)?.[0];
  if (plain) return plain;
  const isFlaw = (text: string): boolean =>
    !isSafeguard(text) && (POINTER.test(text) || namesWeakness(text) || (sentence !== title && restates(text, title)));
  const [none, object = ""] = NONE_OF.exec(sentence) ?? [];
  if (none && isFlaw(object.split(/ (?:in|on|at|for|to|and|or|was|were|is|-) /i)[0] ?? "")) return none;
  const absence = ABSENCE.exec(sentence);
  if (!absence) return undefined;
  const [before, after] = [sentence.slice(0, absence.index), sentence.slice(absence.index + absence[0].length)];
  const subject = before.split(CLAUSE_BREAK).findLast((clause) => strangeWords(clause, "").length > 0);
  // "We did not find X" names it afterwards, and "Tested: not present" leaves it to the title.
  const named = subject ?? (/^ (?!in\b|on\b|at\b)\w/i.test(after) && strangeWords(after, "").length > 0 ? after : undefined);
  if (named === undefined) return isSafeguard(title) ? undefined : absence[0];
  const endsTitle = sentence === title && !/\w/.test(after) && !isSafeguard(named);
  return endsTitle || isFlaw(named) || (restates(before, title) && sentence !== title && !isSafeguard(named)) ? absence[0] : undefined;
}

function restates(text: string, title: string): boolean {
  const [words, wanted] = [new Set(readWords(text)), readWords(title)];
  return wanted.length > 0 && wanted.filter((word) => words.has(word)).length >= 0.6 * wanted.length;
}

function strangeWords(text: string, title: string): string[] {
  const known = new Set(readWords(title));
  return readWords(text).filter((word) => !known.has(word) && !ABOUT_TESTING.has(word));
}

/**
 * Whether a report says that the flaw in its title is not there, or was not looked for. A real finding may deny
 * something else, such as a second endpoint, so a denial counts where it leads the report, speaks of nothing but the
 * title, or stands beside no assertion.
 */
export function deniesFlaw(title: string, body: string): boolean {
  const isFinal = (sentence: string, denial: string): boolean =>
    !CONTRAST.test(sentence.replace(denial, " ").replace(/\bbut +(?:it |this |we )?(?:is |was |could |did )? *(?=\W*$)/i, ""));
  const titleDenial = denialIn(title, title);
  if (titleDenial && isFinal(title, titleDenial)) return true;
  const sentences = sentencesOf(body).map((sentence) => {
    const denial = denialIn(sentence, title);
    // The title's own words, such as "allows", assert nothing when the report only repeats them.
    const own = sentence.replace(title, " ");
    return { sentence: own, denial: denial && isFinal(own, denial) ? denial : undefined };
  });
  const asserts = sentences.some(({ sentence, denial }) => !denial && ASSERTION.test(sentence));
  return sentences.some(({ sentence, denial }, at) =>
    denial
      ? at === 0 || !asserts || strangeWords(sentence.replace(denial, " "), title).length === 0
      : !asserts && SAFEGUARD_HOLDS.test(sentence),
  );
}
