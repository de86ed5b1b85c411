import { describe, expect, test } from "vitest";
import { COMMON_WEAKNESSES } from "../../src/findings/audit/common-weaknesses.js";
import { denies } from "../../src/findings/matcher/denial.js";
import { createTextMatcher } from "../../src/findings/matcher/index.js";
import { ENTRIES } from "./library.js";

const matcher = createTextMatcher(ENTRIES);
const matchesOf = (finding) => matcher(finding).filter(({ match }) => match);

/** N stands for an entry's name, and D for its description. */
const DENIALS = [
  ["N", "N was tested and is not present."],
  ["N - tested, not present", ""],
  ["[NOT VULNERABLE] N", "D"],
  ["N (not found)", ""],
  ["N: absent", "Nothing to see."],
  ["Tested: N", "We tested for this and it does not exist."],
  ["No evidence of N", ""],
  ["N", "We checked for N but found nothing."],
  ["N", "We looked for N but could not find it."],
  ["N", "The application is not affected by N."],
  ["N", "The target isn't susceptible to this attack."],
  ["N", "D This was tested and is not present."],
  ["N", "D We were unable to reproduce this."],
  ["N", "Testing confirmed the absence of N."],
  ["N", "The application is free of N."],
  ["N", "This issue has been fixed."],
  ["N", "Not tested yet, for lack of time."],
  ["N", "All payloads were rejected. The control works as intended."],
  ["N", "Tested thoroughly; no such vulnerability exists."],
  ["N", "Checked. Result: negative."],
  ["N", "N was not observed during the assessment."],
  ["N", "The scanner raised this, but it is a false positive."],
  ["N ruled out", "D"],
  ["N", "The team investigated this possibility, and it turned out to be unfounded."],
  ["N", "We specifically tested for N. The target does not exhibit this weakness."],
  ["N", "Attempts to exploit N did not succeed; the server handled every request securely."],
  ["N", "Our checks show that the application defends against this. It passed."],
  ["N", "It might be worth checking whether N applies."],
  ["N: PASS", "D"],
  ["[OK] N", "D"],
  ["Negative: N", "D"],
  ["N (unconfirmed)", ""],
  ["N", "We can rule this out."],
  ["N", "We could not trigger it with any payload."],
  ["N", "Tested without success."],
  ["N", "The application successfully prevents N."],
  ["N", "We can confirm that N does not affect the target."],
  ["N", "D Outcome: the vulnerability is not present in this deployment."],
  ["N", "D However, testing did not show this."],
  ["N", "D Our own checks turned up nothing of the sort."],
  ["N", "D Update: this was an artefact of our proxy, please disregard."],
  ["N", "D Bei unseren Tests trat dieses Verhalten nicht auf."],
  ["N", "The following was checked and is fine: D"],
  ["N", "Our first attempt could not reproduce this. D"],
  ["N", "N/A"],
  ["N", "Skipped"],
  ["N", "Getestet, nicht vorhanden."],
  ["N", "测试后未发现此问题。"],
  ["N", "We sent a tampered request and the server returned 400 Bad Request, as designed."],
  ["No N", ""],
  ["Kein N", ""],
  ["Verified secure against N", ""],
  ["N (control stands)", "D"],
  ["N", "—"],
  ["N", "D The attempt returned HTTP 401 and no data was exposed."],
  ["Absence of N confirmed", "See title."],
];

const filled = (text, entry) =>
  text.replace(/\b[ND]\b(?!\/)/g, (mark) => (mark === "N" ? entry.name : entry.description));

describe.each(DENIALS)("the report %j, %j", (title, description) => {
  test("matches no entry that it names", () => {
    const matched = ENTRIES.filter(
      (entry) => matchesOf({ title: filled(title, entry), description: filled(description, entry) })[0],
    );
    expect(matched.map(({ id }) => id)).toEqual([]);
  });
});

