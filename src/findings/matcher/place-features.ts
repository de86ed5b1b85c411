import { closestRoutes, couldBeOneRoute } from "./places.js";
import { overlap, type Rarity } from "./rarity.js";
import type { Reading } from "./reading.js";
import { OPPOSITES } from "./vocabulary.js";
import { APPLICATION_WIDE } from "./weakness-table.js";
import { readWords, withAreas } from "./words.js";

const opposites = OPPOSITES.map((pair) => readWords(pair) as [string, string]);

function takeOppositeSides(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  const side = (words: ReadonlySet<string>, [one, other]: [string, string]): number =>
    Number(words.has(one)) - Number(words.has(other));
  return opposites.some((pair) => side(a, pair) * side(b, pair) < 0);
}

const mentionsAny = (words: ReadonlySet<string>, names: readonly (readonly string[])[]): boolean =>
  names.some((name) => name.every((word) => words.has(word)));

/** An entry such as "Unchecked exchange rate in /pay" is known by its words, which no class of weakness has. */
function namesOwnFlaw(finding: Reading, entry: Reading): boolean {
  const inRoutes = new Set(entry.whole.routes.flat());
  const own = [...entry.subject].filter((word) => !inRoutes.has(word));
  return entry.heading.routes.length > 0 && own.length > 1 && own.every((word) => finding.heading.words.has(word));
}

/** Both give routes, none could be the same, and neither's heading names the other's in words. */
function routesApart(finding: Reading, entry: Reading): boolean {
  const [ours, theirs] = [finding.whole.routes, entry.whole.routes];
  return (
    !entry.routesAreExamples &&
    ours.length > 0 &&
    theirs.length > 0 &&
    !ours.some((our) => theirs.some((their) => couldBeOneRoute(our, their))) &&
    !mentionsAny(finding.heading.words, theirs) &&
    !mentionsAny(entry.heading.words, finding.lead.routes) &&
    !namesOwnFlaw(finding, entry)
  );
}

/** Both name parameters, and neither mentions one of the other's. */
function parametersApart(finding: Reading, entry: Reading): boolean {
  return (
    finding.parameters.length > 0 &&
    entry.parameters.length > 0 &&
    !mentionsAny(finding.whole.words, entry.parameters) &&
    !mentionsAny(entry.whole.words, finding.parameters)
  );
}

/** Both call one route, but never with the same method. */
function methodsApart(finding: Reading, entry: Reading): boolean {
  const agreements = entry.calls.flatMap((their) =>
    finding.calls.filter((our) => couldBeOneRoute(our.route, their.route)).map((our) => our.method === their.method),
  );
  return agreements.length > 0 && !agreements.includes(true);
}

/** Both headings name a place, in words or as a route, and neither place is the other's. */
function subjectsApart(finding: Reading, entry: Reading, words: Rarity): boolean {
  return (
    finding.subject.size > 0 &&
    entry.subject.size > 0 &&
    !overlap(entry.subject, finding.heading.implied) &&
    !overlap(entry.subject, withAreas(finding.lead.routes.flat())) &&
    // Where no route settles it, the description may supply a place that the title leaves out.
    (finding.lead.routes.length > 0 || words.share(entry.subject, finding.lead.implied) < 0.75) &&
    words.share(finding.subject, entry.whole.words) < 0.5
  );
}

/** Whether the two put the weakness in one place: what tells a match from a near miss. */
export function placeFeatures(finding: Reading, entry: Reading, words: Rarity): Record<string, number> {
  const against = overlap(entry.chief, APPLICATION_WIDE) ? 0 : -1;
  const routes = entry.whole.routes;
  // Steps pass through other routes, such as the login, on their way to the one that the finding is about.
  const claimed = finding.lead.routes.length > 0 ? finding.lead.routes : finding.whole.routes;
  const route = closestRoutes(routes, [...finding.whole.routes, ...finding.sourceFiles]);
  const claimedRoute = closestRoutes(routes, [...claimed, ...finding.sourceFiles]);
  const bothRouted = Number(routes.length > 0 && claimed.length > 0);
  const lacking = (subject: ReadonlySet<string>, holder: ReadonlySet<string>): number =>
    subject.size && 1 - words.share(subject, holder);
  return {
    route,
    claimedRoute,
    anyRoute: Number(routes.length === 0 && overlap(entry.chief, finding.whole.families)),
    otherRoute: against * bothRouted * (1 - route),
    otherClaimedRoute: against * bothRouted * (1 - claimedRoute),
    routesApart: against * Number(routesApart(finding, entry)),
    parametersApart: against * Number(parametersApart(finding, entry)),
    methodsApart: against * Number(methodsApart(finding, entry)),
    oppositeSides: -Number(takeOppositeSides(finding.heading.words, entry.heading.words)),
    subjectNotInTitle: against * lacking(entry.subject, finding.heading.implied),
    subjectNotInLead: against * lacking(entry.subject, finding.lead.implied),
    subjectsApart: against * Number(subjectsApart(finding, entry, words)),
  };
}
