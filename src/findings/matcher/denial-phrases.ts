import { anyOf, NEGATION, phrase } from "./phrase.js";

const NOT = `${NEGATION}(?: ${anyOf("be, been, to, appears?, seems?, found, able, yet, actually")})*`;
const FLAW = anyOf("vulnerabilit(?:y|ies), issues?, flaws?, weakness(?:es)?, bugs?, findings?, problems?");
const IS = "(?:is|are|was|were|been|appears?|seems?|remains?)(?: to be)?(?: now| already| all)?";

/** These can only be said of a flaw that is not there, or that nobody has looked for. */
export const PLAIN_DENIAL = phrase(`
  ${NOT} (?:vulnerable|exploitable|exploited|exploit|injectable|susceptible|affected|impacted|applicable),
  ${NOT} (?:reproduc\\w+|replicated?|confirm(?:ed)?|demonstrated?|tested|an? (?:real |security )?${FLAW}),
  (?<!with )no (?:such |known |security |exploitable |related )*${FLAW},
  nothing (?:was )?(?:found|to report|exploitable), found (?:nothing|none),
  ${NOT} (?:show|exhibit|have|suffer from|trigger) (?:this|such|it(?= *(?:$|\\.|with))), ${NOT} affect (?:the|this) (?:target|app\\w*|site|system),
  false[ -](?:positive|alarm), ruled? (?:it |this )?out, disproved, refuted, unaffected, untested, unconfirmed, non-?(?:issue|exploitable),
  ${IS} (?:secure|safe|immune|fixed|patched|remediated|mitigated|resolved)(?= *(?:$|[.;)\\]]|against|from|to|in|by|and)),
  negative (?:result|finding), (?:tests?|tested|results?|checks?):? (?:was |were |came back )?(?:negative|clean|passed)(?! \\w),
  (?:to|should) be (?:tested|investigated), (?:attempts?|attacks?|exploit\\w*) (?:all )?(?:failed|(?:was|were) unsuccessful)
`);

/** These deny a flaw, but report one when they are said of a safeguard: "the token is not present". */
export const ABSENCE = phrase(`
  (?<!404 )${NOT} (?:present|found|find|observed?|detect(?:ed)?|identif(?:y|ied)|seen?|occurs?|possible),
  does not (?:exist|apply)(?=\\W*$| here| on| at| to), absent
`);

/** The same, before the thing that is lacking. */
export const NONE_OF = new RegExp(
  `${anyOf(String.raw`
    (?:^\W*|\b(?:found|is|was|are|were|saw|showed|revealed|shows|has) |[:;(\x2c] ?| - )no(?<proof> (?:evidence|signs?|indications?|traces?) (?:of|that|for))?,
    \babsence of, \bfree (?:of|from), \b(?:protected|safe|secure|hardened) (?:against|from)
  `)} (?<object>[^.;,:(–—]*)`,
  "i",
);

/** In a sentence with nothing else to say, any of these denies. */
export const BARE_NEGATION = phrase(`${NEGATION}(?! (?:checked|verified)), no, none, nothing, negative, clean`);

export const SAFEGUARD = phrase(`
  rate.?limit\\w*, limits?, throttl\\w+, lockouts?, captcha, tokens?, headers?, flags?, attributes?, protections?,
  defen[cs]es?, checks?, controls?, validation, verification, saniti[sz]ation, encoding, escaping, encryption, hashing,
  authentication, authori[sz]ation, auth, polic(?:y|ies), requirements?, expir\\w+, exp, invalidation, revocation,
  restrictions?, mitigations?, prevention, csp, hsts, samesite, httponly, tls, ssl, mfa, bounds?, rotation, enforcement
`);

/** These turn the name of a safeguard into that of a flaw. */
export const FAULTY = phrase(`
  ${FLAW}, no, not, missing, lack, weak, broken, insecure, insufficient, improper, permissive, invalid, without, bypass,
  expos\\w+, leak\\w*, disclos\\w+, request forgery
`);

/** A safeguard at work, which real findings also mention beside the one that fails. */
export const SAFEGUARD_HOLDS = phrase(`
  (?:properly|correctly|safely) \\w+(?:ed|s), (?:behaves?|works?|behaved|worked) correctly, as (?:intended|designed|it should),
  ${IS} (?:blocked|rejected|refused|escaped|enforced|prevented|parameteri[sz]ed|in place|protected)
`);

/** In a statement that asserts nothing, any of these is enough to doubt that it tells of a flaw. */
export const DOUBT = phrase(`
  ${NEGATION}, no, none, nothing, neither, absen(?:t|ce), without, zero, came up empty, in vain, fail(?:ed|s), unsuccessful, might, whether, unknown, inconclusive, pending, todo,
  pass(?:ed|es)?, ok, fine, clean, secure(?:d|ly)?, safe(?:ly)?, defen\\w+, resist\\w*, withst\\w+, immune, held,
  (?:block|prevent|protect|mitigat|reject|refus|enforc|fix|patch)(?:e?s|ed)
`);

const MARK = anyOf("pass(?:ed)?, ok(?:ay)?, clean, safe, secure, n/a");
/** A checklist's mark, before or after the name in a title. */
export const ALL_CLEAR = new RegExp(String.raw`^\W*(?:${MARK}|negative) ?[:\]–—]|(?:[:([–—]| -) ?${MARK}\W*$`, "i");

/** A status that a report's author gives to what is no finding. */
export const DISMISSED =
  /^(n\/a|not?[ _-]?(vulnerable|affected|present|found|reproduc\w+|exploitable|applicable|tested|issue)|false[ _-]?positive|dismissed|refuted|ruled[ _-]out|fixed|pass(ed)?|safe|secure|untested)$/i;

/** A failure that is said of one attempt, one role or another place leaves room for a success. */
export const ONE_ATTEMPT = phrase(`
  first, initial(?:ly)?, early, earlier, original(?:ly)?, automat(?:ed|ic), naive, obvious, simple, basic, other,
  as an? (?:guest|visitor|anonymous), anonymously, (?:vendor|developers?|changelog) (?:says?|said|claims?|claimed)
`);
export const EVERY_ATTEMPT = phrase("manual\\w*, all, every, any other, later, repeated, either, neither, nor");

export const CONTRAST = phrase("but, however, although, though, while, whereas, except, unless, if, when, until");

/** A subject that stands for the flaw in the title. */
export const POINTER = new RegExp(
  String.raw`\b(?:it|this|they|one|any|${FLAW})(?: (?:is|are|was|were|could|can|does|do|did|has|have))? *$`,
  "i",
);

/** Words that tell of testing, and nothing of what was tested. */
export const ABOUT_TESTING = `
  test check verify assess review retest scan scanner probe try attempt look examine investigate manual thorough careful
  result status conclusion verdict outcome note final overall target system site service server here against after
  deployment environment build release version instance
  initial later repeated however though unfortunately practice attack exploit show shown reveal behaviour behavior turn up anything
  find found see seen present exist apply work happen case true real actually not nothing none doesn didn isn wasn
`;
