import { oneLine } from "../../files/printable.js";

/** Tells the user something on stderr. Names in the message come from their files, so it is made safe to print. */
export function notice(message: string): void {
  console.error(`note: ${oneLine(message)}`);
}
