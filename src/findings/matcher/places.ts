import { readWords } from "./words.js";

/** A route's fixed words: `/api/v2/Orders/{id}/items` and `/orders/17/items` both give order, item. */
export type Route = readonly string[];

const ORIGIN = /\b[a-z]{2,10}:\/\/[^\s/]*/gi;
const PATH = /(?<![\w/<>.*-])\/[\w{<:$][\w/{}<>:$.-]{0,200}/g;
const VARIABLE_SEGMENT = /^[{<:$]|\d{3}|^[\da-f-]{8,}$/i;
const MOST_ROUTES = 30;

export function findRoutes(text: string): Route[] {
  const routes = new Map<string, Route>();
  for (const [path] of text.replace(ORIGIN, " ").matchAll(PATH)) {
    const fixed = path.split("/").filter((segment) => !VARIABLE_SEGMENT.test(segment));
    const route = [...new Set(readWords(fixed.join(" ")))];
    if (route.length > 0) routes.set(route.join("/"), route);
    if (routes.size === MOST_ROUTES) break;
  }
  return [...routes.values()];
}

const SOURCE_FILE = /\b([\w-]{1,60})\.(?:[jt]sx?|py|php|rb|go|java|kt|cs|jsp|aspx?)\b/g;
const CODE_ROLES = new Set(readWords("controller handler route router view service resource index main"));

/** A source file is often named for the route that it serves, as `OrdersController.java` is for `/orders`. */
export function findSourceFiles(text: string): Route[] {
  return [...text.matchAll(SOURCE_FILE)]
    .map(([, name = ""]) => readWords(name).filter((word) => !CODE_ROLES.has(word)))
    .filter(({ length }) => length > 0);
}

/** From 0 to 1: the likeness of the closest two routes. */
export function closestRoutes(ours: readonly Route[], theirs: readonly Route[]): number {
  let closest = 0;
  for (const our of ours) {
    for (const their of theirs) {
      const shared = our.filter((word) => their.includes(word)).length;
      closest = Math.max(closest, shared / (our.length + their.length - shared));
    }
  }
  return closest;
}

/** Whether one route could be a shorter spelling of the other, as `/orders` is of `/shop/orders/list`. */
export function couldBeOneRoute(a: Route, b: Route): boolean {
  return a.every((word) => b.includes(word)) || b.every((word) => a.includes(word));
}

const NAME = String.raw`[a-z_][\w-]{0,40}`;
const QUOTED = `[\`'"](${NAME})[\`'"]`;
const PARAMETER = new RegExp(
  [
    String.raw`${QUOTED} (?:\w{1,10} )?(?:param|field|argument)`,
    String.raw`\b(?:parameter|param|field|argument):? ${QUOTED}`,
    String.raw`\b(?:the|via|in|through) (${NAME}) (?:query |url |post |get )?param(?:eter)?\b`,
    `[?&](${NAME})=`,
  ].join("|"),
  "gi",
);
const MOST_PARAMETERS = 30;
/** Words that tell how a parameter travels, as in "the query parameter". */
const CARRIER = /^(query|url|path|request|body|get|post|input|same|vulnerable|affected)$/i;

/** The words of each request parameter that a text singles out by name. */
export function findParameters(text: string): string[][] {
  return [...text.matchAll(PARAMETER)]
    .slice(0, MOST_PARAMETERS)
    .map((match) => match.slice(1).join(""))
    .filter((name) => !CARRIER.test(name))
    .map(readWords)
    .filter((words) => words.length > 0);
}

export interface Call {
  method: string;
  route: Route;
}

/** The routes that a text gives with an HTTP method. Reports mix up PUT and PATCH, so they count as one. */
export function findCalls(text: string): Call[] {
  return [...text.matchAll(/\b(GET|POST|PUT|PATCH|DELETE) (\S{1,300})/g)]
    .slice(0, MOST_ROUTES)
    .flatMap(([, method = "", path = ""]) =>
      findRoutes(path).map((route) => ({ method: method === "PATCH" ? "PUT" : method, route })),
    );
}
