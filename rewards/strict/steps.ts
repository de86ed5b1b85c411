import { ACTIONS, type Expression, selectsNoFolder } from "../invocation/find-expression.js";
import { inCanonicalOrder, printOption } from "../invocation/print.js";
import { assignRoles, rolesOf } from "../invocation/roles.js";
import {
  type Command,
  type Form,
  type FormKind,
  type Invocation,
  ITEM,
  isNestedCommand,
  type Option,
  type Redirect,
  type Value,
} from "../invocation/tree.js";
import { isPath } from "../invocation/value-types.js";
import { NONE } from "../shell/script.js";
import { maySplit } from "../shell/word.js";

// What is compared is a list of steps: each program that a command starts, nested ones included. Forms that are
// close give the same steps, and differ only in each step's `forms`.

export interface Step {
  node: Invocation;
  parent: Step | undefined;
  /** The option of its parent that starts it. */
  via: Option | undefined;
  depth: number;
  /** How it is joined to the step before: an operator, or the way in which it is nested. */
  link: string;
  /** The operators and keywords after it, where it is the last of its line. */
  closing: string;
  assignments: readonly Value[];
  options: readonly Option[];
  operands: readonly Value[];
  redirections: readonly Redirect[];
  forms: readonly Form[];
}

const isOwnWord = (value: Value): boolean => !isNestedCommand(value);

const privilegeOf = ({ forms }: Step): string[] =>
  forms.flatMap(({ kind, text }) => (kind === "privilege" ? text : []));

/** `sudo tool` is one step, with `sudo`'s options among the tool's. */
function stepOf(node: Invocation, parent: Step | undefined, link: string): Step {
  const { assignments, options, operands, redirections } = node;
  const inner =
    node.spec.rules.elevates && operands.at(-1)?.type === "command" && operands.at(-1)?.nested[0]?.stages[0];
  if (!inner) {
    const depth = parent ? parent.depth + 1 : 0;
    return {
      node,
      parent,
      via: undefined,
      depth,
      link,
      closing: "",
      assignments,
      options,
      operands,
      redirections,
      forms: node.order ? [node.order] : NONE,
    };
  }
  const step = stepOf(inner, parent, link);
  const text = [node.name, ...privilegeOf(step)].join(" ");
  step.assignments = [...assignments, ...operands.slice(0, -1), ...step.assignments];
  step.options = [...options, ...step.options];
  step.redirections = redirections;
  step.forms = [
    ...step.forms.filter(({ kind }) => kind !== "privilege"),
    {
      kind: "privilege",
      text: assignments.length > 0 ? `${text} after ${assignments.length} assignments` : text,
      parts: [node],
    },
  ];
  return step;
}

function addLine(steps: Step[], { stages, closing }: Command, parent?: Step, opening = "", via?: Option): void {
  for (let index = 0; index < stages.length; index++) {
    const node = stages[index] as Invocation;
    const step = stepOf(node, parent, index === 0 ? opening + node.stage.connector : node.stage.connector);
    if (index === stages.length - 1) step.closing = closing;
    step.via = via;
    steps.push(step);
    addNested(steps, step);
    if (step.options.length > 0) foldDestination(step);
  }
}

const hasNested = ({ nested }: Value): boolean => nested.length > 0;

function addNested(steps: Step[], step: Step): void {
  const add = (value: Value, via?: Option): void => {
    const opening = !isNestedCommand(value) ? "$(" : via ? `${via.key} ${value.text}` : "runs";
    for (const command of value.nested)
      addLine(steps, command, step, opening, isNestedCommand(value) ? via : undefined);
  };
  add(step.node.tool);
  for (const value of step.assignments) add(value);
  if (step.options.some(({ values }) => values.some(hasNested))) {
    // Options may change places, so their commands are listed in an order that does not.
    const { options, node } = step;
    const sorted = node.spec.rules.ordered
      ? options
      : options.toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
    for (const option of sorted) for (const value of option.values) add(value, option);
  }
  for (const value of step.operands) add(value);
  for (const { target } of step.redirections) add(target);
  if (!step.operands.every(isOwnWord)) step.operands = step.operands.filter(isOwnWord);
}

function addForm(step: Step, kind: FormKind, text: string, parts: readonly object[]): void {
  step.forms = [...step.forms, { kind, text, parts }];
}

const has = ({ node, options }: Step, property: "filter" | "per_file"): boolean =>
  node.spec.rules[property] === true &&
  options.every(({ spec }) => spec.rules[property] !== false && spec.arity !== undefined);

/** Gives a filter that has no file this one, as an operand or, where it takes none, as its input. */
function giveInput(step: Step, file: Value, text: string, parts: readonly object[]): boolean {
  const { node, operands, redirections } = step;
  if (!has(step, "filter") || maySplit(file.text.replaceAll("\0u", "")) || hasNested(file)) return false;
  const words = [...node.parsed.operands, ""];
  const roles = assignRoles(rolesOf(node.parsed), words);
  const role = roles[words.length - 1];
  if (roles.slice(0, -1).some(({ type }) => isPath(type)) || (role && !isPath(role.type) && !role.many)) return false;
  if (role) step.operands = [...operands, file];
  else if (text === "<") return false;
  else step.redirections = [{ operator: "<", target: file }, ...redirections];
  addForm(step, "input", text, parts);
  return true;
}

