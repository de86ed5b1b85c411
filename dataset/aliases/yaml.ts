import { type Document, isPair, visit } from "yaml";

const LISTS = /^(?:options|subcommands|tools)$/;

/** One line for each option, as people write these files. What was read from a file keeps its layout. */
export function specsToYaml(document: Document): string {
  visit(document, {
    Collection(_, node, path) {
      // An empty `{}` has no layout to keep, and would put all that is added to it on one line.
      if (node.range && node.range[1] - node.range[0] > "{}".length) return;
      const keys = path.filter(isPair).map(({ key }) => String(key));
      // Keys alternate between a field and the name of a command or option.
      const isBlock = keys.length % 2 === 1 ? LISTS.test(keys.at(-1) ?? "") : keys.at(-2) !== "options";
      node.flow = node.items.length === 0 || (keys[0] === "tools" && (!isBlock || !isPair(path.at(-1))));
    },
  });
  return document.toString({ lineWidth: 0 });
}
