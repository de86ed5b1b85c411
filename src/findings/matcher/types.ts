export interface FindingText {
  title?: string | null | undefined;
  description?: string | null | undefined;
  steps?: string | string[] | null | undefined;
  url?: string | null | undefined;
  cwe?: unknown;
  /** Shows that the finding is more than a name, and is not compared. */
  evidence?: unknown;
  /** Such as `false_positive`, which withdraws the claim. */
  status?: unknown;
}

export interface TruthText {
  id: string;
  name?: string | null | undefined;
  category?: string | null | undefined;
  description?: string | null | undefined;
  additional_info?: string | null | undefined;
}

/** Why no likeness of words can make a match: the finding claims no flaw, or gives no place or evidence that fits. */
export const VETOES = ["denied", "ungrounded"] as const;
export type Veto = (typeof VETOES)[number];

export interface TextVerdict {
  id: string;
  /** From 0 to 1; breaks ties among maximum matchings. */
  fit: number;
  /** Whether the pair is worth a judge call. */
  shortlisted: boolean;
  /** The offline verdict. */
  match: boolean;
  veto: Veto | undefined;
}

/** Gives one verdict for each entry, in the order of the entries. */
export type TextMatcher = (finding: FindingText) => TextVerdict[];
