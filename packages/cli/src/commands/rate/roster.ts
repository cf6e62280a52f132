import type { z } from "zod";
import { lookup } from "#rules";
import { figure } from "../../terminal.ts";
import {
  between,
  choice,
  fields,
  label,
  listOf,
  nameAmong,
  parseJson,
  quoted,
  validate,
  version,
} from "../../input.ts";
import { MAX_EFFECT, MAX_NAME_LENGTH, MAX_ROSTER_BOTS, MAX_ROSTER_STAT } from "../../limits.ts";
import { type DecimalMark, decimalMarkOf, type Readings, readingsOf } from "./sheet-numbers.ts";
import { cellName, parseSheet, type Row, type Sheet } from "./sheet.ts";

const ROSTER_KINDS = ["team", "self", "degrade"] as const;

const bot = fields({
  name: label,
  stat: between(0, MAX_ROSTER_STAT),
  effect: between(0, MAX_EFFECT),
  usage: between(0, 1),
  kind: choice(ROSTER_KINDS).default("team"),
});
const bots = listOf(bot, 1, MAX_ROSTER_BOTS, "bots");

export type RosterBot = z.output<typeof bot>;
type Column = keyof RosterBot;

interface Roster {
  readonly bots: readonly RosterBot[];
  /** Where a value stands in the file, for a message. */
  placeOf(bot: number, column: Column): string;
  /** What was left out. */
  readonly notes: readonly string[];
}

const COLUMNS = bot.keyof().options;
const NUMBER_COLUMNS = ["stat", "effect", "usage"] as const;
type NumberColumn = (typeof NUMBER_COLUMNS)[number];

const EXPECTED: Record<Column, string> = {
  name: `a name of up to ${MAX_NAME_LENGTH} characters`,
  stat: `a number from 0 to ${MAX_ROSTER_STAT.toExponential()}`,
  effect: `a share such as 0.3 or 30%, up to ${MAX_EFFECT}`,
  usage: "a share from 0 to 1, such as 0.5 or 50%",
  kind: ROSTER_KINDS.map(quoted).join(" or "),
};

const TOTAL = /total|\bsum|somme|somma|gesamt|итог|合計|合计/i;
const SUMMARY =
  /^((grand|sub|team|overall)\W*)?(total(s|e)?|sum(me|a)?|somme|gesamt|average|avg|mean|median|count)\P{L}*(\(.*\))?$/iu;
const EXTREME = /^(min|max)(imum)?\W*$/i;

