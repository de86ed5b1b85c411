import { decodeHTMLStrict } from "entities/decode";
import { toolKey } from "../stage.js";

/** What one prompt of a page shows: its command line, and the output under it. */
export interface Session {
  tool: string;
  text: string;
  /** The page presents it as documentation, and not as a step of some other tool's example. */
  documents: boolean;
}

const PROMPT = /^[ \t]*(?:(?:\w+@kali)?:[~/][^\s#$]*[#$]|└─[#$])[ \t]+(\S.*)$/;
const END = /^(?:\s*```|┌──|\{\{%|#{2,6} )/;
const ASKS_FOR_HELP = /^man | (?:--?h(?:elp)?|-\?|help)\s*$/;

export const isKaliPage = (text: string): boolean =>
  /^[ \t]*(?:root@kali)?:~# \S|^(?:kali@kali:~|└─)[#$] \S/m.test(text);

export const isHtml = (text: string): boolean => /^\s*<(?:!doctype html|html)\b/i.test(text);

/** A saved page's code blocks, fenced as in the page's source. */
export function codeBlocksOf(html: string): string {
  const [, ...blocks] = html.split(/<pre\b[^<>]*>/i);
  return blocks
    .map((block) => (block.split(/<\/pre>/i)[0] as string).replace(/<[^<>]*>/g, ""))
    .map((code) => decodeHTMLStrict(code).replaceAll("\u00a0", " "))
    .map((code) => `\`\`\`\n${code}\n\`\`\`\n`)
    .join("");
}

/** Splits a page at its prompts. Unlike KaliBench's chunks, a session ends with its code block. */
export function sessionsOf(page: string, title: string): Session[] {
  const blocks: { command: string; lines: string[] }[] = [];
  const headings = new Set([toolKey(title)]);
  let open: string[] | undefined;
  for (const line of page.split("\n")) {
    const command = PROMPT.exec(line)?.[1]?.trim();
    if (command) {
      open = [];
      blocks.push({ command, lines: open });
    } else if (END.test(line)) open = undefined;
    else open?.push(line);
    if (/^#{2,6} /.test(line)) headings.add(toolKey(line.replace(/^#+/, "")));
  }
  return blocks.map(({ command, lines }) => {
    const [word = ""] = command.split(/\s+/).filter((each) => !/^(?:sudo|man|\w+=.*)$/.test(each));
    const tool = word.slice(word.lastIndexOf("/") + 1);
    const output = lines.join("\n").trimEnd();
    const documents = headings.has(toolKey(tool)) || ASKS_FOR_HELP.test(command) || /^\W*usage\b/im.test(output);
    return { tool, text: output && `root@kali:~# ${command}\n${output}`, documents };
  });
}
