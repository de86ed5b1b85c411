import { expect, test } from "vitest";
import { findCalls, findParameters, findRoutes } from "../../src/findings/matcher/places.js";
import { WEAKNESSES } from "../../src/findings/matcher/weakness-table.js";
import { findWeaknesses } from "../../src/findings/matcher/weaknesses.js";
import { readWords } from "../../src/findings/matcher/words.js";

test.each([
  ["Cross-Site Scripting", "XSS"],
  ["sign-up leaks", "Registration disclosure"],
  ["without authentication", "unauthenticated"],
  ["memberId", "member_id"],
])("%s reads as %s", (one, other) => expect(readWords(one)).toEqual(readWords(other)));

test.each([
  ["timing", "time"],
  ["authorization", "author"],
  ["invalidation", "invalid"],
  ["authenticated", "authentication"],
  ["documentation", "document"],
  ["registered", "register"],
])("%s stays apart from %s", (one, other) => expect(readWords(one)).not.toEqual(readWords(other)));

test("no cue loses a word as filler, which would make it far too broad", () => {
  const cues = Object.values(WEAKNESSES).flatMap((family) =>
    Object.values(family).flatMap(([, all]) => all.split(", ")),
  );
  expect(cues.filter((cue) => readWords(cue).length !== cue.split(" ").length)).toEqual([]);
});

test.each([
  ["Passwords are kept in clear text", ["storage"]],
  ["Weak password accepted", ["policy"]],
  ["A password hint", []],
  ["TOCTOU in checkout", ["race"]],
])("%s names %j", (title, names) => expect([...findWeaknesses(readWords(title)).names]).toEqual(names));

test.each([
  ["GET https://shop.test:8443/api/v2/orders/17/items?page=2", [["order", "item"]]],
  ["`/orders/{order_id}/items` and /orders/:id/items.", [["order", "item"]]],
  ["/orders/<int:id>", [["order"]]],
  ["read/write, text/html and </script>", []],
])("%s has the routes %j", (text, routes) => expect(findRoutes(text)).toEqual(routes));

test.each([
  ["the `sort` parameter", [["sort"]]],
  ["parameter 'shelf_id'", [["shelf", "id"]]],
  ["/list?sort=1&page=2", [["sort"], ["page"]]],
  ["in the query parameter", []],
])("%s names the parameters %j", (text, names) => expect(findParameters(text)).toEqual(names));

test("a method belongs to the route after it", () => {
  expect(findCalls("POST /login, then PATCH `/orders/3`; GET it")).toEqual([
    { method: "POST", route: ["login"] },
    { method: "PUT", route: ["order"] },
  ]);
});
