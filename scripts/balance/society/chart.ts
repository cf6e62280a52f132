import { lookup } from "#rules";
import { chartSvg, GRID, scaleOf, steps } from "../../generate/svg.ts";
import type { Figure } from "../finding.ts";
import type { Society } from "./simulate.ts";

/** For each kind of player, its share of titles in each league. */
export type Titles = readonly { readonly kind: string; readonly figures: readonly Figure[] }[];

const [TOP, BOTTOM] = [84, 384];

function text(x: number, y: number, words: string | number, attributes = ""): string {
  return `<text x="${x}" y="${y}" dy="5" ${attributes}>${words}</text>`;
}

/** A shape for each league, so that colour is not all that tells them apart. */
const MARKS = [
  '<circle r="5.5" fill="#0969da"',
  '<path d="M0 -7L6.5 5H-6.5Z" fill="#1a7f37"',
  '<rect x="-5" y="-5" width="10" height="10" fill="#cf222e"',
];

function mark(league: number, x: number, y: number): string {
  return `${lookup(MARKS, league % MARKS.length, "mark")} stroke="#fff" transform="translate(${x} ${y})"/>`;
}

const FAIR_SHARE = 25;

function titlesPanel(titles: Titles): string[] {
  const percents = titles.flatMap(({ figures }) => figures.map(({ value }) => 100 * value));
  const [low, high] = [5 * Math.floor(Math.min(...percents) / 5), 5 * Math.ceil(Math.max(...percents) / 5)];
  const x = scaleOf([low, high], [235, 485]);
  const y = scaleOf([-0.5, titles.length - 0.5], [TOP, BOTTOM]);
  return [
    text(24, 28, "Battles won, by kind of player", 'font-size="16" font-weight="600"'),
    ...(titles[0]?.figures ?? []).flatMap(({ name }, league) => [
      mark(league, 241 + 92 * league, 62),
      text(253 + 92 * league, 62, name),
    ]),
    ...steps(low, high, 5).flatMap((percent) => [
      `<path d="M${x(percent)} ${TOP}V${BOTTOM}" stroke="${percent === FAIR_SHARE ? "#57606a" : GRID}"/>`,
      text(x(percent), BOTTOM + 16, `${percent}%`, 'text-anchor="middle" font-size="12"'),
    ]),
    text(x(FAIR_SHARE), BOTTOM + 36, "a fair share", 'text-anchor="middle"'),
    ...titles.flatMap(({ kind, figures }, row) => [
      `<path d="M${x(low)} ${y(row)}H${x(high)}" stroke="${GRID}" stroke-dasharray="2 4"/>`,
      text(x(low) - 12, y(row), kind, 'text-anchor="end"'),
      ...figures.map(({ value }, league) => mark(league, x(100 * value), y(row) + 4 * (league - 1))),
    ]),
  ];
}

/** Generation 0 is at the bottom. The last band holds all the weaker ones too. */
const BANDS = ["#3b1d7a", "#6f42c1", "#a78bda", "#d4a72c", "#eac54f", "#afb8c1"];

function supplyPanel(supply: Society["supply"]): string[] {
  const below = (band: number): number[] =>
    [[], ...supply].map((counts) => counts.slice(0, band < BANDS.length ? band : undefined).reduce((a, b) => a + b, 0));
  const most = Math.max(...below(BANDS.length));
  const step = Math.ceil(most / 5000) * 1000;
  const x = scaleOf([0, supply.length], [580, 830]);
  const y = scaleOf([0, Math.ceil(most / step) * step], [BOTTOM, TOP]);
  const edge = (band: number): string[] => below(band).map((count, day) => `${x(day)},${y(count)}`);
  return [
    text(530, 28, "Bots in existence, by generation", 'font-size="16" font-weight="600"'),
    ...steps(0, most + step - 1, step).flatMap((count) => [
      `<path d="M${x(0)} ${y(count)}H${x(supply.length)}" stroke="${GRID}"/>`,
      text(x(0) - 8, y(count), count.toLocaleString("en"), 'text-anchor="end" font-size="12"'),
    ]),
    ...steps(0, supply.length, 30).map((day) => text(x(day), BOTTOM + 16, day, 'text-anchor="middle" font-size="12"')),
    text(x(supply.length / 2), BOTTOM + 36, "day", 'text-anchor="middle"'),
    ...BANDS.flatMap((colour, band) => {
      const middle = ((below(band).at(-1) ?? 0) + (below(band + 1).at(-1) ?? 0)) / 2;
      return [
        `<polygon points="${[...edge(band), ...edge(band + 1).reverse()].join(" ")}" fill="${colour}"/>`,
        text(x(supply.length) + 8, y(middle), band < BANDS.length - 1 ? band : `${band}–9`),
      ];
    }),
  ];
}

export function chartOf(titles: Titles, supply: Society["supply"]): string {
  const title = "Battles won by each kind of player, and the supply of bots by generation";
  return chartSvg(884, 444, title, [...titlesPanel(titles), ...supplyPanel(supply)]);
}
