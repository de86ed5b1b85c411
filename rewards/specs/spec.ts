import { namesOf } from "../label-key.js";
import { NONE } from "../shell/script.js";
import {
  type Arity,
  BLANK_COMMAND,
  BLANK_OPERAND,
  BLANK_OPTION,
  type OperandEntry,
  type OptionEntry,
  type ToolEntry,
} from "./format.js";
import type { Label } from "./labels.js";

/** One option of one command, under all its spellings. */
export interface OptionSpec {
  /** The same for every spelling, whichever layer supplied that. */
  id: string;
  names: readonly string[];
  /** Undefined where no source knows it. */
  arity: Arity | undefined;
  /** Its value, if any, is part of the same word. */
  attached: boolean;
  rules: OptionEntry;
  /** Two uses keep their order when they share one of these. */
  groups: readonly string[];
  label: Label | undefined;
  /** The spec that reads its `means`. Undefined for an option that nothing describes. */
  home: Spec | undefined;
}

export interface Definition {
  names: readonly string[];
  rules: OptionEntry;
  label?: Label | undefined;
}

export type Knowledge = "reviewed" | "generated" | "aliases" | "none";

/** What one source says of one command. */
export interface Layer {
  entry: ToolEntry;
  knowledge: Knowledge;
  /** It holds for every subcommand too, as labels and version 1 files do. */
  spreads?: boolean;
  /** In place of the entry's options. Given the layers below, since labels are weighed against them. */
  define?(base: Spec | undefined): Definition[];
  /** Words that are operands although they look like options. */
  hyphenOperands?: readonly string[];
  /** Names in the layers below that are no option here, as `-T5` is not where `-T` takes `5`. */
  hidden?: readonly string[];
}

export const isLongSingleHyphen = (name: string): boolean =>
  name.length > 2 && name[1] !== "-" && /^-[A-Za-z]/.test(name);

const isLong = (name: string): boolean => name.startsWith("--");

/** Sharing a letter does not make `--all|-a` and `--archive|-a` one option. */
function agree(names: readonly string[], known: readonly string[]): boolean {
  return !names.some(isLong) || !known.some(isLong) || names.some((name) => isLong(name) && known.includes(name));
}

export function optionSpec({ names, rules, label }: Definition, home?: Spec): OptionSpec {
  const id = names.find(isLong) ?? names.find((name) => name.length > 2) ?? (names[0] as string);
  const { attached = false, type, values, means } = rules;
  const arity = rules.arity ?? (attached || type || values ? 1 : means === undefined ? undefined : 0);
  // `--x` and `--no-x` undo each other, whatever the tool.
  const groups = [id.includes("no") ? id.replace(/^(-[-fmW]?|\+)no-?(?=.)/, "$1") : id];
  return { id, names, arity, attached, rules, groups, label, home };
}

function definitionsOf({ options = {} }: ToolEntry): Definition[] {
  return Object.entries(options).map(([key, given]) => {
    if (typeof given === "object") return { names: namesOf(key), rules: given };
    const isArity = typeof given === "number" || given === "many";
    return {
      names: namesOf(key),
      rules: isArity ? { arity: given, ...(given && { attached: false }) } : { type: given },
    };
  });
}

/** What a subcommand takes from its parent. */
const STYLES = ["bundles", "glues", "equals"] as const;
const COMMAND: OperandEntry[] = [{ ...BLANK_OPERAND, type: "command" }];

/** How one command reads its words: a layer of knowledge, over the layers below it. It never changes. */
export class Spec {
  readonly rules: ToolEntry;
  readonly knowledge: Knowledge;
  readonly operands: readonly OperandEntry[];
  readonly hyphenOperands: readonly string[];
  readonly bundles: boolean;
  readonly optionsFirst: boolean;
  /** Some operand or option of it is another command. */
  readonly nests: boolean;
  readonly hasSubcommands: boolean;
  /** It has options that start with no hyphen, such as `bs=` or `+tcp`. */
  readonly hasPlainNames: boolean;
  /** Names such as `-PS` that a value may follow directly, longest first. */
  readonly prefixes: readonly string[];
  private readonly hasLongSingleHyphen: boolean;
  readonly #options = new Map<string, OptionSpec>();
  #subcommandKeys: Map<string, string> | undefined;
  #below: Map<string, Spec> | undefined;

