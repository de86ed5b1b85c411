// A spreadsheet saves the id 007 as 7, a long one as 1.23457E+18, and 1-2 as 2-Jan.
import type { Row } from "../../dataset/rows.js";
import { groupBy } from "../../rewards/collections.js";
import { changedColumn, type SheetKind } from "./sheet.js";

const NUMBER_OR_DATE = /^(?=.*\d)(?:[\d .,:/+-]|(?<=\d)e|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)+$/i;

/** The id that a cell held before it was saved, where only one of the `candidates` can be it. */
export function restoredId(cell: string, candidates: readonly string[]): string {
  if (candidates.includes(cell) || !NUMBER_OR_DATE.test(cell)) return cell;
  const [only = cell, other] = candidates.filter((id) => NUMBER_OR_DATE.test(id));
  return other === undefined ? only : cell;
}

/** Ends the message about an id that nothing has. */
export const spreadsheetHint = (cell: string): string =>
  NUMBER_OR_DATE.test(cell) ? ". If a spreadsheet changed the id, as from 007 to 7, open that column as text" : "";

type RowColumn = "custom_id" | "query" | "ground_truth_command";

/** The kind of sheet, with each line's `custom_id` restored: by its query and command, or else by its number. */
export function withIdsOf<Column extends string, Decision extends string>(
  rows: readonly Row[],
  kind: SheetKind<Column | RowColumn, Decision>,
): SheetKind<Column | RowColumn, Decision> {
  const byCommand = groupBy(rows, ({ ground_truth_command }) => ground_truth_command.trim());
  const byNumber = groupBy(rows, ({ custom_id }) => Number(custom_id));
  byNumber.delete(Number.NaN);
  return {
    ...kind,
    restore(cells) {
      const { custom_id: id, ground_truth_command: command } = cells;
      if (!NUMBER_OR_DATE.test(id)) return cells;
      const candidates = (byCommand.get(command) ?? byNumber.get(Number(id)) ?? [])
        .filter(({ query }) => !changedColumn<RowColumn>(cells, { query }))
        .map(({ custom_id }) => custom_id);
      return { ...cells, custom_id: restoredId(id, candidates) };
    },
  };
}
