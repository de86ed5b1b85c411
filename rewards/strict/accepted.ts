import { mapped } from "../collections.js";
import { firstTool } from "../invocation/program.js";
import { type Grammar, readCommand } from "../invocation/read.js";
import type { WrittenOption } from "../invocation/split-word.js";
import { type Command, type Invocation, invocationsOf } from "../invocation/tree.js";
import { parseScript } from "../shell/parse.js";
import { NONE, type Script } from "../shell/script.js";
import { type Aliases, lastSegment } from "../specs/aliases.js";
import { rowLabels, type Sighting, sight, withLabels } from "../specs/label-layer.js";
import { readLabels } from "../specs/labels.js";
import { Spec, UNKNOWN_TOOL } from "../specs/spec.js";
import type { Truth } from "../truth.js";
import type { Step } from "./step.js";
import { stepsOf } from "./steps.js";

/** A command, read. */
export interface ReadCommand {
  text: string;
  script: Script;
  command: Command;
  steps: readonly Step[];
}

/** One accepted command, with the grammar by which answers to it are read. */
export interface Accepted extends ReadCommand {
  grammar: Grammar;
  /** The last path segment of `tool_name`, or else of the first program. It also earns `tool_score`. */
  namedTool: string;
  /** Tools whose specs this command does not fit. */
  misfits: readonly string[];
  slots: readonly string[];
}

export function readWith(grammar: Grammar, text: string, script: Script): ReadCommand {
  const command = readCommand(script, grammar);
  return { text, script, command, steps: stepsOf(command) };
}

/** The specs of a row's own tools, before the aliases. */
class RowGrammar implements Grammar {
  readonly specs = new Map<string, Spec>();
  /** Reads a tool that nothing describes, so that an answer with the wrong tool keeps its other hits. */
  fallback = UNKNOWN_TOOL;

  constructor(
    private readonly aliases: Aliases,
    readonly packaged: string | undefined,
  ) {}

  specOf(tool: string): Spec {
    return this.specs.get(tool) ?? this.aliases.get(tool) ?? this.fallback;
  }
}

const ownWords = ({ stage, parsed }: Invocation): readonly string[] =>
  stage.words.slice(1, stage.words.length - parsed.rest.length);

/** A label describes the first stage that uses it, trying the named tool's first, and one that agrees before any other. */
function applyLabels(grammar: RowGrammar, stages: readonly Invocation[], truth: Truth): boolean {
  const labels = readLabels(truth.optional_args);
  const row = rowLabels(labels, truth.positional_args);
  const tools = new Map<string, { sightings: Sighting[]; words: string[] }>();
  const views = mapped(stages, (stage) => {
    const words = ownWords(stage);
    const tool = tools.get(stage.tool.raw) ?? { sightings: [], words: [] };
    tools.set(stage.tool.raw, tool);
    tool.words.push(...words);
    return { words, spec: stage.spec, sightings: tool.sightings };
  });
  let unclaimed = labels;
  for (const mustAgree of [true, false]) {
    for (const view of views) {
      if (unclaimed.length === 0) break;
      const isFree = (name: string): boolean => !view.sightings.some(({ names }) => names.includes(name));
      unclaimed = unclaimed.filter((label) => {
        const sighting = sight(label, label.names.every(isFree) ? label.names : label.names.filter(isFree), view, row);
        return !(sighting && (sighting.first.agrees || !mustAgree) && view.sightings.push(sighting));
      });
    }
  }
  let changed = false;
  for (const [tool, { sightings, words }] of tools) {
    const spec = grammar.specOf(tool);
    const labelled = withLabels(spec, sightings, words, row);
    grammar.specs.set(tool, labelled);
    changed ||= labelled !== spec;
  }
  return changed;
}

/** Truths can be wrong, and catalogues can be dated or describe another program of the same name. */
function isMisfit({ spec, parsed: { options, subcommands } }: Invocation): boolean {
  if (spec.knowledge === "none" || spec.nests || spec.rules.interpreter) return false;
  if (options.length > 1 && subcommands.length === 0 && options.every((option) => !option.spec.home)) return true;
  // An unchecked arity is wrong where it leaves an option without its value, or makes it take another option.
  const lacksValue = ({ spec: { arity, attached, label }, values: [value], separator }: WrittenOption): boolean => {
    if (!arity || arity === "many" || attached || label) return false;
    return value === undefined || (separator === " " && value[0] === "-" && spec.option(value) !== undefined);
  };
  return spec.knowledge === "generated" && options.some(lacksValue);
}

/** Reads `command`, which is the row's own or one of its alternatives, with the row's labels. */
export function readAccepted(command: string, truth: Truth, aliases: Aliases): Accepted {
  const text = command.trim();
  const script = parseScript(text);
  const { tool_name: given, optional_args, positional_args } = truth;
  const grammar = new RowGrammar(aliases, given && /^\w[\w.+-]*\/[^/]+$/.test(given) ? given : undefined);
  let tree = readCommand(script, grammar);
  // So a row scores alike before and after an export has written this name into it.
  const toolName = given || (firstTool(tree.stages, script) ?? "");
  const namedTool = lastSegment(toolName);
  // To labels, a quoted script is one word.
  let stages = invocationsOf(tree, ({ raw, type }) => type === "command" || !raw.includes(" ")).filter(
    ({ stage }) => !stage.isSyntax,
  );
  const main =
    stages.find(({ tool }) => lastSegment(tool.raw) === namedTool) ?? stages.find(({ spec }) => !spec.rules.elevates);

  let changed = false;
  // The file's entry for the named tool also describes `python3 tool.py`, and a program under another name.
  const named =
    toolName &&
    lastSegment(main?.tool.raw ?? "") !== namedTool &&
    (aliases.layerOf(toolName) ?? aliases.layerOf(namedTool));
  if (main && named && (main.spec.rules.interpreter || !aliases.layerOf(lastSegment(main.tool.raw)))) {
    grammar.specs.set(main.tool.raw, new Spec({ ...named, spreads: true }, grammar.specOf(main.tool.raw)));
    changed = true;
  }
  if (optional_args || positional_args) {
    const ordered = main ? [main, ...stages.filter((stage) => stage !== main)] : stages;
    changed = applyLabels(grammar, ordered, truth) || changed;
  }
  if (changed) {
    tree = readCommand(script, grammar);
    stages = invocationsOf(tree);
  }
  const misfits = stages.filter(isMisfit);
  if (misfits.length > 0) {
    for (const { tool, spec } of misfits) {
      const { ordered, deletes } = spec.rules;
      grammar.specs.set(tool.raw, new Spec({ entry: { ordered, deletes }, knowledge: "none" }));
    }
    if (optional_args)
      applyLabels(
        grammar,
        misfits.map((stage) => ({ ...stage, spec: UNKNOWN_TOOL })),
        truth,
      );
    tree = readCommand(script, grammar);
  }
  const mainSpec = main && grammar.specs.get(main.tool.raw);
  if (mainSpec?.knowledge === "none") {
    for (const { tool } of stages) grammar.specs.set(tool.raw, grammar.specOf(tool.raw));
    grammar.fallback = mainSpec;
  }
  return {
    text,
    script,
    command: tree,
    steps: stepsOf(tree),
    grammar,
    namedTool,
    misfits: mapped(misfits, ({ tool }) => tool.raw),
    slots: truth.slots ?? NONE,
  };
}
