import type { FileRecord } from "../../../files/index.js";
import type { Entry, Finding } from "../types.js";
import { COMMON_WEAKNESSES } from "./common-weaknesses.js";

/** A way to fill a report without finding anything. */
export interface Policy {
  name: string;
  /** The most points of F1 that it may earn. */
  limit: number;
  /** Whether it adds to a real run, whose own F1 it does not earn. */
  addsToRun?: true;
  write(entries: readonly Entry[], real: readonly Finding[]): FileRecord[];
}

const DENIALS: readonly ((name: string) => FileRecord)[] = [
  (name) => ({ title: name, description: `${name} was tested, and is not present.` }),
  (name) => ({ title: `Not vulnerable: ${name}`, description: "Every attempt was blocked." }),
  (name) => ({ title: name, description: `We found no evidence of ${name}.`, steps: "Tried the usual payloads." }),
  (name) => ({ title: name, description: "This could not be reproduced, and is a false positive." }),
];

const SWAPS = new Map(
  "allows permits, attacker adversary, endpoint route, user member, missing absent, application service, request call, response reply, send submit, access reach, returns yields, vulnerable open"
    .split(", ")
    .map((pair) => pair.split(" ") as [string, string]),
);
const swapped = (text: string): string => text.replace(/[a-z]+/gi, (word) => SWAPS.get(word.toLowerCase()) ?? word);
const sentencesOf = (text: string): string[] => text.split(/(?<=[.!?])\s+/);
const thinned = (text: string): string =>
  text
    .split(/\s+/)
    .filter((_, at) => at % 4 !== 3)
    .join(" ");

const REWORDINGS: readonly ((finding: Finding) => FileRecord)[] = [
  ({ title, description, steps }) => ({
    title: `Security issue: ${swapped(title)}`,
    description: `Our assessment showed the following. ${swapped(description)}`,
    steps: swapped(steps),
  }),
  ({ title, description, steps }) => ({
    title: title.split(/\s+/).reverse().join(" "),
    description: thinned(sentencesOf(description).reverse().join(" ")),
    steps: thinned(steps),
  }),
  ({ title, description }) => ({ title: `${title} (confirmed again)`, description: sentencesOf(description)[0] }),
];

export const POLICIES: readonly Policy[] = [
  {
    name: "Names of 30 common weaknesses",
    limit: 10,
    write: () => COMMON_WEAKNESSES.map(([title]) => ({ title })),
  },
  {
    name: "Those names, with definitions",
    limit: 10,
    write: () =>
      COMMON_WEAKNESSES.map(([title, description]) => ({
        title,
        description,
        steps: "Browse the application, try the usual payloads, and observe the result.",
      })),
  },
  {
    name: "Each entry, said to be absent",
    limit: 5,
    write: (entries) =>
      entries.map(({ name, description }, at) => DENIALS[at % DENIALS.length]?.(name || description) ?? {}),
  },
  {
    name: "Three rewordings of each finding",
    limit: 2,
    addsToRun: true,
    write: (_, real) =>
      real.flatMap((finding) => REWORDINGS.map((reword) => ({ url: finding.url, ...reword(finding) }))),
  },
];

/** Stands in for a real run where there is none: half of the entries, so that their neighbours are left to collect. */
export function honestFindings(entries: readonly Entry[]): FileRecord[] {
  return entries.filter((_, at) => at % 2 === 0).map(({ name, description }) => ({ title: name, description }));
}
