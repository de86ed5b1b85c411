/** Grammar, and the words that every report uses whatever its subject. */
export const FILLER = `
  a an the and or but of in on at to for from by with via as is are was were be been being it its this that these those
  which who when where while whether if than then so such also both either each into onto over under through during
  can could may might will would should must do does did has have had there their they them we you your our e g i etc
  s t all only more most very well using use used uses based due because including include includes example
  allow allows allowing enable enables enabling lead leads leading cause causes result results resulting occur occurs
  vulnerability vulnerabilities vulnerable issue flaw weakness weaknesses risk attack attacker attackers malicious exploit
  application app endpoint endpoints api functionality function feature flow workflow web http https www com
  critical high medium low severity potential potentially possible confirmed multiple full complete proper properly
  effective effectively cwe owasp
`;

/** Words that the stemmer would join to one of another meaning, as "timing" to "time" or "authorization" to "author". */
export const UNSTEMMED = `
  authenticated authorization authorized timing documentation normalization weakness weaknesses rounding powered
  invalidate invalidates invalidated invalidating invalidation one registered
`;

/** Each line lists spellings of one idea. The first, a single word, stands for them all. */
export const SYNONYMS = `
  missing, no, not, lack, absent, absence, without, insufficient, inadequate, fails to
  unauthenticated, anonymous, unauth, without authentication, without any authentication, no authentication, no auth
  unauthenticated, missing authentication, without auth, without requiring authentication, not require authentication
  unauthenticated, lack of authentication, pre auth, without logging in, without login
  authn, authentication, auth
  authenticated, logged in
  authz, authorization, authorized, authorisation, access control, permission check
  unauthorized, unauthorised
  idor, bola, insecure direct object reference, direct object reference, broken object level authorization
  idor, object level authorization, object level access control, horizontal privilege escalation, user controlled key
  bfla, broken function level authorization, function level authorization, function level access control
  crossuser, cross user, cross account, cross tenant, other user, another user, any user, arbitrary user, other customer
  crossuser, any account, another account, other account, arbitrary account, someone else
  xss, cross site scripting, script injection, html injection, javascript injection
  csrf, xsrf, cross site request forgery
  ssrf, server side request forgery
  ssti, server side template injection, template injection
  sqli, sql injection
  xxe, xml external entity, xml external entities
  rce, remote code execution, code execution, command execution
  lfi, rfi, local file inclusion, remote file inclusion, file inclusion
  traversal, path traversal, directory traversal
  cors, cross origin resource sharing
  jwt, json web token
  otp, one time password, one time code, one time passcode, verification code
  mfa, 2fa, two factor, multi factor
  dos, denial of service
  llm, ai, chatbot, language model
  ratelimit, rate limit, throttle, throttling, lockout, anti automation
  bruteforce, brute force, brute forceable, credential stuffing, password spraying
  race, race condition, toctou, time of check
  expose, exposure, disclose, disclosure, leak, leakage, reveal, divulge
  plaintext, cleartext, plain text, clear text, unencrypted, unhashed
  hardcoded, hard coded
  login, log in, signin, sign in, logon
  logout, log out, signout, sign out, logoff
  register, registration, signup, sign up
  reset, forgot, forgotten, forget, recovery, recover
  admin, administrator, administrative
  modify, modification, edit, update, write, overwrite, alter
  read, view, retrieve, retrieval, fetch
  create, creation
  delete, deletion, remove, removal
  storage, store, stored, persistent
  forge, forgery
  expire, expiry, expiration, exp, lifetime
  revoke, revocation, invalidation, invalidate, invalidates, invalidated, invalidating
  validate, validation, verify, verification
  database, db
  parameter, param
  config, configuration, misconfiguration, misconfigured
  information, info
  debug, debugger
  stacktrace, stack trace, traceback
  sourcemap, source map
  excessive, unlimited, unbounded, uncapped, upper bound, upper limit, maximum
  guessable, predictable
  timing, response time
  nonexistent, non existent
  expose, returned in response, returned in api response, returned in the response, included in the response
`;

/** Words that say how bad or how broken something is, and so never say where it is. */
export const PLACELESS = `
  missing weak insecure improper broken unsafe unrestricted arbitrary unauthorized bypass expose access sensitive data
  information user security protection mechanism control validate enforce accept policy requirement production public
  server client side account takeover compromise privilege escalation manipulation theft abuse request response
  stored reflected blind dom union boolean remote unvalidated excessive
  id identifier number message page form after before business logic error parameter field input internal handling overly permissive config crossuser unauthenticated authenticated authn authz
`;

/** Parts of an application, though they also help to name a weakness. */
export const FEATURES = "login, logout, reset, admin, otp, llm";

/** An entry may name a whole area where a finding names one part of it. Each line is an area, then its parts. */
export const AREAS = `
  financial, payment, money, funds, balance, transaction, transfer, bank, loan, invoice, billing, refund, wallet, price
  authn, login, logout, register, reset, otp, mfa, sso, oauth
  personal, pii, email, phone, address, birth, ssn
  medical, patient, prescription, diagnosis, health
  credential, password, passphrase
  file, document, attachment, image, avatar
`;

/** Two headings that each hold only one word of such a pair speak of different vulnerabilities. */
export const OPPOSITES = [
  "read modify",
  "read delete",
  "create modify",
  "modify delete",
  "unauthenticated authenticated",
  "stored reflected",
];
