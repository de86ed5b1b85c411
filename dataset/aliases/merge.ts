import { compareText, groupBy, groupByEach } from "../../rewards/collections.js";
import type { AliasesFile, ToolEntry } from "../../rewards/index.js";
import type { ValueRule } from "../help-text/index.js";
import type { Claim } from "./claims.js";

export interface Conflict {
  tool: string;
  /** `group`: the names are left out. `arity`: the group stays, without an arity. */
  kind: "group" | "arity";
  names: string[];
  /** Each distinct statement, with the first source that makes it. */
  claims: { says: string; source: string }[];
}

export interface DerivedAliases extends AliasesFile {
  conflicts: Conflict[];
}

type OptionEntry = NonNullable<ToolEntry["options"]>[string];

const MAX_ARITY = 64;

const longestFirst = (names: Iterable<string>): string[] =>
  [...names].sort((a, b) => b.length - a.length || compareText(a, b));
const keyOf = (names: Iterable<string>): string => longestFirst(names).join("|");

/** Keeps what the sources agree on. The groups and arities do not depend on the order of the claims. */
export function mergeClaims(claims: Iterable<Claim>): DerivedAliases {
  const conflicts: Conflict[] = [];
  const tools: [string, ToolEntry][] = [];
  for (const [tool, own] of [...groupBy(claims, ({ tool }) => tool)].sort(([a], [b]) => compareText(a, b))) {
    const options: [string, OptionEntry][] = [];
    for (const linked of linkedClaims(own)) {
      const names = longestFirst(new Set(linked.flatMap((claim) => claim.names)));
      if (!isOneOption(linked, names)) {
        conflicts.push({ tool, kind: "group", names, claims: statements(linked, (claim) => keyOf(claim.names)) });
        continue;
      }
      const stated = linked.filter(({ arity }) => arity !== undefined);
      const rule = agreedRule(stated);
      if (!rule) conflicts.push({ tool, kind: "arity", names, claims: statements(stated, describeRule) });
      options.push([keyOf(names), entryFor(rule ?? {})]);
    }
    options.sort(([a], [b]) => compareText(a, b));
    if (options.length > 0) tools.push([tool, { options: Object.fromEntries(options) }]);
  }
  return { version: 1, tools: Object.fromEntries(tools), conflicts };
}

/** Splits a tool's claims into the sets that share names, directly or through other claims. */
function linkedClaims(claims: Claim[]): Claim[][] {
  const unvisited = groupByEach(claims, ({ names }) => names);
  const sets: Claim[][] = [];
  for (const start of unvisited.keys()) {
    const names = new Set([start]);
    const linked = new Set<Claim>();
    for (const name of names) {
      for (const claim of unvisited.get(name) ?? []) {
        linked.add(claim);
        for (const other of claim.names) names.add(other);
      }
      unvisited.delete(name);
    }
    sets.push([...linked]);
  }
  return sets;
}

/**
 * Some source must list all the names together: `-t` as both `--type` and `--timeout` does not make those two one
 * option. And no source may use two of them as different options.
 */
function isOneOption(claims: Claim[], names: string[]): boolean {
  if (!claims.some((claim) => new Set(claim.names).size === names.length)) return false;
  return [...groupBy(claims, ({ source }) => source).values()].every(([first, ...others]) =>
    others.every((other) => other.names.some((name) => first?.names.includes(name))),
  );
}

/** The one rule that fits every claim, if there is one. */
function agreedRule(claims: Claim[]): ValueRule | undefined {
  const arities = new Set(claims.map(({ arity }) => arity));
  const [arity] = arities;
  const optional = claims.some(({ attached }) => attached) || (arities.has(0) && arities.has(1));
  if (optional) {
    const fits = (claim: Claim) => claim.arity === 0 || (claim.arity === 1 && (claim.attached || claim.joined));
    return claims.every(fits) ? { arity: 1, attached: true } : undefined;
  }
  if (arities.has("many")) return arities.has(0) ? undefined : { arity: "many" };
  if (arities.size > 1) return undefined;
  return typeof arity === "number" && arity > MAX_ARITY ? { arity: "many" } : { arity };
}

function entryFor({ arity, attached }: ValueRule): OptionEntry {
  if (attached) return { attached };
  return arity ?? {};
}

function describeRule({ arity, attached }: ValueRule): string {
  if (attached) return "an attached value";
  return arity === 0 ? "no value" : `${arity} value${arity === 1 ? "" : "s"}`;
}

function statements(claims: Claim[], describe: (claim: Claim) => string): Conflict["claims"] {
  const groups = groupBy(claims, describe);
  return [...groups].map(([says, [first]]) => ({ says, source: first?.source ?? "" }));
}
