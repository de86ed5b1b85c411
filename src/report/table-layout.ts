/** What a page needs to know of a column to fit it in. */
export interface ColumnShape {
  heading: string;
  isNumeric: boolean;
  cells: readonly { text: string; detail?: string }[];
}

export interface TableLayout {
  /** The leading columns, which say what a row is. */
  nameColumns: number;
  /** The least that each column needs, in characters. */
  widths: number[];
  fitsPhone: boolean;
  /** The columns of each part that fits across a sheet of paper. Every part repeats the names. */
  sheets: number[][];
}

// In characters of the sizes that assets/report/page.css sets, in a wide font, on A4 and on a screen of 360 pixels.
const SHEET_WIDTH = 104;
const PHONE_WIDTH = 38;
const PADDING = 2;
const DETAIL_SIZE = 0.8;

/** Longer text wraps, and so does a longer word of a heading. */
const TEXT_WIDTH = 22;
const HEADING_WIDTH = 11;
const MOST_NAME_COLUMNS = 3;

const longest = (texts: readonly string[]): number => texts.reduce((most, text) => Math.max(most, text.length), 0);

function widthOf({ heading, isNumeric, cells }: ColumnShape): number {
  const text = longest(cells.map(({ text }) => text));
  const detail = Math.ceil(DETAIL_SIZE * longest(cells.map(({ detail }) => detail ?? "")));
  const body = isNumeric ? Math.max(text, detail) : Math.min(text, TEXT_WIDTH);
  return Math.max(body, Math.min(longest(heading.split(" ")), HEADING_WIDTH)) + PADDING;
}

export function layOut(columns: readonly ColumnShape[]): TableLayout {
  const widths = columns.map(widthOf);
  const total = (chosen: readonly number[]): number => chosen.reduce((sum, at) => sum + (widths[at] as number), 0);
  const all = [...columns.keys()];
  // A rank may stand before the name. A table of nothing but text is named by its first column.
  const firstScore = columns.findIndex(({ isNumeric }, at) => isNumeric && columns[at - 1]?.isNumeric === false);
  const nameColumns = firstScore < 0 ? 1 : Math.min(firstScore, MOST_NAME_COLUMNS);
  const names = all.slice(0, nameColumns);
  function split(width: number): number[][] {
    const sheets = [[...names]];
    for (const column of all.slice(nameColumns)) {
      const sheet = sheets.at(-1) as number[];
      if (sheet.length > nameColumns && total([...sheet, column]) > width) sheets.push([...names, column]);
      else sheet.push(column);
    }
    return sheets;
  }
  // The narrowest parts that are no more in number, so that the last is not one stray column.
  const count = split(SHEET_WIDTH).length;
  let width = SHEET_WIDTH;
  while (count > 1 && width > 0 && split(width - 1).length === count) width--;
  return { nameColumns, widths, fitsPhone: total(all) <= PHONE_WIDTH, sheets: split(width) };
}
