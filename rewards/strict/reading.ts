import { printAssignment, printOption, printRedirect } from "../invocation/print.js";
import { APPENDED, type Invocation, isGuessed, valuesOf } from "../invocation/tree.js";
import type { Script } from "../shell/script.js";
import { expansion, plainText, quoteWord, SUBSTITUTION, unquotedExpansion } from "../shell/word.js";
import { lastSegment } from "../specs/aliases.js";
import type { Knowledge } from "../specs/spec.js";
import type { Labels, OptionLabels } from "../truth.js";
import type { Accepted } from "./accepted.js";
import { openSlots } from "./slots.js";

export interface OptionReading {
  /** As the command writes it, without its value. */
  spelling: string;
  /** Its whole alias group. */
  names: readonly string[];
  values: string[];
  /** The key of `optional_args` that describes it, or null. */
  label: string | null;
  /** The names that this label gives it. */
  labelled: readonly string[];
  /** How many operands stand before it, in its own subcommand. */
  place: number;
  /** Nothing knows its arity. */
  guessed: boolean;
  /** Neither a label nor a spec lists it. */
  unknown: boolean;
  /** Its first value is part of its own word. */
  attached: boolean;
}

export interface StageReading {
  connector: string;
  assignments: readonly string[];
  /** `sudo` with its own arguments, or empty. */
  prefix: string;
  tool: string;
  /** Under their first names. The words that name them are the first `operands`. */
  subcommands: readonly string[];
  /** Where the spec that read it comes from. */
  knowledge: Knowledge;
  /** The command does not fit the tool's spec, so it was read as an unknown tool's. */
  misfit: boolean;
  /** All that the shell would pass, the tool included. */
  words: string[];
  /** Each of those words as shell source. */
  sources: string[];
  options: OptionReading[];
  /** The words that are no option or value of its own, those of a nested command included. */
  operands: string[];
  /** Its options must stand before its operands. */
  optionsFirst: boolean;
  redirections: readonly string[];
  /** The commands that it starts, or that its words hold. */
  nested: StageReading[];
}

/** How `strict` reads a ground truth, in plain text, for those who check or build datasets. */
export interface Reading {
  /** The first syntax error, or null for valid shell. */
  error: string | null;
  stages: StageReading[];
  closing: string;
  substitutions: number;
  /** Those of the row's `slots` that are open. */
  slots: string[];
}

const isWritten = (word: string): boolean => word !== APPENDED;

const withSubstitutions = (word: string, { substitutions }: Script): string =>
  word.replace(SUBSTITUTION, (whole, start: string, index: string) => {
    const source = substitutions[Number(index)]?.source;
    return source === undefined ? whole : (start[1] === "u" ? unquotedExpansion : expansion)(source);
  });

function describeStages(nodes: readonly Invocation[], truth: Accepted): StageReading[] {
  return nodes.flatMap((node) => {
    const inner = valuesOf(node).flatMap(({ nested }) => nested.flatMap(({ stages }) => stages));
    return node.stage.isSyntax ? describeStages(inner, truth) : describeStage(node, inner, truth);
  });
}

function describeStage(node: Invocation, inner: readonly Invocation[], truth: Accepted): StageReading {
  const { stage, parsed, spec } = node;
  const text = (word: string): string => plainText(withSubstitutions(word, truth.script));
  const frame = {
    connector: stage.connector,
    assignments: node.assignments.map(printAssignment),
    words: stage.words.filter(isWritten).map(text),
    sources: stage.words.filter(isWritten).map((word) => quoteWord(withSubstitutions(word, truth.script))),
    redirections: node.redirections.map(printRedirect),
  };
  const nested = describeStages(inner, truth);
  const elevated = spec.rules.elevates && parsed.rest.length > 0 && truth.namedTool !== node.name && nested.at(-1);
  if (elevated) {
    const prefix = [node.name, ...node.options.map(printOption), ...node.operands.slice(0, -1).map(printAssignment)];
    return { ...elevated, ...frame, prefix: prefix.join(" ") };
  }
  const isSynonym = !stage.words[0]?.endsWith(node.tool.raw);
  return {
    ...frame,
    prefix: "",
    tool: text(isSynonym ? lastSegment(stage.words[0] ?? "") : node.tool.raw),
    subcommands: parsed.subcommands,
    knowledge: spec.knowledge,
    misfit: truth.misfits.includes(node.tool.raw),
    options: parsed.options
      .filter(({ implied, spelling }) => !implied && spelling !== "--")
      .map((option) => ({
        spelling: text(option.spelling),
        names: option.spec.names.map(text),
        values: option.values.map(text),
        label: option.spec.label?.key ?? null,
        labelled: option.spec.label?.names ?? [],
        place: option.place,
        guessed: isGuessed(option),
        unknown: option.spec.home === undefined,
        attached: option.separator !== " ",
      })),
    operands: [...parsed.subcommandWords, ...parsed.operands, ...parsed.rest].filter(isWritten).map(text),
    optionsFirst: spec.optionsFirst || parsed.rest.length > 0,
    nested,
  };
}

export function describeTruth(truth: Accepted): Reading {
  const { script, command } = truth;
  return {
    error: script.error,
    closing: script.closing,
    substitutions: script.substitutions.length + script.unread,
    stages: describeStages(command.stages, truth),
    slots: truth.slots.length > 0 ? openSlots(truth) : [],
  };
}

/** A reading's stages, each followed by those nested in it. */
export const allStages = (stages: readonly StageReading[]): StageReading[] =>
  stages.flatMap((stage) => [stage, ...allStages(stage.nested)]);

/** KaliBench labels for the first stage. A repeated option gets a list, and a value of several words is joined. */
export function labelsOf({ stages: [stage] }: Pick<Reading, "stages">): Labels {
  const values = new Map<string, string[]>();
  for (const option of stage?.options ?? []) {
    const key = option.names.join("|");
    values.set(key, [...(values.get(key) ?? []), ...(option.values.length > 0 ? [option.values.join(" ")] : [])]);
  }
  const optional_args: OptionLabels = Object.fromEntries(
    [...values].map(([key, list]) => [key, list.length > 1 ? list : (list[0] ?? null)]),
  );
  return { tool_name: lastSegment(stage?.tool ?? ""), optional_args, positional_args: stage?.operands ?? [] };
}
