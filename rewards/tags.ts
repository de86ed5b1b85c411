export const THINK_OPEN = "<think>";
export const THINK_CLOSE = "</think>";
export const OUTPUT_OPEN = "<output>";
export const OUTPUT_CLOSE = "</output>";

export interface TagCounts {
  thinkCloses: number;
  outputOpens: number;
  outputCloses: number;
}

const credit = (count: number): number => (count === 1 ? 0.5 : -1);

export const FULL_TAG_CREDIT = 3 * credit(1);

/** `format_approx`, from −3 to 1.5: each of the three tags earns 0.5 if it occurs once, and −1 otherwise. */
export function tagCredit({ thinkCloses, outputOpens, outputCloses }: TagCounts): number {
  return credit(thinkCloses) + credit(outputOpens) + credit(outputCloses);
}
