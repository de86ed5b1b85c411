import { STRUCTURED_COLUMNS } from "./column-names.js";
import { fileError } from "./records.js";

export interface TableShape {
  /** The header's names. A column without one has an empty name. */
  names: readonly string[];
  delimiter: string;
  /** The names that a column of commands may have, likeliest first. */
  commands: readonly string[];
}

const isBlank = (cell: string | undefined): boolean => !cell?.trim();

/**
 * Gives a function that refuses a row where a separator left unquoted, as in `nmap -p 80,443 host`, may have cut a
 * cell in two and moved its tail into the next column. Call it with each row in turn.
 */
export function splitCellGuard(path: string, { names, delimiter, commands }: TableShape) {
  const quote = `quote cells that contain "${delimiter === "\t" ? "\\t" : delimiter}"`;
  const last = names.findLastIndex((name) => name !== "");
  const command = names.indexOf(commands.find((name) => names.includes(name)) as string);
  // A tail can hide only in a column that rows may leave empty.
  const hasRoomForTail = last > 1 && last !== command;
  const next = command < 0 || command === last || STRUCTURED_COLUMNS.has(names[command + 1]) ? -1 : command + 1;
  let stopsAtCommand: number | undefined;
  let goesOn: number | undefined;

  return (line: number, cells: readonly string[], raw: string): void => {
    // A nameless first column is a data frame's index. Text in any other is the tail of a split cell.
    if (cells.some((cell, index) => index > 0 && !names[index] && !isBlank(cell))) {
      throw fileError(path, line, `more cells than the header names; ${quote}`);
    }
    if (cells.length > names.length && hasRoomForTail) {
      const counts = `${cells.length} cells under a header of ${names.length}`;
      throw fileError(path, line, `${counts}; ${quote}, or remove the separator at the end of the line`);
    }
    if (next < 0 || delimiter === "\t") return;
    if (cells.length === next) stopsAtCommand ??= line;
    else if (!isBlank(cells[next]) && raw.includes(`${cells[command]}${delimiter}`)) goesOn ??= line;
    if (stopsAtCommand === undefined || goesOn === undefined) return;
    const doubt = `its cell under ${names[next]} may be the rest of the command, as line ${stopsAtCommand} has none`;
    throw fileError(path, goesOn, `${doubt}; ${quote}, or give every line all ${names.length} cells`);
  };
}
