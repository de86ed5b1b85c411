import { hash } from "node:crypto";

/** A short name for any JSON value, which changes when the value does. */
export function digestOf(value: unknown, length = 16): string {
  return hash("sha256", JSON.stringify(value)).slice(0, length);
}