/** `cat f | tool` and `tool < f` become `tool f`. Returns whether the step before is no longer needed. */
function foldInput(before: Step | undefined, step: Step): boolean {
  const inputs = step.redirections.filter(({ operator }) => operator[0] === "<");
  const [input] = inputs;
  if (input) {
    if (
      inputs.length === 1 &&
      input.operator === "<" &&
      step.link !== "|" &&
      giveInput(step, input.target, "<", [input])
    ) {
      step.redirections = step.redirections.filter((each) => each !== input);
    }
    return false;
  }
  if (before?.node.name !== "cat" || step.link !== "|" || before.link === "|" || before.depth !== step.depth)
    return false;
  const [file, ...others] = before.operands;
  const extras = others.length + before.options.length + before.redirections.length + before.assignments.length;
  if (!file || extras > 0 || file.text === "-") return false;
  const text = [...privilegeOf(before), "cat"].join(" ");
  if (!giveInput(step, file, text, [before.node, step.node.stage])) return false;
  step.link = before.link;
  step.via = before.via;
  return true;
}

/** `cp -t d f` becomes `cp f d`. */
function foldDestination(step: Step): void {
  const { node, options, operands } = step;
  const near = node.spec.operands.find((role) => role.near)?.near;
  const uses = near ? options.filter(({ spec }) => spec.id === node.spec.option(near)?.id) : NONE;
  const [use] = uses;
  if (!use?.values[0] || uses.length > 1 || operands.length === 0) return;
  step.options = options.filter((option) => option !== use);
  step.operands = [...operands, use.values[0]];
  addForm(step, "destination", use.spec.id, [use]);
}

const isFind = (step: Step | undefined): step is Step => step?.node.expression !== undefined;

/** Makes `child` the command that `find` hands each name to, in the way that `text` says. */
function handOver(find: Step, child: Step, text: string, parts: readonly object[]): void {
  const noFolder = selectsNoFolder(find.node.expression as Expression);
  const takesNames = child.operands.filter((value) => value.text === ITEM).length === 1;
  const isPerFile = has(child, "per_file") && takesNames && (text !== "-delete" || noFolder);
  child.link = isPerFile && !text.startsWith("-ok") ? "for each" : text;
  if (!isPerFile) return;
  // `-f` and `-r` change nothing for a file that has just been found.
  const isIdle = ({ spec }: Option): boolean =>
    noFolder && child.node.name === "rm" && /^--(?:force|recursive)$/.test(spec.id);
  const idle = child.options.filter(isIdle);
  child.options = child.options.filter((option) => !isIdle(option));
  addForm(child, "batching", [text, ...idle.map(printOption).sort()].join(" "), [...parts, ...idle]);
}

function foldExec(child: Step): void {
  const { parent, via } = child;
  if (!isFind(parent) || !via || via !== parent.options.at(-1) || via.negated || !/^-(?:exec|ok|delete)$/.test(via.key))
    return;
  const ending = via.values[0]?.text as string;
  if (ending === "") return;
  parent.options = parent.options.slice(0, -1);
  handOver(parent, child, via.key === "-delete" ? via.key : `${via.key} ${ending}`, [via]);
}

/** `find | xargs tool` becomes `find -exec tool`. Returns whether `xargs` is no longer needed. */
function foldXargs(find: Step | undefined, xargs: Step | undefined, child: Step): boolean {
  if (!isFind(find) || xargs?.node.spec.rules.language !== "xargs" || child.parent !== xargs || child.link !== "runs")
    return false;
  const actions = find.options.filter(({ key }) => ACTIONS.has(key));
  const [print] = actions;
  const usesNul = xargs.options.some(({ key }) => key === "--null");
  const printsNames = print
    ? actions.length === 1 &&
      print === find.options.at(-1) &&
      print.key === (usesNul ? "-print0" : "-print") &&
      !print.negated
    : !usesNul;
  const isPlain = ({ spec, key, level, values, without }: Option): boolean =>
    without === "same" ||
    (key === "--delimiter"
      ? /^(?:\\n|\n)$/.test(values[0]?.text ?? "")
      : spec.arity !== undefined && spec.rules.per_file !== false && level === 0);
  if (
    !printsNames ||
    xargs.link !== "|" ||
    xargs.depth !== find.depth ||
    xargs.assignments.length > 0 ||
    !xargs.options.every(isPlain)
  )
    return false;
  if (find.redirections.some(({ operator }) => operator[0] !== "2")) return false;

  const listed = inCanonicalOrder(xargs.options.filter(({ without }) => without !== "same")).map(printOption);
  const redirected = xargs.redirections.length > 0 ? [`with ${xargs.redirections.length} redirections`] : [];
  const text = [...privilegeOf(xargs), "xargs", ...listed, ...redirected].join(" ");
  if (print) find.options = find.options.slice(0, -1);
  find.redirections = [...find.redirections, ...xargs.redirections];
  find.closing = xargs.closing;
  child.parent = find;
  handOver(find, child, text, [xargs.node, xargs.node.stage, ...xargs.options, ...actions]);
  return true;
}

export function stepsOf(command: Command): Step[] {
  const listed: Step[] = [];
  addLine(listed, command);
  if (listed.length === 1 && listed[0]?.redirections.length === 0) return listed;
  const steps: Step[] = [];
  for (const step of listed) {
    if (foldXargs(steps.at(-2), steps.at(-1), step) || foldInput(steps.at(-1), step)) steps.pop();
    else foldExec(step);
    steps.push(step);
  }
  return steps;
}
