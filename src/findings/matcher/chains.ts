import { INCIDENTAL } from "./weakness-table.js";
import { familiesOf, findWeaknesses } from "./weaknesses.js";
import { readWords } from "./words.js";

const LINK = /\b(?:via|through|to|enabl\w+|caus\w+|allow\w*|result\w+ in|(?:chained|combined) with|then)\b|->|→|\+/i;

/**
 * For a name such as "File read via SQL injection", the families of weakness in each step. A name of one weakness has
 * no steps, and a remark in brackets is none.
 */
export function findSteps(name: string): Set<string>[] {
  const steps = name
    .replace(/\([^)]*\)/g, " ")
    .split(LINK)
    .map((part) => familiesOf([...findWeaknesses(readWords(part)).names].filter((name) => !INCIDENTAL.has(name))))
    .filter(({ size }) => size > 0);
  return new Set(steps.map((step) => [...step].sort().join())).size > 1 ? steps : [];
}
