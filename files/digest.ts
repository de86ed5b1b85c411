import { createHash } from "node:crypto";

/** A short name for any JSON value, which changes when the value does. */
export function digestOf(value: unknown, length = 16): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, length);
}
