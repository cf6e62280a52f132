import { CsvError, parse } from "csv-parse/sync";
import { figure } from "../../terminal.ts";
import { MAX_SHEET_COLUMNS, MAX_SHEET_ROWS } from "../../limits.ts";
import { quoted } from "../../input.ts";
import { readingsOf } from "./sheet-numbers.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** The headings must come within this many rows of the top. */
const HEADING_ROWS = 50;
/** A stat, an effect and a usage. */
const NUMBERS_IN_A_ROW = 3;

export interface Heading {
  /** As it was written. */
  readonly text: string;
  /** In lower case, without a sign of percent. */
  readonly key: string;
  readonly inPercent: boolean;
}

export interface Row {
  /** As a spreadsheet counts, from 1. */
  readonly number: number;
  readonly cells: readonly string[];
}

export interface Sheet {
  readonly headings: readonly Heading[];
  readonly rows: readonly Row[];
}

/** Such as "C4". */
export function cellName(row: Row, column: number): string {
  const letters = (index: number): string =>
    (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
  return `${letters(column)}${row.number}`;
}

function headingOf(text: string): Heading {
  const key = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[([]%[)\]]$|%$/, "")
    .trim();
  return { text, key, inPercent: text.includes("%") };
}

/** Spreadsheets keep a cell from being taken for a formula or a date by writing ="text". */
function tidy(cell: string): string {
  const visible = cell.replace(/[\u200B\u2060]/g, "").trim();
  return visible.replace(/^="(.*)"$/, "$1");
}

interface HeadingRow {
  readonly delimiter: string;
  readonly rowsAbove: number;
  readonly matches: number;
}

/** The row, and the delimiter, that show the most of the expected headings. Whatever stands above it is a title. */
function findHeadings(lines: readonly string[], expected: readonly string[]): HeadingRow | undefined {
  let best: HeadingRow | undefined;
  for (const delimiter of DELIMITERS) {
    lines.slice(0, HEADING_ROWS).forEach((line, index) => {
      const cells = line.split(delimiter).map((cell) => cell.replaceAll('"', "").trim());
      const keys = new Set(cells.map((cell) => headingOf(cell).key));
      const matches = expected.filter((key) => keys.has(key)).length;
      if (matches > (best?.matches ?? 1)) best = { delimiter, rowsAbove: index, matches };
    });
  }
  return best;
}

/** The title is not parsed, so a stray quote in it harms nothing. */
function rowsFrom(lines: readonly string[], { delimiter, rowsAbove }: HeadingRow): Row[] {
  const options = { delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== "\t" };
  try {
    const records = parse(lines.slice(rowsAbove).join("\n"), options);
    return records.map((cells, index) => ({ number: rowsAbove + index + 1, cells: cells.map(tidy) }));
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const row = rowsAbove + Number(cause.records) + 1;
    throw new Error(`row ${row}: a quote opens and never closes. Close or remove it.`, { cause });
  }
}

/** Two stray quotes make one cell of all the rows between them, which would be lost without a word. */
function refuseSwallowedRows(row: Row, delimiter: string): void {
  const isNumber = (piece: string): boolean => Object.keys(readingsOf(piece)).length > 0;
  const column = row.cells.findIndex(
    (cell) =>
      cell.includes("\n") &&
      cell.replaceAll("\n", delimiter).split(delimiter).filter(isNumber).length >= NUMBERS_IN_A_ROW,
  );
  if (column < 0) return;
  throw new Error(`cell ${cellName(row, column)}: a quote opens, and closes only in a later row. Close or remove it.`);
}

function isData({ cells }: Row, headings: readonly Heading[]): boolean {
  const filled = cells.filter((cell) => cell !== "");
  const isComment = filled.length === 1 && /^(#(?!\d)|```)/.test(cells[0] ?? "");
  const repeatsHeadings = headings.every(({ text }, column) => text === (cells[column] ?? ""));
  return filled.length > 0 && !isComment && !repeatsHeadings;
}

/** A table as a spreadsheet saves it, with any usual delimiter, a title, and empty rows. */
export function parseSheet(text: string, expected: readonly string[]): Sheet {
  const lines = text.split(/\r{0,2}\n|\r/);
  if (lines.length > MAX_SHEET_ROWS)
    throw new Error(`it has over ${figure(MAX_SHEET_ROWS)} rows. Remove the empty ones.`);
  const found = findHeadings(lines, expected);
  if (!found) throw new Error(`no row has the headings. Add one above the data: ${expected.join(",")}`);
  const allRows = rowsFrom(lines, found);
  for (const row of allRows) refuseSwallowedRows(row, found.delimiter);
  const [headingRow, ...below] = allRows;
  const cells = headingRow?.cells ?? [];
  const width = cells.findLastIndex((cell) => cell !== "") + 1;
  if (width > MAX_SHEET_COLUMNS) throw new Error(`it has over ${MAX_SHEET_COLUMNS} columns. Remove those not needed.`);
  const headings = cells.slice(0, width).map(headingOf);
  const rows = below.filter((row) => isData(row, headings));
  for (const row of rows) {
    const stray = row.cells.findIndex((cell, column) => column >= width && cell !== "");
    if (stray < 0) continue;
    throw new Error(
      `cell ${cellName(row, stray)}: ${quoted(row.cells[stray])} has no heading. ` +
        `Give it one, or put quotes around a value in this row that holds ${quoted(found.delimiter)}.`,
    );
  }
  return { headings, rows };
}
