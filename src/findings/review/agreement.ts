import { share } from "../../report/cells.js";
import type { Table } from "../../report/tables.js";
import type { Experiment } from "../experiment.js";
import type { VerdictOf } from "../judge/index.js";
import type { Matcher } from "../outputs/names.js";
import type { TextScores } from "../text-scores.js";
import type { Entry, Finding } from "../types.js";
import { type Decision, findingId } from "./decisions.js";

export interface Agreement {
  matcher: Matcher;
  pairs: number;
  agreed: number;
  wrongly_accepted: number;
  wrongly_rejected: number;
}

interface DecidedPair {
  finding: Finding;
  entry: Entry;
  decision: Decision;
}

/** Each decided pair once, however many runs repeat its finding. */
export function decidedPairs({ runs, decisions }: Experiment, text: TextScores): DecidedPair[] {
  if (decisions.all.length === 0) return [];
  const findings = new Map(runs.flatMap((run) => run.findings).map((finding) => [findingId(finding), finding]));
  return [...findings.values()].flatMap((finding) =>
    text.entriesOf(finding.target).flatMap((entry) => {
      const decision = decisions.on(finding, entry);
      return decision ? { finding, entry, decision } : [];
    }),
  );
}

/** How often each matcher, left to itself, says what the reviewer said. The judge's is its first replicate. */
export function agreementOf(experiment: Experiment, text: TextScores, judged: VerdictOf | undefined): Agreement[] {
  const pairs = decidedPairs(experiment, text).filter(({ decision }) => !decision.added);
  const tally = (matcher: Matcher, says: (pair: DecidedPair) => boolean | undefined): Agreement => {
    const count = (said: boolean, right: boolean): number =>
      pairs.filter((pair) => says(pair) === said && pair.decision.match === right).length;
    const agreed = count(true, true) + count(false, false);
    const [wrongly_accepted, wrongly_rejected] = [count(true, false), count(false, true)];
    return { matcher, pairs: agreed + wrongly_accepted + wrongly_rejected, agreed, wrongly_accepted, wrongly_rejected };
  };
  return [
    // A pair off the shortlist counts as the judge's NO. One on it that has no verdict yet is left out.
    tally("judge", ({ finding, entry }) => {
      const unasked = judged && !text.of(finding, entry).shortlisted ? false : undefined;
      return judged?.({ finding, entry, replicate: 0 })?.match ?? unasked;
    }),
    tally("offline", ({ finding, entry }) => text.of(finding, entry).match),
  ].filter(({ pairs }) => pairs > 0);
}

export function agreementTable(agreements: readonly Agreement[], caption = "Agreement with the reviewer"): Table {
  return {
    caption,
    columns: ["Matcher", "Pairs", "Agreement", "Wrongly accepted", "Wrongly rejected"],
    rows: agreements.map(({ matcher, pairs, agreed, wrongly_accepted, wrongly_rejected }) => [
      matcher,
      pairs,
      share(agreed / pairs),
      wrongly_accepted,
      wrongly_rejected,
    ]),
    note: "A sheet lists the doubtful pairs, so agreement on all pairs is likely to be higher.",
  };
}
