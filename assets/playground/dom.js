import { RIGHT_TO_LEFT } from "./typed-text.js";

/** Builds an element. Strings among the children become text nodes, so no input is ever read as markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child !== null && child !== undefined) node.append(child);
  return node;
}

export const byId = (id) => document.getElementById(id);

/** Shows the characters that would be invisible, or would reorder their neighbours. */
export const visible = (text) =>
  text.replace(/(?![\t\n])[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0).toString(16)}}`);

/** A command's visible text, with its words in the order that the shell reads them. */
export const inOrder = (text) =>
  visible(text)
    .split(RIGHT_TO_LEFT)
    .map((piece, index) => (index % 2 === 0 ? piece : element("bdi", {}, piece)));

/** Runs `task` once typing pauses, and aborts the run before it, so that a slow answer never replaces a newer one. */
export function latestOnly(task, pauseMilliseconds = 120) {
  let controller;
  let timer;
  return () => {
    controller?.abort();
    clearTimeout(timer);
    controller = new AbortController();
    timer = setTimeout(task, pauseMilliseconds, controller.signal);
  };
}
