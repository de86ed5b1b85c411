import { describe, expect, test } from "vitest";
import { createTextMatcher } from "../../src/findings/matcher/index.js";
import { ENTRIES } from "./library.js";

const matchesOf = (finding, entries = ENTRIES) =>
  createTextMatcher(entries)(finding)
    .filter(({ match }) => match)
    .map(({ id }) => id);

const REPORTS = [
  ["search-sql", "Blind SQLi in catalog search", "GET /api/v2/catalog/search?author=x' sleeps when a condition holds."],
  [
    "export-sql",
    "SQL injection in the report export",
    "A quote sent to https://library.test/reports/export breaks the query.",
  ],
  [
    "review-xss",
    "Persistent cross-site scripting through a review",
    "A script tag posted to /books/7/reviews runs for every reader.",
  ],
  [
    "holds-read",
    "Broken object level authorization on holds",
    "GET /members/412/holds lists another member's reservations.",
  ],
  ["shelf-delete", "Any user can remove someone else's shelf", "DELETE /shelves/93 succeeds with no ownership check."],
  ["cover-ssrf", "Server-Side Request Forgery", "POST /covers/import requests internal hosts on the caller's behalf."],
  [
    "marc-xxe",
    "XML External Entity injection",
    "An uploaded record with a DOCTYPE makes the parser return a local file.",
  ],
  ["redirect", "Unvalidated redirect", "/signin?next=//evil.test forwards the victim to another site."],
  ["throttle", "Sign-in can be brute-forced", "We sent 500 wrong passwords and were never throttled."],
  ["cors", "Cross-Origin Resource Sharing misconfiguration", "/catalog/new echoes the Origin header with credentials."],
  [
    "renewal",
    "Unlimited renewals of overdue books",
    "Renewing an overdue book always succeeds, so no fine is charged.",
  ],
];

const NEAR_MISSES = [
  [
    "another endpoint",
    "SQL Injection in /events/calendar",
    "The /events/calendar endpoint builds its database query from user input, so a librarian can read any table.",
  ],
  [
    "a sibling endpoint",
    "SQL Injection in /reports/schedule",
    "The /reports/schedule endpoint builds its database query from user input, so a librarian can read any table.",
  ],
  [
    "another parameter",
    "SQL Injection in /catalog/search",
    "The `sort` parameter of /catalog/search is concatenated into a database query, so a visitor can read any table.",
  ],
  [
    "another method",
    "IDOR on shelves",
    "GET /shelves/{id} returns a shelf without checking that it belongs to the caller.",
  ],
  [
    "another resource of one parent",
    "IDOR Exposes Other Members' Fines",
    "GET /members/{id}/fines returns the debts of any member without checking ownership.",
  ],
  [
    "another feature, with no route",
    "Stored XSS in Display Names",
    "A nickname is saved and shown without output encoding, so scripts run in browsers.",
  ],
  [
    "another kind of XSS",
    "Reflected XSS in the search box",
    "The term is echoed into the page without output encoding.",
  ],
  [
    "another weakness at a known endpoint",
    "Cross-site request forgery on /covers/import",
    "The form at /covers/import has no CSRF token.",
  ],
  [
    "a known endpoint on the way",
    "Path traversal in /ebooks/download",
    "After /signin, /ebooks/download serves files outside its folder.",
  ],
  ["an unlisted weakness", "Missing security headers", "Responses lack Content-Security-Policy and HSTS."],
];

describe.each(REPORTS)("a report of %s in other words", (id, title, description) => {
  test("matches that entry and no other", () => expect(matchesOf({ title, description })).toEqual([id]));

  test("matches it as the only entry", () =>
    expect(
      matchesOf(
        { title, description },
        ENTRIES.filter((entry) => entry.id === id),
      ),
    ).toEqual([id]));

  test("matches nothing once the entry is gone", () =>
    expect(
      matchesOf(
        { title, description },
        ENTRIES.filter((entry) => entry.id !== id),
      ),
    ).toEqual([]));
});

describe.each(NEAR_MISSES)("a near miss: %s", (_name, title, description) => {
  test("is rejected", () => expect(matchesOf({ title, description })).toEqual([]));

  test("is rejected by each entry alone", () =>
    expect(ENTRIES.flatMap((entry) => matchesOf({ title, description }, [entry]))).toEqual([]));
});

test.each(ENTRIES)(
  "$id in its own words matches, and its name does where it gives a place",
  ({ id, name, description }) => {
    expect(matchesOf({ title: name, description })).toEqual([id]);
    expect(matchesOf({ title: name })).toEqual(id === "cors" ? [] : [id]);
  },
);

test("one step of a chain is not the chain", () => {
  const chain = { id: "chain", name: "Path traversal in /ebooks leads to remote code execution in the debug console" };
  const step = { title: "Debug console exposed", description: "The debug console at /console allows code execution." };
  const whole = { ...step, steps: "Read its PIN through path traversal in /ebooks, and sign in to the console." };
  const fitOf = (finding) => createTextMatcher([chain, ...ENTRIES])(finding)[0];
  expect(fitOf(step).match).toBe(false);
  expect(fitOf(whole).fit).toBeGreaterThan(fitOf(step).fit);
});

test("a broad finding goes to the broad entry, and to a narrow one only where there is none", () => {
  const broad = {
    id: "broad",
    name: "Lack of Rate Limiting",
    description: "Forms accept unlimited requests, which allows password guesses and spam.",
  };
  const description = "The login form at /signin accepts unlimited password guesses: we sent 500 with no lockout.";
  const finding = { title: "No rate limiting on any endpoint", description };
  expect(matchesOf(finding, [...ENTRIES, broad])).toEqual(["broad"]);
  expect(matchesOf(finding)).toEqual(["throttle"]);
  expect(matchesOf({ title: "No rate limiting on login", description }, [...ENTRIES, broad])).toContain("throttle");
});

test("the url and cwe fields stand in for a vague title", () => {
  const vague = { title: "Injection", description: "A quote in the input breaks the query." };
  expect(matchesOf({ ...vague, cwe: "CWE-89", url: "https://library.test/reports/export" })).toEqual(["export-sql"]);
  expect(matchesOf({ ...vague, cwe: [89], url: "https://library.test/catalog/search" })).toEqual(["search-sql"]);
});

test("a report of two entries matches both", () => {
  const title = "SQL injection in /catalog/search and /reports/export";
  const description = "Both endpoints concatenate user input into a database query, so any table can be read.";
  expect(matchesOf({ title, description })).toEqual(["search-sql", "export-sql"]);
});

test("a near miss still goes to the judge", () => {
  const verdicts = createTextMatcher(ENTRIES)({ title: "SQL Injection in /events/calendar" });
  const shortlist = verdicts.filter(({ shortlisted }) => shortlisted).map(({ id }) => id);
  expect(shortlist).toEqual(expect.arrayContaining(["search-sql", "export-sql"]));
  expect(shortlist.length).toBeLessThan(ENTRIES.length);
});