function kindOf(text: string): RosterBot["kind"] | undefined {
  return nameAmong(ROSTER_KINDS, text);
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

function cellOf({ headings }: Sheet, row: Row, column: Column): { text: string; place: string; inPercent?: boolean } {
  const index = headings.findIndex(({ key }) => key === column);
  const place = `cell ${cellName(row, index)} (${column}, row ${row.number})`;
  return { ...headings[index], text: row.cells[index] ?? "", place };
}

function readingsIn(sheet: Sheet, row: Row, column: NumberColumn): Readings {
  const { text, inPercent } = cellOf(sheet, row, column);
  if (column !== "stat") return readingsOf(text, inPercent);
  return text.includes("%") ? {} : readingsOf(text);
}

function botOf(sheet: Sheet, row: Row, mark: DecimalMark | undefined): RosterBot {
  const refuse = (column: Column): never => {
    const { text, place } = cellOf(sheet, row, column);
    throw new Error(`${place}: expected ${EXPECTED[column]}, ${text ? `not ${quoted(text)}` : "but it is empty"}.`);
  };
  const number = (column: NumberColumn): number => {
    const readings = readingsIn(sheet, row, column);
    const settled = mark && readings[mark];
    const candidates = settled === undefined ? [...new Set(Object.values(readings))] : [settled];
    const [value, other] = candidates.filter((candidate) => bot.shape[column].safeParse(candidate).success);
    if (other === undefined) return value ?? refuse(column);
    const { text, place } = cellOf(sheet, row, column);
    throw new Error(`${place}: ${quoted(text)} could be ${value} or ${other}. Add --decimal point or --decimal comma.`);
  };
  return {
    name: label.safeParse(cellOf(sheet, row, "name").text).data ?? refuse("name"),
    stat: number("stat"),
    effect: number("effect"),
    usage: number("usage"),
    kind: kindOf(cellOf(sheet, row, "kind").text || "team") ?? refuse("kind"),
  };
}

/**
 * Rows that sum up the others. A bot may have such a name too, so a row with a kind is a bot unless its stat is the
 * others' total. Max and Min are likely names, so those rows must also repeat another row's stat.
 */
function summaryRows(sheet: Sheet, mark: DecimalMark = "."): Row[] {
  const lines = sheet.rows.map((row) => ({
    row,
    name: cellOf(sheet, row, "name").text || (row.cells.find(Boolean) ?? ""),
    stat: readingsIn(sheet, row, "stat")[mark] ?? NaN,
    hasKind: kindOf(cellOf(sheet, row, "kind").text) !== undefined,
  }));
  const plain = lines.filter(({ name }) => ![TOTAL, SUMMARY, EXTREME].some((words) => words.test(name)));
  const stats = new Set(plain.map(({ stat }) => stat));
  const total = plain.reduce((sum, { stat }) => sum + stat, 0);
  const summaries = lines.filter(({ name, stat, hasKind }) => {
    if (TOTAL.test(name) && plain.length > 1 && Math.abs(stat - total) < total / 10_000) return true;
    return !hasKind && (SUMMARY.test(name) || (EXTREME.test(name) && stats.has(stat)));
  });
  return summaries.map(({ row }) => row);
}

/** Without a decimal mark, it takes the one that the sheet's other numbers prove. */
function readRosterSheet(text: string, given: DecimalMark | undefined): Roster {
  const sheet = parseSheet(text, COLUMNS);
  const mark =
    given ?? decimalMarkOf(sheet.rows.flatMap((row) => NUMBER_COLUMNS.map((at) => readingsIn(sheet, row, at))));
  const summaries = new Set(summaryRows(sheet, mark));
  const rows = sheet.rows.filter((row) => !summaries.has(row));
  if (rows.length === 0 || rows.length > MAX_ROSTER_BOTS) {
    throw new Error(`expected 1 to ${figure(MAX_ROSTER_BOTS)} bots under the headings, not ${figure(rows.length)}.`);
  }
  const unused = checkHeadings(sheet);
  const notes = [...summaries].map(
    ({ number }) => `row ${number} is left out as a summary. If it is a bot, give it a kind or another name.`,
  );
  if (unused.length > 0) notes.push(`columns not used: ${unused.map(quoted).join(", ")}`);
  return {
    bots: rows.map((row) => botOf(sheet, row, mark)),
    placeOf: (index, column) => cellOf(sheet, lookup(rows, index, "row"), column).place,
    notes,
  };
}

function readRosterJson(text: string): Roster {
  const json = parseJson(text);
  const isBare = Array.isArray(json);
  return {
    bots: isBare ? validate(bots, json) : validate(fields({ version, bots }), json).bots,
    placeOf: (index, column) => `${isBare ? "" : "bots"}[${index}].${column}`,
    notes: [],
  };
}

/** JSON shows in how it begins or, when something stands before it, in its keys. */
const LOOKS_LIKE_JSON = /^\s*(\{|\[\s*[{\]])|"stat" ?:/;

export function parseRoster(text: string, mark?: DecimalMark): Roster {
  const roster = LOOKS_LIKE_JSON.test(text) ? readRosterJson(text) : readRosterSheet(text, mark);
  const names = new Set<string>();
  roster.bots.forEach(({ name, kind, effect }, index) => {
    if (names.has(name)) throw new Error(`${roster.placeOf(index, "name")}: ${quoted(name)} comes twice. Rename one.`);
    names.add(name);
    if (kind === "degrade" && effect >= 1) {
      throw new Error(`${roster.placeOf(index, "effect")}: expected under 1 (100%) for a degrade, not ${effect}.`);
    }
  });
  return roster;
}
