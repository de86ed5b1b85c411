// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe stands before it. Text that
// has such apostrophes already gets one more, so that reading can always take one off.
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;
/** Someone's own words, as in `'-l' gives a long listing`, whose apostrophe is no mark. */
const QUOTATION = /^'[=+\-@][^']*(?<![\s=])'(?!\w)/;

/** Keeps a spreadsheet from running text as a formula. `unmarkFormula` gives the text back. */
export function markFormula(text: string): string {
  if (!FORMULA.test(text) || NEGATIVE_NUMBER.test(text) || QUOTATION.test(text)) return text;
  return QUOTATION.test(`'${text}`) ? `''${text}` : `'${text}`;
}

export function unmarkFormula(cell: string): string {
  if (!cell.startsWith("'") || !FORMULA.test(cell) || QUOTATION.test(cell)) return cell;
  return cell.slice(QUOTATION.test(cell.slice(1)) ? 2 : 1);
}
