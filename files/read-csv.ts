import { pipeline, Readable } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { columnNamer, STRUCTURED_COLUMNS } from "./column-names.js";
import { unmarkFormula } from "./formula-mark.js";
import { reprAsJson } from "./python-literal.js";
import { fileError, type Located } from "./records.js";
import { splitCellGuard } from "./split-cells.js";
import { countLineBreaks, readTextChunks } from "./text.js";

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_SEARCH_LINES = 30;
const BATCH_ROWS = 500;
/** A table copied from a chat keeps the end of its code block. The start passes for a title. */
const FENCE = /^\s*(?:`{3,}|~{3,})\s*$/;
const LONE_QUOTE = 'a quote inside a quoted cell must be doubled, as in "grep ""a b"" file"';
const CSV_CAUSES: Record<string, string> = {
  CSV_QUOTE_NOT_CLOSED: "a quoted cell is never closed",
  CSV_NON_TRIMABLE_CHAR_AFTER_CLOSING_QUOTE: LONE_QUOTE,
};

/** People who type a table put spaces around its separators, and leave a command's quotes bare in an unquoted cell. */
function dialect(delimiter: string): Options {
  return {
    delimiter,
    trim: delimiter !== "\t",
    relax_column_count: true,
    relax_quotes: true,
    record_delimiter: ["\r\n", "\n"],
  };
}

/** The parser gives up on `"grep "a b" file"` and keeps its outer quotes, which would make it another command. */
function keptItsQuotes(cell: string, raw: string): boolean {
  return cell.startsWith('"') && cell.endsWith('"') && !raw.includes(`"${cell.replaceAll('"', '""')}"`);
}

interface Header {
  line: number;
  delimiter: string;
  cells: string[];
}

/** Streams a table whose separator is a comma, semicolon, tab or bar. Cells are text, and blank rows are passed over. */
export async function* readCsv(
  path: string,
  expected: readonly string[],
  commands: readonly string[],
): AsyncGenerator<Located[]> {
  const chunks = unixText(path);
  try {
    const head = (await chunks.next()).value ?? "";
    const lines = head.split("\n");
    const nameOf = columnNamer(expected);
    const header = findHeader(lines, (cell) => expected.includes(nameOf(cell)));
    if (!header) return;
    const names = header.cells.map(unmarkFormula).map(nameOf);
    const repeated = names.find((name, index) => name !== "" && names.indexOf(name) !== index);
    if (repeated) throw fileError(path, header.line, `two columns are named ${repeated}; rename or remove one`);
    const body = async function* () {
      yield lines.slice(header.line).join("\n");
      yield* chunks;
    };
    yield* readBody(path, body(), header, names, commands);
  } finally {
    await chunks.return();
  }
}

/** Where lines end in a line feed alone, a carriage return inside a cell is part of its text. */
async function* unixText(path: string): AsyncGenerator<string, void> {
  let hasReturns: boolean | undefined;
  for await (const { text } of readTextChunks(path)) {
    hasReturns ??= /^[^\n]*\r/.test(text);
    yield hasReturns ? text.replace(/\r\n?/g, "\n") : text;
  }
}

/** The line and separator that give the most expected column names, or else the most cells. Titles may stand above. */
function findHeader(lines: string[], isExpected: (cell: string) => boolean): Header | undefined {
  let best: Header | undefined;
  let bestRank = 0;
  lines.slice(0, HEADER_SEARCH_LINES).forEach((text, index) => {
    // Two known names make a header, whatever a cell further down may hold.
    if (bestRank >= 2) return;
    for (const delimiter of DELIMITERS) {
      const [cells = []] = parseAll(text, { ...dialect(delimiter), skip_records_with_error: true });
      const filled = cells.filter((cell) => cell.trim() !== "").length;
      // Without a known name, only the first line that holds anything can be the header.
      const tieBreak = !best || best.line === index + 1 ? filled / (filled + 1) : 0;
      const rank = cells.filter(isExpected).length + tieBreak;
      if (rank <= bestRank) continue;
      best = { line: index + 1, delimiter, cells };
      bestRank = rank;
    }
  });
  return best;
}

async function* readBody(
  path: string,
  text: AsyncIterable<string>,
  header: Header,
  names: string[],
  commands: readonly string[],
): AsyncGenerator<Located[]> {
  const { delimiter } = header;
  const refuseSplitCell = splitCellGuard(path, { names, delimiter, commands });
  let nextLine = header.line + 1;
  // Counted as rows are parsed, so that a parse error, which overtakes rows still queued, is given the right line.
  const locateRow = ({ record: cells, raw }: { record: string[]; raw: string }): Located<string[]> | null => {
    const line = nextLine;
    if (cells.some((cell) => keptItsQuotes(cell, raw))) throw fileError(path, line, `not valid CSV (${LONE_QUOTE})`);
    nextLine += cells.reduce((count, cell) => count + countLineBreaks(cell), 1);
    const repeatsHeader = header.cells.every((cell, index) => cell.trim() === cells[index]?.trim());
    if (repeatsHeader || cells.every((cell) => cell.trim() === "" || FENCE.test(cell))) return null;
    refuseSplitCell(line, cells, raw);
    return { line, record: cells.map(unmarkFormula) };
  };
  const parser = parse({ ...dialect(delimiter), raw: true, on_record: locateRow as never });
  const rows: AsyncIterable<Located<string[]>> = pipeline(Readable.from(text), parser, () => {});
  let batch: Located[] = [];
  try {
    for await (const { line, record: cells } of rows) {
      const named = cells
        .map((cell, index) => [names[index], STRUCTURED_COLUMNS.has(names[index]) ? reprAsJson(cell) : cell])
        .filter(([name]) => name);
      if (batch.push({ line, record: Object.fromEntries(named) }) < BATCH_ROWS) continue;
      yield batch;
      batch = [];
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw fileError(path, nextLine, `not valid CSV (${CSV_CAUSES[error.code] ?? error.message})`);
  }
  if (batch.length > 0) yield batch;
}
