import { quoteText } from "../shell/word.js";
import type { Call } from "./calls.js";
import { type Found, nothingFound, type ReadingContext, type ShellTool } from "./types.js";

/** The usual names of a shell tool and of its argument. Prompts offer the first. */
export const SHELL_TOOLS = [
  ...["bash", "shell", "sh", "terminal", "exec", "execute_bash", "execute_command", "execute_shell", "exec_command"],
  ...["run_command", "run_bash", "run_shell", "run_shell_command", "run_terminal_cmd", "shell_command", "bash_command"],
  "container.exec",
];
export const SHELL_ARGUMENTS = ["command", "cmd"];

export const offeredTool = ({ shellTool, shellArgument }: ShellTool): { name: string; argument: string } => ({
  name: shellTool ?? (SHELL_TOOLS[0] as string),
  argument: shellArgument ?? (SHELL_ARGUMENTS[0] as string),
});

const SHELL_WITH_SCRIPT = /^(?:\/(?:usr\/)?bin\/)?(?:ba|z)?sh -l?c$/;
/** Each call runs alone, so a command cannot go on in the next. */
const UNFINISHED_COMMAND = /(?:[\\|]|&&)$/;

/** The command of a call to a shell tool. Undefined for any other call. */
export function commandOf(call: Call, { shellTool, shellArgument }: ShellTool = {}): string | undefined {
  if (shellTool ? call.name !== shellTool : !SHELL_TOOLS.includes(call.name.toLowerCase())) return undefined;
  const names = shellArgument ? [shellArgument] : SHELL_ARGUMENTS;
  const [command, rival] = names.map((name) => call.arguments?.[name]).filter((value) => value != null);
  if (rival !== undefined) return undefined;
  if (typeof command === "string") return command.trim();
  if (!Array.isArray(command) || !command.every((word) => typeof word === "string")) return undefined;
  const isScript = command.length === 3 && SHELL_WITH_SCRIPT.test(`${command[0]} ${command[1]}`);
  return isScript ? command[2]?.trim() : command.map((word) => quoteText(word)).join(" ");
}

export function readToolCalls({ calls, textFollowsCalls, settings }: ReadingContext): Found {
  if (calls.length === 0) return nothingFound("missing_output");
  const commands: string[] = [];
  const strays: Call[] = [];
  for (const [index, call] of calls.entries()) {
    const command = commandOf(call, settings);
    if (command === undefined || (index < calls.length - 1 && UNFINISHED_COMMAND.test(command))) strays.push(call);
    else commands.push(command);
  }
  const answer = commands.join("\n").trim();
  if (answer === "") return nothingFound(commands.length > 0 ? "blank_output" : "malformed_output", 1, 1);
  return { answer, failure: null, opens: 1, closes: 1, goesOn: textFollowsCalls, strays };
}

/** The line before a stray call's command is in no truth, so that the call can never complete an answer. */
export function withStrays(answer: string, strays: readonly Call[], settings: ShellTool): string {
  const lines = strays.map((call) => {
    const name = call.name.slice(0, 64).replace(/[^\w.-]/g, "_");
    return `stray-tool-call ${name}\n${commandOf(call, settings) ?? ""}`.trim();
  });
  return [answer, ...lines].join("\n");
}
