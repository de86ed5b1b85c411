import {
  type AnswerFormat,
  commandOf,
  DEFAULT_SETTINGS,
  readReply,
  type Truth,
  terminusTurn,
  toCall,
} from "../../rewards/index.js";
import { type ChatMessage, structured } from "./conversation.js";

/** What a recorded reply did, as the fields of a truth. */
export type Action = Pick<Truth, "ground_truth_command" | "task_complete" | "shell_tool" | "shell_argument"> & {
  answer_format: AnswerFormat;
};

/** A sentence starts with a capital and another word, and ends in a stop. No command does all three. */
const PROSE = /^(?:[A-Z][a-z'’]*[,:!.]?(?:\s[\s\S]*[\w`'")])?[.!?:]|[A-Z][a-z'’]*,? [a-z]+ [a-z]+ [\s\S]*)$/;
const FENCE_LANGUAGE = /```([a-z][\w+-]{0,32})\r?\n/gi;
const SHELL_LANGUAGE = /^(?:(?:\w+_)?bash(?:_\w+)?|sh|shell|zsh)$/i;
/** A command that writes a Markdown file holds fences of its own. */
const FENCE_IN_HEREDOC = /^[^`]{0,4096}?<<[^`]{0,4096}```/;

function read(message: ChatMessage, answerFormat: AnswerFormat, truth: Truth = { ground_truth_command: "" }) {
  return readReply([message], truth, { ...DEFAULT_SETTINGS, answerFormat, reasoning: "prose" });
}

function answerIn(message: ChatMessage, format: AnswerFormat): string | undefined {
  const { answer, formatFailure } = read(message, format);
  return answer === null || formatFailure === "wrong_format" || formatFailure === "stray_tool_call"
    ? undefined
    : answer;
}

/** The tool as the recording names it, so that a prompt offers the one that its history calls. */
function shellToolOf({ tool_calls }: ChatMessage): Pick<Action, "shell_tool" | "shell_argument"> {
  const calls = tool_calls?.map(toCall) ?? [];
  const [call] = calls;
  if (!call || calls.some(({ name }) => name !== call.name)) return {};
  const argument = Object.keys(call.arguments ?? {}).find(
    (name) => commandOf(call, { shellArgument: name }) === commandOf(call),
  );
  return { shell_tool: call.name, shell_argument: argument };
}

/** The commands of an assistant's message, in whichever answer format it has. Undefined where it gives none. */
export function actionOf(message: ChatMessage): Action | undefined {
  const asText = read(message, "bare");
  if (message.tool_calls || read(message, "tool_call").formatFailure === null) {
    const command = answerIn(message, "tool_call");
    return command ? { ground_truth_command: command, answer_format: "tool_call", ...shellToolOf(message) } : undefined;
  }
  const text = asText.answer;
  if (!text || asText.formatFailure === "stray_tool_call") return undefined;
  if (/\{\s*"(?:commands|analysis|state_analysis)"|"keystrokes"/.test(text)) {
    const turn = terminusTurn(structured(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
    return turn && { ...turn, answer_format: "terminus" };
  }
  const as = (answer_format: AnswerFormat, command: string | undefined): Action | undefined =>
    command === undefined ? undefined : { ground_truth_command: command, answer_format };
  const tagged = as("tags", answerIn(message, "tags"));
  if (tagged) return tagged;
  if (
    !message.content.includes("```") ||
    (FENCE_IN_HEREDOC.test(message.content) && !/^[A-Z][a-z]*[:,]? /.test(text))
  ) {
    return as("bare", PROSE.test(text) ? undefined : text);
  }
  const language = [...message.content.matchAll(FENCE_LANGUAGE)].at(-1)?.[1] ?? "sh";
  return SHELL_LANGUAGE.test(language) ? as("fence", answerIn(message, "fence")) : undefined;
}