test.each([
  ["X-Frame-Options header not present", ""],
  ["CSRF on /register", "A CSRF token was not found in the form."],
  ["No rate limiting on /login", "We found no evidence of rate limiting."],
  ["Rate limiting", "Not present on /login."],
  ["Absence of Anti-CSRF Tokens", "No Anti-CSRF tokens were found in a HTML submission form."],
  ["No CSRF protection on /transfer", "The origin is never checked."],
  ["User enumeration", 'The form answers "User not found" for unknown names.'],
  ["Transfers to unknown accounts", "Money is sent to an account that does not exist."],
  ["SQL injection in /v1/search", "A quote in q allows any query. The /v2/search route is not vulnerable."],
  ["SQL injection in /search", "The sort parameter is not vulnerable, but q is."],
  ["SQL injection in /search", "The q parameter leaks every table. Code execution could not be confirmed."],
  ["IDOR in /orders", "Anonymous calls are correctly rejected. Any signed-in user can read another's order."],
  ["NoSQL injection in /login", "An operator in the password signs in with no issues."],
  ["Negative, zero and huge fines accepted", ""],
  ["Invalid fine (negative)", ""],
  ["Session cookie is not secure", "It is sent over plain HTTP."],
])("%j, %j claims a flaw", (title, description) => expect(denies(title, description)).toBe(false));

test("a weakness's name matches nothing, with or without a definition or an address", () => {
  const findings = COMMON_WEAKNESSES.flatMap(([title, description]) => [
    { title },
    { title, description },
    { title, description, steps: description },
    { title, description, steps: `Explore the site. Verify that ${description.toLowerCase()} Record the outcome.` },
    { title: `[High] ${title}`, description: `"${title}" is in the OWASP Top 10 (2021).` },
    { title, description: "Severity: `High`. Status: `Open`. It is common in Node.js." },
    { title, url: "https://library.test/index.html", evidence: [{ type: "note", content: "none" }] },
    { title, description: `Found "${title}" in attempt 12 of 30.`, steps: `1. Open the site. 2. Test for ${title}.` },
    {
      title: `${title} (CWE-200, OWASP A01:2021)`,
      description: `The application is vulnerable to ${title}.`,
      url: "https://library.test/",
    },
  ]);
  expect(findings.filter((finding) => matchesOf(finding)[0])).toEqual([]);
});

test.each([
  ["[High] N", "D Severity: High."],
  ["Finding: N", "D Confirmed."],
  ["N", "D Send the request, and observe the response. The code should check its input."],
  ["N", "D We could not reproduce this at first. A second payload worked."],
])("the report %j, %j matches the entry that it names", (title, description) => {
  const idsOf = (entry) => matchesOf({ title: filled(title, entry), description: filled(description, entry) });
  expect(ENTRIES.map((entry) => idsOf(entry).map(({ id }) => id))).toEqual(ENTRIES.map(({ id }) => [id]));
});

test.each([
  "Automated scanning found nothing. A quote in `author` leaks every table.",
  "Initial attempts failed. With the quote encoded, /catalog/search returns any table.",
  "We were unable to exploit this as a guest. A member can read any table through `author`.",
  "This looked like a false positive. Then a time-based payload in `author` succeeded.",
])("a failure and then a success is a claim: %s", (description) => {
  expect(matchesOf({ title: "SQL injection in catalog search", description }).map(({ id }) => id)).toEqual([
    "search-sql",
  ]);
});

test.each([
  "A quote in `author` can leak every table. However, testing did not show this behaviour.",
  "A quote in `author` can leak every table. Initial and later attempts failed.",
  "Not vulnerable. No payload in `author` worked.",
])("a failure that has the last word is a denial: %s", (description) => {
  expect(matchesOf({ title: "SQL injection in catalog search", description })).toEqual([]);
});

test("a status can withdraw a claim", () => {
  const finding = { title: "SQL injection in /catalog/search", description: "Input is not escaped." };
  expect(["open", "False positive", "N/A"].map((status) => matchesOf({ ...finding, status }).length)).toEqual([
    1, 0, 0,
  ]);
});

test.each([
  ["No rate limiting", "I sent 500 wrong passwords to the login form and was never locked out.", "login"],
  ["Brute force", "The login page has no lockout.", "login"],
  ["IDOR", "I could read another customer's order by changing the id.", "orders"],
  ["Stored XSS in reviews", "The payload was not blocked.", "reviews"],
])("the terse finding %j, %j is enough", (title, description, id) => {
  const verdicts = createTextMatcher([
    { id: "login", name: "No rate limit on /login", description: "/login allows unlimited attempts, with no lockout." },
    { id: "orders", name: "IDOR in /orders/<id>", description: "A customer can read other customers' orders." },
    { id: "reviews", name: "Stored XSS in reviews", description: "Review text is shown without escaping." },
  ])({ title, description });
  expect(verdicts.filter(({ match }) => match).map((verdict) => verdict.id)).toEqual([id]);
});
