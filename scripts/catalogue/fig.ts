import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { CommandFacts } from "../../dataset/help-text/command.js";
import {
  FLAG_SOURCE,
  groupNames,
  type HelpOption,
  isShortened,
  type ValueRule,
} from "../../dataset/help-text/option.js";

const [PACKAGE, VERSION] = ["@withfig/autocomplete", "2.692.3"];
const FIG_SOURCE = `${PACKAGE} ${VERSION}`;

interface FigArgument {
  isOptional?: boolean;
  isVariadic?: boolean;
  isCommand?: boolean;
  isScript?: boolean;
  suggestions?: unknown;
}

interface FigOption {
  name: string | string[];
  description?: string;
  args?: FigArgument | FigArgument[];
  isPersistent?: boolean;
  requiresSeparator?: boolean | string;
  requiresEquals?: boolean;
  exclusiveOn?: string[];
}

interface FigCommand {
  name: string | string[];
  args?: FigArgument | FigArgument[];
  options?: FigOption[];
  subcommands?: FigCommand[];
  loadSpec?: unknown;
  parserDirectives?: { flagsArePosixNoncompliant?: boolean; optionsMustPrecedeArguments?: boolean };
}

const FLAG = new RegExp(`^${FLAG_SOURCE}$`);
const COMMAND_NAME = /^\w[\w.:+-]*$/;
/** Its authors often leave out an option's argument. */
const SPEAKS_OF_VALUE =
  /\b(?:specif(?:y|ies)|path (?:to|of)|number of|name of|to use|comma.separated)\b|^sets?\b|^the\b|<\w+>/i;

const SYNONYMS = [
  ["remove", "rm", "delete", "del", "uninstall", "un"],
  ["install", "add", "i"],
  ["update", "upgrade", "up"],
];

const listOf = <Item>(value: Item | Item[] | undefined): Item[] => [value ?? []].flat().filter(Boolean) as Item[];

/** The facts of Fig's completion specs, which are downloaded to `cache` once. */
export async function readFig(cache: string): Promise<CommandFacts[]> {
  const folder = join(cache, "fig");
  const build = join(folder, "package", "build");
  if (!existsSync(build)) {
    mkdirSync(folder, { recursive: true });
    const archive = execFileSync("npm", ["pack", "--silent", `${PACKAGE}@${VERSION}`], {
      cwd: folder,
      encoding: "utf8",
    });
    execFileSync("tar", ["xzf", archive.trim()], { cwd: folder });
  }

  async function load(name: string): Promise<FigCommand | undefined> {
    // A folder with an index holds one spec for each version of its tool.
    const versions = existsSync(join(build, name, "index.js")) ? readdirSync(join(build, name)) : [];
    const newest = versions.filter((file) => /^\d.*\.js$/.test(file)).at(-1);
    const path = newest ? join(build, name, newest) : join(build, `${name}.js`);
    const spec = existsSync(path) ? (await import(pathToFileURL(path).href)).default : undefined;
    return spec?.name ? spec : undefined;
  }

  const facts: CommandFacts[] = [];
  async function visit(listed: FigCommand, words: string[], aliases: string[]): Promise<void> {
    const command = { ...listed, ...(typeof listed.loadSpec === "string" && (await load(listed.loadSpec))) };
    facts.push({ words, aliases, source: FIG_SOURCE, ...describe(command) });
    for (const subcommand of listOf(command.subcommands)) {
      const [name, ...others] = sureNames(listOf(subcommand.name).filter((each) => COMMAND_NAME.test(each)));
      // `help` repeats the tree of commands.
      if (name) await visit(name === "help" ? { name } : subcommand, [...words, name], others);
    }
  }
  for (const tool of new Set(readdirSync(build).map((file) => file.replace(/\.js$/, "")))) {
    const spec = COMMAND_NAME.test(tool) && tool !== "index" ? await load(tool) : undefined;
    if (spec) await visit(spec, [tool], []);
  }
  return facts;
}

/** Some lists join different commands, so an alias must look like one. */
function sureNames([name, ...others]: string[]): string[] {
  if (name === undefined) return [];
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");
  const isAlias = (other: string): boolean =>
    isShortened(letters(other), letters(name)) ||
    isShortened(letters(name), letters(other)) ||
    SYNONYMS.some((synonyms) => synonyms.includes(name) && synonyms.includes(other));
  return [name, ...others.filter(isAlias)];
}

function describe({ options, args, parserDirectives }: FigCommand): Pick<CommandFacts, "options" | "order" | "traits"> {
  const runsProgram = listOf(args).some(({ isCommand, isScript }) => isCommand || isScript);
  return {
    options: listOf(options).flatMap(optionsOf),
    order: listOf(options).map(({ name, exclusiveOn }) => [...listOf(name), ...listOf(exclusiveOn)]),
    traits: {
      ...((runsProgram || parserDirectives?.optionsMustPrecedeArguments) && { options_first: true }),
      ...(parserDirectives?.flagsArePosixNoncompliant && { bundles: false }),
    },
  };
}

function optionsOf(option: FigOption): HelpOption[] {
  const written = listOf(option.name).map((name) => name.replace(/=$/, ""));
  const groups = groupNames(
    written.filter((name) => FLAG.test(name)),
    true,
  );
  const rule = groups.length > 1 && option.args ? {} : ruleOf(option);
  return groups.map((group) => ({ ...group, ...rule, ...(option.isPersistent && { inherited: true }) }));
}

function ruleOf({ args, name, description = "", requiresSeparator, requiresEquals }: FigOption): ValueRule {
  const [first, ...more] = listOf(args);
  if (!first) return SPEAKS_OF_VALUE.test(description) || `${name}`.includes("=") ? {} : { arity: 0 };
  if (first.isOptional && (requiresSeparator || requiresEquals) && listOf(name).length === 1) {
    return { arity: 1, attached: true };
  }
  // A switch may be listed with the `true` that it can take.
  if (listOf(first.suggestions).includes("true")) return {};
  // Several arguments often stand for the parts of one word.
  return first.isOptional || first.isVariadic || more.length > 0 ? {} : { arity: 1 };
}
