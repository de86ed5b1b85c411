import type { FormatFailure } from "../explanation.js";

/** What a profile finds in a reply, before any command is compared. */
export interface Reply {
  answer: string | null;
  /** Null when `format_exact` is 1. */
  formatFailure: FormatFailure | null;
  formatApprox: number;
}
