import { compileTruth, lastSegment, readTruth, type StageReading, type Truth } from "../../rewards/index.js";
import { type HelpOption, readHelpText } from "../help-text/index.js";

/** What one source says about one option of one tool. */
export interface Claim extends HelpOption {
  tool: string;
  /** `help text`, or the row whose labels say so. */
  source: string;
  /** The source shows a value joined to its flag, so the option may be one whose value is optional. */
  joined?: boolean;
}

export const HELP_SOURCE = "help text";

/** The flags after these programs belong to the script that they run. */
export const INTERPRETER = /^(?:java|python[\d.]*|perl|ruby|node|php|mono|wine|pwsh|(?:ba|z)?sh)$/;
/** A name that the aliases file can hold, and that is one option rather than an option with its value. */
const PLAIN_NAME = /^[^\s|=]+$/;

export function claimsFromHelp(tool: string, text: string): Claim[] {
  return readHelpText(text).options.map((option) => ({ ...option, tool, source: HELP_SOURCE }));
}

/** Only labels that the row's command bears out count, and the arity is the number of words that it shows. */
export function claimsFromLabels(truth: Truth, source: string): Claim[] {
  if (!truth.optional_args) return [];
  const { error, stages } = readTruth(compileTruth(truth));
  // In `run --force|-f`, the shell sees a second program, and the labels fit neither.
  if (error || stages.some(({ tool }) => tool.startsWith("-"))) return [];
  return stages.flatMap((stage) =>
    stage.options.flatMap(({ label, labelled: names, values, attached }) => {
      if (label === null || !names.every((name) => PLAIN_NAME.test(name))) return [];
      return { tool: toolOf(stage, truth), names: [...names], arity: values.length, joined: attached, source };
    }),
  );
}

function toolOf(stage: StageReading, { tool_name }: Truth): string {
  const tool = lastSegment(stage.tool);
  return INTERPRETER.test(tool) && tool_name ? lastSegment(tool_name) : tool;
}
