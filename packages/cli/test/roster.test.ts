import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { parseRoster } from "../src/commands/rate/roster.ts";
import { readTextFile } from "../src/input.ts";

const HEADINGS = "name,stat,effect,usage,kind";
const CLEAN = `${HEADINGS}\nAnvil,12480,0.345,0.5,team\nÉmery,9650,0.24,1,degrade\n`;
const BOTS = [
  { name: "Anvil", stat: 12480, effect: 0.345, usage: 0.5, kind: "team" },
  { name: "Émery", stat: 9650, effect: 0.24, usage: 1, kind: "degrade" },
];

describe("A roster", () => {
  let folder: string;
  before(() => (folder = mkdtempSync(join(tmpdir(), "botarena-"))));
  after(() => rmSync(folder, { recursive: true }));

  function read(content: string | Buffer) {
    writeFileSync(join(folder, "roster"), content);
    return readTextFile(join(folder, "roster"), parseRoster);
  }
  const failureOf = (reading: Promise<unknown>) =>
    reading.then(
      () => "no failure",
      (error) => error.message,
    );

  const SAME = {
    "a clean sheet": CLEAN,
    "a byte-order mark and CRLF": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
    "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
    "UTF-16 with tabs": Buffer.from(`\uFEFF${CLEAN.replaceAll(",", "\t")}`, "utf16le"),
    "UTF-8 under a title in English": `These are the bots that I have in the garage\n${CLEAN}`,
    "big-endian UTF-16": Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16(),
    "Windows-1252": Buffer.from(CLEAN, "latin1"),
    "semicolons, decimal commas and points for thousands":
      "sep=;\nname;stat;effect;usage;kind\nAnvil;12.480;0,345;0,5;\nÉmery;9.650;0,24;1,000;degrade",
    "percentages and commas for thousands": `${HEADINGS}\nAnvil,"12,480",34.5%,50 %,team\nÉmery,"9,650",24%,100%,degrade`,
    "spaces, apostrophes and exponents": `${HEADINGS}\nAnvil,12\u202f480,3.45E-01,.5,team\nÉmery,9'650.00,+0.24,1,degrade`,
    "percent in the headings":
      "name,stat,Effect (%),usage %,kind\nAnvil,12480,34.5,50,team\nÉmery,9650,24,100%,degrade",
    "any case and column order":
      "KIND, Usage ,Name,Effect,STAT\nTeam,0.5, Anvil ,0.345,12480\nDEGRADE,1,Émery,0.24,9650",
    "a title, empty rows and repeated headings": `"My bots; 5 stars, name\n,,,,\n${HEADINGS},\n\nAnvil,12480,0.345,0.5\n,,,,\n${HEADINGS}\n# spare\nÉmery,9650,0.24,1,degrade,\n\n`,
    "JSON with its numbers in quotes, and kinds in capitals": JSON.stringify(
      { version: 1, bots: BOTS },
      (key, value) => (typeof value === "number" ? String(value) : key === "kind" ? value.toUpperCase() : value),
    ),
    "a note of two lines": CLEAN.replace("kind", "kind,note").replace("team", 'team,"Bought in May,\nfor 2, or 3"'),
    "a JSON list": JSON.stringify(BOTS),
    "JSON with a version": JSON.stringify({ version: 1, bots: [{ ...BOTS[0], kind: undefined }, BOTS[1]] }),
  };
  for (const [form, content] of Object.entries(SAME)) {
    it(`reads the same from ${form}`, async () => expect((await read(content)).bots).to.deep.equal(BOTS));
  }

  const row = (cells: string) => `Title\n${HEADINGS}\n\n${cells}`;
  const REFUSED: [string | Buffer, string][] = [
    [row('a,"12,480",30%,50%'), 'cell B4 (stat, row 4): "12,480" could be 12480 or 12.48. Add --decimal'],
    [row('a,12.480,"0,3",0.5'), 'cell B4 (stat, row 4): "12.480" could be 12.48 or 12480'],
    [row("a,12,480,0.3,0.5,team"), 'cell F4: "team" has no heading'],
    [row("a,100,0.3,50"), 'cell D4 (usage, row 4): expected a share from 0 to 1, such as 0.5 or 50%, not "50"'],
    [row("a,100,30,0.5"), "cell C4 (effect, row 4): expected a share"],
    [row("a,-1,0.3,0.5"), "cell B4 (stat, row 4): expected a number from 0"],
    [row("a,1.2.3,0.3,0.5"), 'not "1.2.3"'],
    [row("a,100,,0.5"), "but it is empty"],
    [row("a,100,0.3,0.5,taem"), 'cell E4 (kind, row 4): expected "team" or "self" or "degrade", not "taem"'],
    [row("a,100,1,0.5,degrade"), "cell C4 (effect, row 4): expected under 1"],
    [row("a,1,0,0\na,2,0,0"), 'cell A5 (name, row 5): "a" comes twice'],
    [row('"a,1,0,0\nb,2,0,0'), "row 4: a quote opens and never closes"],
    [row(`"a,1,0,0\n${"b,2,0,0\n".repeat(5000)}c",3,0,0`), "cell A4: a quote opens, and closes only in a later row"],
    [row('a,1,0,0\n"b,2,0,0\n12" gun,3,0,0'), "cell A5: a quote opens"],
    [`${HEADINGS},note\na,1,0,0,team,"new\nb,2,0,0,team,old"`, "cell F2: a quote opens"],
    [row(`${"a".repeat(101)},1,0,0`), "cell A4 (name, row 4): expected a name of up to 100 characters"],
    [CLEAN.replace("kind", "knid"), 'there is no column "kind". Rename "knid"'],
    [CLEAN.replace("usage", "usgae"), 'there is no column "usage". Rename "usgae"'],
    [CLEAN.replace("kind", "Stat"), 'the column "stat" comes twice'],
    [HEADINGS + ",note".repeat(96), "it has over 100 columns"],
    ["a,1,0.3,0.5", "no row has the headings"],
    [HEADINGS + "\na,1,0,0".repeat(10_001), "expected 1 to 10,000 bots under the headings, not 10,001"],
    [
      JSON.stringify([{ ...BOTS[0], knid: "self" }]),
      'Unknown key "knid": expected one of name, stat, effect, usage, kind\n  → at [0]',
    ],
    [JSON.stringify({ version: 2, squads: [] }), "This release reads format version 1. Upgrade Botarena"],
    [`// mine\n${JSON.stringify(BOTS)}`, "it is not JSON"],
    [Buffer.from("504b030414000600", "hex"), "this is a workbook. Save the sheet as CSV"],
    [Buffer.from(CLEAN, "utf16le"), "Save it as UTF-8"],
    [" \n", "it is empty"],
    ["x".repeat(4_000_001), "over the limit of 4,000,000 bytes"],
  ];
  for (const [content, message] of REFUSED) {
    it(`is refused with: ${message}`, async () => expect(await failureOf(read(content))).to.include(message));
  }

  it("names a file that cannot be read", async () => {
    expect(await failureOf(readTextFile(join(folder, "none"), parseRoster))).to.include("none does not exist");
    expect(await failureOf(readTextFile(folder, parseRoster))).to.include("is a folder");
  });

  it("takes the decimal mark that it is told", () => {
    const statWith = (mark: "." | ",") => parseRoster(row('a,"12,480",30%,50%'), mark).bots[0].stat;
    expect([statWith("."), statWith(",")]).to.deep.equal([12480, 12.48]);
  });

  it("reports the columns that it does not use", () => {
    expect(parseRoster("name,stat,effect,usage,Notes\na,1,0,0,bought in May").notes).to.deep.equal([
      'columns not used: "Notes"',
    ]);
  });

  const SUMMARIES = [
    ...[
      "Total",
      "TOTAL:",
      "Grand total",
      "Subtotal 1",
      "Total (2 bots)",
      "sum",
      "Summe",
      "Average",
      "Avg.",
      "Median",
    ].map((name) => `${name},11065,0.2,0.7,`),
    "Total,22130,0.585,1.5,2",
    "Total,22130,0.585,0.9,team",
    "Total of both bots,22130,0.585,0.9,",
    "Max,12480,0.345,1,",
    "minimum,9650,0.24,0.5,",
  ];
  for (const line of SUMMARIES) {
    it(`leaves out the summary ${line} with a note`, () => {
      const { bots, notes } = parseRoster(CLEAN + line);
      expect(bots).to.deep.equal(BOTS);
      expect(notes.join()).to.include("row 4 is left out as a summary");
    });
  }

  for (const line of [
    "Total,900,0,0,self",
    "Max,15000,0,0,",
    "Max,12480,0,0,team",
    "Total Eclipse,900,0,0,",
    "Mean Machine,11065,0,0,",
  ]) {
    it(`keeps the bot ${line}`, () => expect(parseRoster(CLEAN + line).bots).to.have.length(3));
  }

  it("is the same in both sample files", () => {
    const sample = (name: string) =>
      parseRoster(readFileSync(new URL(`../../../examples/${name}`, import.meta.url), "utf8"));
    expect(sample("roster.csv")).to.deep.include({ bots: sample("roster.json").bots });
  });
});
