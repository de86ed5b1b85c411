/** A weakness's CWE numbers, and its cues: groups of words that name it when they stand close together. */
type Weakness = readonly [cwes: readonly number[], cues: string];

/** Weaknesses by family. Reports often name one member of a family for another. Cues pass through the synonyms. */
export const WEAKNESSES: Record<string, Record<string, Weakness>> = {
  access: {
    objectAccess: [[639, 566, 862, 863], "idor, missing ownership"],
    otherUsers: [[], "crossuser"],
    functionAccess: [
      [284, 285, 425, 862, 863],
      "bfla, broken authz, missing authz, improper authz, authz bypass, forced browsing, unauthorized admin, non admin",
    ],
    missingAuthentication: [[306], "unauthenticated"],
    massAssignment: [[915], "mass assignment, overposting, autobinding, bopla"],
    privilege: [[250, 266, 269, 732], "privilege escalation, least privilege, excessive privilege, superuser"],
  },
  query: {
    sql: [[89, 564], "sqli"],
    otherQuery: [[90, 643, 943], "nosql, ldap injection, xpath injection"],
  },
  execution: {
    code: [[77, 78, 94, 95], "rce, command injection, code injection, shell injection"],
    template: [[917], "ssti, expression language injection"],
    deserialization: [[502], "deserialization, deserialisation, object injection, unpickle"],
    pollution: [[1321], "prototype pollution"],
  },
  prompt: { prompt: [[1427], "prompt injection, jailbreak, system prompt, llm tool, llm database, excessive agency"] },
  script: { xss: [[79, 80, 83], "xss"] },
  upload: { upload: [[434], "file upload, unrestricted upload, upload type, upload extension, webshell"] },
  files: {
    traversal: [[22, 23, 35, 36, 73, 98], "traversal, lfi, file read, zip slip"],
    xxe: [[611, 776], "xxe"],
  },
  forgedRequest: { ssrf: [[918], "ssrf"] },
  redirect: { redirect: [[601], "open redirect, unvalidated redirect"] },
  protocol: {
    splitting: [[93, 113, 117, 644], "crlf, response splitting, header injection, log injection, host header"],
    smuggling: [[444], "smuggling, desync"],
    cache: [[524, 525], "cache poisoning, cache deception, cacheable"],
    parameterPollution: [[235], "parameter pollution"],
  },
  csrf: { csrf: [[352], "csrf"] },
  cors: { cors: [[346, 942], "cors, cross origin, cross domain policy"] },
  hardening: {
    headers: [[693], "security header, hardening header, missing header, csp, hsts"],
    framing: [[1021], "clickjacking, frame options"],
    cookieFlags: [
      [614, 1004, 1275],
      "cookie flag, cookie attribute, insecure cookie, samesite, httponly, cookie secure",
    ],
    transport: [[319, 295, 326], "tls, ssl, plaintext transmission, plaintext traffic, plaintext transport"],
    components: [[829, 937, 1104, 1395], "outdated, end life, subresource integrity, supply chain"],
    browserStorage: [[922], "localstorage, local storage, session storage"],
  },
  token: {
    signature: [
      [345, 347],
      "jwt signature, jwt secret, jwt forge, token forge, jwt algorithm, jwt none, alg none, jwt claim, jwt key, " +
        "signature validate, signature bypass, jwt bypass, jwt tamper, signing key",
    ],
  },
  session: {
    expiry: [[613, 672], "expire, revoke, session logout, token logout, replay, otp reuse, token reuse"],
    fixation: [[384], "fixation, session regenerate, session rotate"],
  },
  guessing: {
    attempts: [[307, 770, 799], "ratelimit, bruteforce, captcha, excessive attempts"],
    randomness: [[330, 331, 338, 340], "entropy, guessable token, weak random, insecure random, guessable session"],
    exhaustion: [[400, 770, 1333], "dos, exhaustion, redos, size limit"],
  },
  enumeration: {
    enumeration: [
      [203, 204],
      "user enumeration, username enumeration, account enumeration, email enumeration, discrepancy",
    ],
    timing: [[208], "timing, side channel"],
  },
  password: {
    policy: [[521], "password policy, weak password, password complexity, password strength, password requirement"],
    defaults: [[1391, 1392, 1393], "default credential, default password, weak credential, guessable credential"],
  },
  secrets: {
    hardcoded: [[259, 321, 798], "hardcoded, embedded key, embedded secret"],
    cryptography: [[327, 328, 329], "weak encryption, insecure encryption, weak cipher, padding oracle, static iv"],
  },
  passwordStorage: {
    storage: [
      [256, 257, 312, 522, 759, 916],
      "plaintext password, plaintext credential, password storage, weak hash, unsalted",
    ],
  },
  authentication: {
    bypass: [[287, 288, 290, 807], "authn bypass, login bypass, broken authn, mfa bypass, spoof"],
    recovery: [[620, 640], "password reset, reset token, reset code"],
    lookalike: [
      [178, 1007],
      "homoglyph, homograph, lookalike, confusable, unicode username, case sensitive, normalization",
    ],
  },
  disclosure: {
    data: [[200, 201, 213, 359], "expose"],
    inUrl: [[598], "query string, credential url, token url, password url, jwt url"],
    logs: [[532], "sensitive log, password log"],
  },
  diagnostics: {
    errors: [[209, 211, 550], "verbose, stacktrace, error expose, error handling, raw error, unhandled exception"],
    debug: [[215, 489], "debug, dev server, development server"],
    source: [[527, 530, 538, 540, 548, 552], "sourcemap, source code, directory listing, backup file, git repository"],
  },
  fingerprint: {
    version: [[497], "version expose, server version, banner, powered, technology expose, fingerprinting"],
    documentation: [[1059], "swagger, openapi, documentation, introspection, robots txt"],
  },
  logic: {
    logic: [[840, 841, 837], "business logic, business rule, logic error"],
    quantity: [
      [190, 191, 682, 839, 1284],
      "negative, zero, rounding, precision, integer overflow, excessive amount, amount validate, price manipulation",
    ],
    input: [[20, 602, 843, 1287], "input validate, client controlled, type confusion, type juggling"],
  },
  race: { race: [[362, 367], "race, concurrent, double spend"] },
  memory: {
    memory: [[119, 120, 121, 122, 125, 416, 787], "buffer overflow, heap overflow, out bounds, memory corruption"],
  },
};

/** Families that concern a whole application, so that it hardly matters at which endpoint a report saw them. */
export const APPLICATION_WIDE = new Set([
  "cors",
  "hardening",
  "token",
  "session",
  "password",
  "secrets",
  "passwordStorage",
  "fingerprint",
  "diagnostics",
]);

/** Weaknesses that titles also name as the setting or the effect of another: "Unauthenticated SQL injection leaks…". */
export const INCIDENTAL = new Set([
  "missingAuthentication",
  "otherUsers",
  "privilege",
  "data",
  "bypass",
  "recovery",
  "logic",
  "input",
]);
