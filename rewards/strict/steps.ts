import { compareText } from "../collections.js";
import { elevatedBy } from "../invocation/program.js";
import { type Command, type Invocation, isNestedCommand, type Option, type Value } from "../invocation/tree.js";
import { NONE } from "../shell/script.js";
import { foldCat, foldDestination, foldExec, foldInput, foldKeyword, foldXargs, privilegeOf } from "./close-forms.js";
import type { Step } from "./step.js";

const isOwnWord = (value: Value): boolean => !isNestedCommand(value);

/** `sudo tool` is one step, with `sudo`'s options among the tool's. */
function stepOf(node: Invocation, parent: Step | undefined, link: string): Step {
  const { assignments, options, operands, redirections } = node;
  const inner = elevatedBy(node);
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
    if (node.stage.isKeyword) foldKeyword(step);
    if (step.options.length > 0) foldDestination(step);
  }
}

const hasNested = ({ nested }: Value): boolean => nested.length > 0;

function addNested(steps: Step[], step: Step): void {
  const add = (value: Value, via?: Option): void => {
    for (const command of value.nested) {
      if (isNestedCommand(value)) addLine(steps, command, step, via ? `${via.key} ${value.text}` : "runs", via);
      else addLine(steps, command, step, "$(");
    }
  };
  add(step.node.tool);
  for (const value of step.assignments) add(value);
  if (step.options.some(({ values }) => values.some(hasNested))) {
    // Options may change places, so their commands are listed in an order that does not.
    const { options, node } = step;
    const sorted = node.spec.rules.ordered ? options : options.toSorted((a, b) => compareText(a.key, b.key));
    for (const option of sorted) for (const value of option.values) add(value, option);
  }
  for (const value of step.operands) add(value);
  for (const { target } of step.redirections) add(target);
  if (!step.operands.every(isOwnWord)) step.operands = step.operands.filter(isOwnWord);
}

/** What is compared: a command's programs in source order, each followed by those nested in it. */
export function stepsOf(command: Command): Step[] {
  const listed: Step[] = [];
  addLine(listed, command);
  if (listed.length === 1 && listed[0]?.redirections.length === 0) return listed;
  const steps: Step[] = [];
  for (const step of listed) {
    if (foldXargs(steps.at(-2), steps.at(-1), step) || foldCat(steps.at(-1), step)) steps.pop();
    else foldExec(step);
    if (step.redirections.length > 0) foldInput(step);
    steps.push(step);
  }
  return steps;
}
