import { adjustedStat, bestLineups, lookup, type RatedCombo, type Rating, standardised } from "#rules";
import { columns, figure, printable } from "../../terminal.ts";
import { MAX_SEARCH_STEPS } from "../../limits.ts";
import { parseRoster, type RosterBot } from "./roster.ts";
import { nameAmong, quoted, readTextFile } from "../../input.ts";

export interface RateFlags {
  readonly squadSize: number;
  readonly top: number;
  readonly combo?: readonly RatedCombo[];
  readonly base?: string;
  readonly decimal?: "point" | "comma";
  readonly json?: boolean;
}

function baseOf<Bot extends { name: string; adjusted: number }>(bots: readonly Bot[], name: string | undefined): Bot {
  const base =
    name === undefined
      ? bots.reduce((best, bot) => (bot.adjusted > best.adjusted ? bot : best))
      : (bots.find((bot) => bot.name === name) ?? bots.find((bot) => nameAmong([bot.name], name)));
  if (!base) throw new Error(`The roster has no bot ${quoted(name)}. Give --base one of its names.`);
  if (base.adjusted === 0) throw new Error(`${quoted(base.name)} has a stat of 0, so it cannot be the base of 100.`);
  return base;
}

function rateRoster(roster: readonly RosterBot[], { squadSize, top, combo = [], base: baseName }: RateFlags) {
  const profiles = roster.map(({ stat, effect, usage, kind }) => ({ stat, effect, usage, type: kind }));
  const bots = roster.map((bot) => ({ ...bot, adjusted: adjustedStat({ ...bot, type: bot.kind }, squadSize) }));
  const base = baseOf(bots, baseName);
  const lineups = bestLineups(profiles, { size: squadSize, count: top, combos: combo, maxSteps: MAX_SEARCH_STEPS });
  return {
    squadSize,
    // The bot that is 100.
    base: base.name,
    bots: bots.map((bot) => ({ ...bot, standardised: standardised(bot.adjusted, base.adjusted) })),
    lineups: lineups.map(({ members, adjusted }) => {
      const [center = "", ...wings] = members.map((place) => lookup(roster, place, "bot").name);
      return { center, wings, adjusted, standardised: standardised(adjusted, lookup(lineups, 0, "lineup").adjusted) };
    }),
  };
}

function ratingLines({ squadSize, base, bots, lineups }: ReturnType<typeof rateRoster>): string[] {
  // Whole numbers would hide the differences between small stats.
  const decimals = bots.some(({ adjusted }) => adjusted >= 1000) ? 0 : 2;
  const figures = (rated: Rating): string[] => [figure(rated.adjusted, decimals), figure(rated.standardised, 1)];
  const botRows = bots
    .toSorted((a, b) => b.adjusted - a.adjusted)
    .map((bot) => [printable(bot.name), bot.kind, figure(bot.stat, decimals), ...figures(bot)]);
  const lineupRows = lineups.map((lineup) => [
    printable(lineup.center),
    printable(lineup.wings.join(", ")),
    ...figures(lineup),
  ]);
  return [
    `Bots in a squad of ${squadSize} (${printable(base)} = 100)`,
    ...columns([["Name", "Kind", "Stat", "Adjusted", "Standardised"], ...botRows], [2, 3, 4]),
    "",
    ...(lineups.length === 0
      ? [`No lineup: a squad of ${squadSize} needs more than the roster's ${bots.length}.`]
      : [
          "Best lineups (the first = 100)",
          ...columns([["Center", "Wings", "Adjusted", "Standardised"], ...lineupRows], [2, 3]),
        ]),
  ];
}

export async function rate(path: string, flags: RateFlags): Promise<void> {
  const mark = flags.decimal && ({ point: ".", comma: "," } as const)[flags.decimal];
  const { bots, notes } = await readTextFile(path, (text) => parseRoster(text, mark));
  const ratings = rateRoster(bots, flags);
  for (const note of notes) console.error(`note: ${note}`);
  console.log(flags.json ? JSON.stringify(ratings) : ratingLines(ratings).join("\n"));
}
