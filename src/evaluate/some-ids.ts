import { oneLine } from "../../files/printable.js";

const SHOWN = 10;

/** The first few, for a message. */
export function someIds(ids: readonly string[]): string {
  const shown = oneLine(ids.slice(0, SHOWN).join(", "));
  return ids.length > SHOWN ? `${shown} and ${ids.length - SHOWN} more` : shown;
}
