import { flagsIn, type HelpOption } from "./option.js";
import { readOptionTable } from "./option-table.js";
import { dropCutEnd, plainLines } from "./plain-text.js";
import { synopsisLines, withSynopsis } from "./synopsis.js";

export type { HelpOption } from "./option.js";

export interface HelpText {
  /** In the text's order. A name recurs where the text defines it twice, as for two subcommands. */
  options: HelpOption[];
  /** Every flag that the text shows, in examples and prose too. A flag outside this set is undocumented. */
  spellings: Set<string>;
  /** The text stops before its end, so an absent flag may still exist. */
  cutShort: boolean;
}

/**
 * Reads `--help` output or a rendered manual page. Never throws: text without options gives empty lists.
 *
 * @example
 * readHelpText("  -o, --output FILE   write here").options; // [{ names: ["-o", "--output"], arity: 1 }]
 */
export function readHelpText(text: string): HelpText {
  const { lines, cutShort } = dropCutEnd(plainLines(text));
  const options = withSynopsis(readOptionTable(lines).options, synopsisLines(lines));
  const mentioned = lines.flatMap(flagsIn);
  return { options, spellings: new Set([...options.flatMap(({ names }) => names), ...mentioned]), cutShort };
}
