import { MOST_ALTERNATIVES } from "../../rewards/index.js";
import { usableSlots } from "../open-values.js";
import { faultOf, type Imported } from "./imported.js";
import type { TldrExample, TldrFile } from "./tldr-page.js";
import { type Filling, fillingOf, narrows, states } from "./tldr-placeholder.js";

export const TLDR_CREDIT = "tldr-pages, by its team and contributors, under CC BY 4.0";

/** Every mix of the pieces' spellings, the truth first. Where those are too many, each one-piece change. */
function commandsOf(spellings: readonly string[][]): string[] {
  if (spellings.reduce((count, { length }) => count * length, 1) <= MOST_ALTERNATIVES + 1) {
    return spellings.reduce((starts, each) => starts.flatMap((start) => each.map((text) => start + text)), [""]);
  }
  const firsts = spellings.map(([first]) => first as string);
  const changed = spellings.flatMap((each, at) =>
    each.slice(1, MOST_ALTERNATIVES).map((text) => firsts.with(at, text).join("")),
  );
  const lasts = spellings.map((each) => each.at(-1)).join("");
  return [firsts.join(""), lasts, ...changed].slice(0, MOST_ALTERNATIVES + 1);
}

const asCode = (text: string): string => (text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``);

/** The values that are somewhere only part of a word, as in `{{name}}.bak`, where filling a slot would not reach. */
function joinedValues(fillings: readonly Filling[]): string[] {
  const textAt = (index: number): string => fillings[index]?.spellings[0] ?? " ";
  const standsAlone = (index: number): boolean =>
    /[\s"'=<>(]$/.test(textAt(index - 1)) && /^[\s"'|;&)]/.test(textAt(index + 1));
  return fillings.flatMap(({ values }, index) => (standsAlone(index) ? [] : values));
}

function importExample({ name, file }: TldrFile, { description, pieces }: TldrExample, number: number): Imported {
  const fillings: Filling[] = pieces.map(fillingOf);
  const command = fillings.map(({ spellings }) => spellings[0]).join("");
  if (/^<[^<>]{1,30}>/.test(command)) return { leftOut: "keys to press" };
  if (/^tldr /.test(command) && !name.startsWith("tldr")) return { leftOut: "a pointer to another page" };
  const fault = faultOf(command);
  if (fault) return { leftOut: fault };

  const unstated = [...new Set(fillings.flatMap(({ values }) => values))].filter(
    (value) => !states(description, value),
  );
  const joined = joinedValues(fillings);
  const slots = usableSlots(
    { ground_truth_command: command },
    unstated.filter((value) => !joined.includes(value) && !narrows(description, value)),
  );
  const needed = unstated.filter((value) => !slots.includes(value));
  const spellings = fillings.map(({ spellings, values, isList }) =>
    isList && !values.every((value) => slots.includes(value)) ? spellings.slice(0, 1) : spellings,
  );
  const alternatives = [...new Set(commandsOf(spellings))].slice(1).filter((each) => !faultOf(each));
  // A description alone, such as "Clear the cache", could be about any tool.
  const request = `With ${name}: ${description.replace(/^./, (first) => first.toUpperCase())}.`;
  return {
    row: {
      custom_id: `tldr-${file.replace(/\.md$/i, "").replace("/", "-")}-${number}`,
      query: needed.length > 0 ? `${request} Use ${needed.map(asCode).join(", ")}.` : request,
      ground_truth_command: command,
      ...(alternatives.length > 0 && { alternatives }),
      ...(slots.length > 0 && { slots }),
      credit: `Adapted from ${file} of ${TLDR_CREDIT}`,
    },
  };
}

/** One row for each example. A made-up value is a slot or, where it cannot be one, is added to the query. */
export function* importTldr(pages: readonly TldrFile[]): Generator<Imported> {
  for (const page of pages) {
    for (const [index, example] of page.examples.entries()) yield importExample(page, example, index + 1);
  }
}
