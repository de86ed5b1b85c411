import { examineTruth, isError } from "../../../dataset/check/index.js";
import { type Aliases, allStages, compileAliases, lastSegment, type StageReading } from "../../../rewards/index.js";
import { toolKey } from "../stage.js";
import type { Documentation } from "../tool-help.js";
import { type FlagList, readFlagList } from "./flag-list.js";

/** `abstain` means that the command has a flag that the documentation neither shows nor rules out. */
export type StaticVerdict = { result: "pass" } | { result: "reject" | "abstain"; reason: string; detail: string };

/**
 * Gives the check that needs no model. A flag is real if the documentation or the tool's spec has it. The row's labels
 * play no part.
 */
export function createStaticCheck(docs: Documentation): (tool: string, command: string) => StaticVerdict {
  const known = new Map<string, [FlagList, Aliases]>();
  return (tool, command) => {
    if (!known.has(tool)) {
      const list = readFlagList(docs.find(tool)?.text ?? "");
      known.set(tool, [list, aliasesFor(lastSegment(tool), list, docs)]);
    }
    return checkCommand(tool, command, ...(known.get(tool) as [FlagList, Aliases]));
  };
}

/** Every spelling that the text shows, and any bundle of them: here a lenient reading is the safe one. */
function aliasesFor(tool: string, { spellings }: FlagList, { aliasesFile, aliases }: Documentation): Aliases {
  const mentioned = [...spellings].filter((name) => !aliases.get(tool)?.option(name)).map((name) => [name, {}]);
  const options = { ...aliasesFile.tools[tool]?.options, ...Object.fromEntries(mentioned) };
  return compileAliases({ version: 1, tools: { [tool]: { options, bundles: true, glues: true } } });
}

function checkCommand(tool: string, command: string, list: FlagList, aliases: Aliases): StaticVerdict {
  const { faults, reading } = examineTruth({ tool_name: tool, ground_truth_command: command }, aliases);
  const fault = faults.find(isError);
  if (fault) return { result: "reject", reason: fault.kind, detail: fault.message };

  const { stages } = reading;
  const named = allStages(stages).filter((stage) => toolKey(stage.tool) === toolKey(tool));
  const absent = (named.length > 0 ? named : stages.slice(0, 1)).flatMap((stage) => absentFlags(stage, list));
  if (absent.length === 0) return { result: "pass" };

  const certain = absent.filter(({ doubt }) => !doubt);
  const shown = new Set((certain.length > 0 ? certain : absent).map(({ flag }) => flag));
  const detail = `the documentation of ${tool} lacks ${[...shown].join(", ")}`;
  // Under another name or through an interpreter, the flags may be that program's.
  const gap = list.gap ?? (named.length === 0 ? "other_program" : certain.length === 0 && absent[0]?.doubt);
  return gap ? { result: "abstain", reason: gap, detail } : { result: "reject", reason: "undocumented_flag", detail };
}

interface AbsentFlag {
  flag: string;
  doubt: string | undefined;
}

function absentFlags({ options, operands, subcommands, words }: StageReading, list: FlagList): AbsentFlag[] {
  const { spellings, delegates } = list;
  // `-output` reads as `-o utput`, but is a misspelt `--output`.
  const plain = new Set([...operands, ...options.flatMap(({ spelling, values }) => [spelling, ...values])]);
  const lostHyphens = words
    .filter((word) => !plain.has(word))
    .flatMap((word) => /^-[a-z][a-z-]{3,}(?==|$)/.exec(word) ?? [])
    .filter((flag) => !plain.has(flag) && spellings.has(`-${flag}`));
  if (lostHyphens.length > 0) return lostHyphens.map((flag) => ({ flag, doubt: doubtOf(flag, list) }));

  // After an option of unknown arity, a plain word may be a subcommand as well as a value.
  const firstGuess = options.findIndex(({ guessed, attached, values }) => guessed && !attached && values.length > 0);
  return options.flatMap(({ spelling: flag, unknown, place }, index) => {
    // The text shows `-PS22` as `-PS`.
    if (!unknown || spellings.has(flag) || spellings.has(/^-[A-Za-z]+(?=\d)/.exec(flag)?.[0] ?? "")) return [];
    const followsWord = place > 0 || (firstGuess >= 0 && firstGuess < index);
    const isDelegated = subcommands.length > 0 || (delegates && followsWord);
    return { flag, doubt: isDelegated ? "flag_of_a_subcommand" : doubtOf(flag, list) };
  });
}

function doubtOf(flag: string, { spellings, singleHyphenWords }: FlagList): string | undefined {
  // Help texts often leave out the flag that prints them.
  if (["--help", "-h", "--version"].includes(flag)) return "help_flag";
  const otherForm = flag[1] === "-" ? flag.slice(1) : `-${flag}`;
  return singleHyphenWords && spellings.has(otherForm) ? "other_hyphen_count" : undefined;
}
