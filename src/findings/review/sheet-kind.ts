import { ACCEPT_OR_REJECT, type Decided, type SheetKind } from "../../review/sheet.js";

type Column = "finding_id" | "entry_id" | "cvss";
type Word = "accept" | "reject" | "new";

export const PAIRS: SheetKind<Column, Word> = {
  columns: ["finding_id", "entry_id", "cvss"],
  idOf: ({ finding_id, entry_id }) => `${finding_id} ${entry_id}`,
  decisions: {
    accept: [...ACCEPT_OR_REJECT.accept, "match"],
    reject: [...ACCEPT_OR_REJECT.reject, "no match"],
    new: ["new entry", "add"],
  },
};

export type DecidedLine = Decided<Column, Word>;