  constructor(
    private readonly layer: Layer,
    private readonly base?: Spec,
    private readonly parent?: Spec,
    /** A subcommand's first name. */
    readonly name = "",
  ) {
    const { entry, knowledge } = layer;
    this.rules = { ...(base?.rules ?? BLANK_COMMAND), ...entry };
    for (const style of parent ? STYLES : [])
      Object.assign(this.rules, { [style]: this.rules[style] ?? parent?.rules[style] });
    this.knowledge = knowledge === "none" || base?.knowledge === "reviewed" ? (base?.knowledge ?? "none") : knowledge;
    const definitions = layer.define?.(base) ?? definitionsOf(entry);
    for (const definition of definitions) this.#define(definition, definitions);
    for (const group of entry.order ?? []) this.#keepOrder(group);
    for (const { names, rules } of definitions) for (const name of rules.after ?? []) this.#keepOrder([name, ...names]);

    const own = [...this.#options.keys()];
    const rulesOf = (name: string): OptionEntry => (this.#options.get(name) as OptionSpec).rules;
    const { operands, wrapper, options_first } = this.rules;
    this.operands =
      (base && operands && operands === base.rules.operands ? base.operands : undefined) ??
      operands?.map((each) => ({ ...BLANK_OPERAND, ...(typeof each === "string" ? { type: each } : each) })) ??
      (wrapper ? COMMAND : NONE);
    this.hyphenOperands = layer.hyphenOperands ?? NONE;
    this.optionsFirst = options_first ?? wrapper ?? false;
    this.nests =
      base?.nests ||
      this.operands.some(({ type }) => type === "command" || type === "command_line" || type === "script") ||
      definitions.some(({ rules }) => rules.type === "command" || rules.type === "script");
    this.hasSubcommands = this.rules.subcommands !== undefined;
    this.hasPlainNames = base?.hasPlainNames || own.some((name) => name[0] !== "-");
    this.hasLongSingleHyphen =
      base?.hasLongSingleHyphen || own.some((name) => isLongSingleHyphen(name) && rulesOf(name).means === undefined);
    this.bundles = this.rules.bundles ?? !this.hasLongSingleHyphen;
    const prefixes = own.filter(
      (name) => rulesOf(name).attached && (isLongSingleHyphen(name) || this.#options.get(name)?.label?.isGlued),
    );
    const inherited = base?.prefixes ?? NONE;
    this.prefixes = prefixes.length > 0 ? [...prefixes, ...inherited].sort((a, b) => b.length - a.length) : inherited;
  }

  option(name: string): OptionSpec | undefined {
    const own = this.#options.get(name) ?? (this.layer.hidden?.includes(name) ? undefined : this.base?.option(name));
    if (own || !this.parent) return own;
    const above = this.parent.option(name);
    return above?.rules.inherited ? above : undefined;
  }

  /** Every option that it knows, once. */
  allOptions(): OptionSpec[] {
    const below = this.base?.allOptions().filter(({ names }) => !names.some((name) => this.#options.has(name)));
    return [...new Set(this.#options.values()), ...(below ?? [])];
  }

  knowsSubcommand(word: string): boolean {
    return this.#subcommandKey(word) !== undefined || this.base?.knowsSubcommand(word) === true;
  }

  /** A subcommand's spec. For a word that names none, it holds only what every subcommand has. */
  below(word: string): Spec {
    const known = this.knowsSubcommand(word) ? word : "";
    this.#below ??= new Map();
    let spec = this.#below.get(known);
    if (!spec) {
      const { layer } = this;
      const key = this.#subcommandKey(known);
      const entry = (key && layer.entry.subcommands?.[key]) || {};
      const base = this.base?.below(known);
      const name = base?.name || namesOf(key ?? "")[0];
      spec = new Spec(layer.spreads && !key ? layer : { entry, knowledge: layer.knowledge }, base, this, name);
      this.#below.set(known, spec);
    }
    return spec;
  }

  #subcommandKey(word: string): string | undefined {
    const { subcommands } = this.layer.entry;
    if (!subcommands) return undefined;
    this.#subcommandKeys ??= new Map(
      Object.keys(subcommands).flatMap((key) => namesOf(key).map((name) => [name, key])),
    );
    return this.#subcommandKeys.get(word);
  }

  /** An option that the layers below know keeps their other spellings and rules. */
  #define(definition: Definition, all: readonly Definition[]): void {
    const { names, label } = definition;
    const known = names.map((name) => this.base?.option(name)).find((each) => each && agree(names, each.names));
    const rules = { ...(known?.rules ?? BLANK_OPTION), ...definition.rules };
    if (this.layer.entry.inherit) rules.inherited ??= true;
    // A `means` under the option's own name is for the layers below to read, as that of the label `-la` is.
    const option = optionSpec({ names, rules, label }, names.includes(rules.means ?? "") ? this.base : this);
    if (known) {
      option.id = known.id;
      option.names = [...names, ...known.names.filter((name) => !all.some((other) => other.names.includes(name)))];
      option.groups = known.groups;
      if (definition.rules.means === undefined && rules.means !== undefined) option.home = known.home;
    }
    for (const name of option.names)
      if (names.includes(name) || !this.#options.has(name)) this.#options.set(name, option);
  }

  #keepOrder(names: readonly string[]): void {
    const group = names.join(" ");
    for (const name of names) {
      const known = this.option(name);
      if (!known || known.groups.includes(group)) continue;
      const option = { ...known, groups: [...known.groups, group] };
      for (const each of known.names) this.#options.set(each, option);
    }
  }
}

export const UNKNOWN_TOOL = new Spec({ entry: {}, knowledge: "none" });
