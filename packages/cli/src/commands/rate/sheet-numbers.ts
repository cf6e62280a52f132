export type DecimalMark = "." | ",";

/** What a cell is worth under each decimal mark that makes sense of it. */
export type Readings = Partial<Record<DecimalMark, number>>;

const MARKS: readonly DecimalMark[] = [".", ","];

function numberPattern(decimal: DecimalMark): RegExp {
  const gap = `[${decimal === "." ? "," : "."}\\s'’]`;
  // Thousands come in threes, or in India in twos before the last three.
  const grouped = `[1-9]\\d{0,2}(?:${gap}\\d{3})+|[1-9]\\d?(?:${gap}\\d{2})+${gap}\\d{3}`;
  return new RegExp(`^([+-]?)(${grouped}|\\d*)(?:[${decimal}](\\d*))?(?:e([+-]?\\d{1,3}))?$`, "i");
}

const PATTERNS = { ".": numberPattern("."), ",": numberPattern(",") };

/** `inPercent` is for a column whose heading says that its numbers are percentages. */
export function readingsOf(cell: string, inPercent = false): Readings {
  const text = cell.normalize("NFKC").replace("−", "-");
  const digits = text.replace(/^%|%$/, "").trim();
  const shift = inPercent || digits !== text ? 2 : 0;
  const readings: Readings = {};
  for (const mark of MARKS) {
    const [, sign, whole = "", fraction = "", exponent = "0"] = PATTERNS[mark].exec(digits) ?? [];
    if (whole + fraction === "") continue;
    // Moving the exponent keeps 34.5% the very same double as 0.345, which dividing would not.
    readings[mark] = Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}0e${Number(exponent) - shift}`);
  }
  return readings;
}

/** The decimal mark of a sheet, if its cells that can be read in only one way all agree on it. */
export function decimalMarkOf(cells: readonly Readings[]): DecimalMark | undefined {
  const proven = MARKS.filter((mark) => cells.some((cell) => mark in cell && Object.keys(cell).length === 1));
  return proven.length === 1 ? proven[0] : undefined;
}
