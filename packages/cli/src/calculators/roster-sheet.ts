import { lookup } from "#rules";
import { figure } from "../terminal.ts";
import { MAX_EFFECT, MAX_ROSTER_BOTS, MAX_ROSTER_STAT } from "./limits.ts";
import { type DecimalMark, decimalMarkOf, type Readings, readingsOf } from "./sheet-numbers.ts";
import { cellName, parseSheet, type Row, type Sheet } from "./sheet.ts";
import { quoted } from "./wording.ts";

export const ROSTER_KINDS = ["team", "self", "degrade"] as const;

export interface RosterBot {
  readonly name: string;
  readonly stat: number;
  readonly effect: number;
  readonly usage: number;
  readonly kind: (typeof ROSTER_KINDS)[number];
}

type Column = keyof RosterBot;

export interface RosterSource {
  readonly bots: readonly RosterBot[];
  /** Where a value stands in the file, for a message. */
  placeOf(bot: number, column: Column): string;
  readonly ignoredColumns: readonly string[];
}

const COLUMNS: readonly Column[] = ["name", "stat", "effect", "usage", "kind"];

const NUMBERS = {
  stat: { most: MAX_ROSTER_STAT, expected: `a number from 0 to ${MAX_ROSTER_STAT.toExponential()}` },
  effect: { most: MAX_EFFECT, expected: `a share such as 0.3 or 30%, up to ${MAX_EFFECT}` },
  usage: { most: 1, expected: "a share from 0 to 1, such as 0.5 or 50%" },
};
type NumberColumn = keyof typeof NUMBERS;

function kindOf(text: string): RosterBot["kind"] | undefined {
  return ROSTER_KINDS.find((kind) => kind === text.normalize("NFKC").toLowerCase());
}

/** Returns the headings that a roster does not use. One that stands over kinds is `kind` misspelt. */
function checkHeadings({ headings, rows }: Sheet): string[] {
  const others = headings.filter(({ key }) => key !== "" && !COLUMNS.some((column) => column === key));
  for (const column of COLUMNS) {
    const count = headings.filter(({ key }) => key === column).length;
    if (count > 1) throw new Error(`the column "${column}" comes twice. Keep one.`);
    if (count === 1) continue;
    const suspects =
      column === "kind"
        ? others.filter((other) => rows.some(({ cells }) => kindOf(cells[headings.indexOf(other)] ?? "")))
        : others;
    const names = suspects.slice(0, 5).map(({ text }) => quoted(text));
    if (names.length > 0)
      throw new Error(`there is no column "${column}". Rename ${names.join(" or ")} if it is that.`);
    if (column !== "kind") throw new Error(`there is no column "${column}". Add it.`);
  }
  return others.map(({ text }) => text);
}

class RosterSheet {
  readonly #sheet: Sheet;
  readonly #mark: DecimalMark | undefined;

  constructor(sheet: Sheet, mark: DecimalMark | undefined) {
    this.#sheet = sheet;
    const numberColumns = Object.keys(NUMBERS) as NumberColumn[];
    this.#mark = mark ?? decimalMarkOf(sheet.rows.flatMap((row) => numberColumns.map((at) => this.#readings(row, at))));
  }

  bot(row: Row): RosterBot {
    const kind = kindOf(this.#text(row, "kind") || "team");
    return {
      name: this.#text(row, "name") || this.#refuse(row, "name", "a name"),
      stat: this.#number(row, "stat"),
      effect: this.#number(row, "effect"),
      usage: this.#number(row, "usage"),
      kind: kind ?? this.#refuse(row, "kind", ROSTER_KINDS.map(quoted).join(" or ")),
    };
  }

  placeOf(row: Row, column: Column): string {
    return `cell ${cellName(row, this.#indexOf(column))} (${column}, row ${row.number})`;
  }

  #indexOf(column: Column): number {
    return this.#sheet.headings.findIndex(({ key }) => key === column);
  }

  #text(row: Row, column: Column): string {
    return row.cells[this.#indexOf(column)] ?? "";
  }

  #readings(row: Row, column: NumberColumn): Readings {
    const text = this.#text(row, column);
    if (column === "stat" && text.includes("%")) return {};
    return readingsOf(text, column !== "stat" && this.#sheet.headings[this.#indexOf(column)]?.inPercent);
  }

  #number(row: Row, column: NumberColumn): number {
    const readings = this.#readings(row, column);
    const { most, expected } = NUMBERS[column];
    const settled = this.#mark && readings[this.#mark];
    const candidates = settled === undefined ? [...new Set(Object.values(readings))] : [settled];
    const [value, other] = candidates.filter((candidate) => candidate >= 0 && candidate <= most);
    if (other === undefined) return value ?? this.#refuse(row, column, expected);
    throw new Error(
      `${this.placeOf(row, column)}: ${quoted(this.#text(row, column))} could be ${value} or ${other}. ` +
        "Add --decimal point or --decimal comma.",
    );
  }

  #refuse(row: Row, column: Column, expected: string): never {
    const text = this.#text(row, column);
    throw new Error(
      `${this.placeOf(row, column)}: expected ${expected}, ${text ? `not ${quoted(text)}` : "but it is empty"}.`,
    );
  }
}

/** Without a decimal mark, it takes the one that the sheet's other numbers prove. */
export function readRosterSheet(text: string, mark?: DecimalMark): RosterSource {
  const sheet = parseSheet(text, COLUMNS);
  const { rows } = sheet;
  if (rows.length === 0 || rows.length > MAX_ROSTER_BOTS) {
    throw new Error(`expected 1 to ${figure(MAX_ROSTER_BOTS)} bots under the headings, not ${figure(rows.length)}.`);
  }
  const ignoredColumns = checkHeadings(sheet);
  const roster = new RosterSheet(sheet, mark);
  return {
    bots: rows.map((row) => roster.bot(row)),
    placeOf: (bot, column) => roster.placeOf(lookup(rows, bot, "row"), column),
    ignoredColumns,
  };
}
