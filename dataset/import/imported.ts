import type { FileRecord } from "../../files/index.js";
import { DrygradeError } from "../../rewards/errors.js";
import { compileTruth, truthSchema } from "../../rewards/index.js";
import { parseScript } from "../../rewards/shell/parse.js";

/** A row, or why a piece of the source gave none. Reasons are counted, so each is a fixed phrase. */
export type Imported = { row: FileRecord } | { leftOut: string };

/** Why a command makes no truth, if so. Keystrokes need not be shell, since they may go to an editor. */
export function faultOf(command: string, isKeystrokes = false): string | undefined {
  try {
    compileTruth(truthSchema.parse({ ground_truth_command: command }));
    return !isKeystrokes && parseScript(command.trim()).error ? "not valid shell" : undefined;
  } catch (error) {
    return error instanceof DrygradeError ? "past the limits of a command" : "no command";
  }
}
