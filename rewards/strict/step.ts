import type { Form, Invocation, Option, Redirect, Value } from "../invocation/tree.js";

/** One program that a command starts. Ways of writing it that are close give the same step, apart from `forms`. */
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
