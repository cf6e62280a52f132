import type { Bot } from "#client";
import { botNameOf, isWar, type League, moduleOf, powerOf, uniqueCount, warRatingsOf, weightOf } from "#rules";

export const ORDERS = {
  Newest: () => 0,
  Strongest: (a, b) => powerOf(b.generation) - powerOf(a.generation) || uniqueCount(b.modules) - uniqueCount(a.modules),
  "Best record": (a, b) => weightOf(b) - weightOf(a) || b.wins - a.wins,
} satisfies Record<string, (a: Bot, b: Bot) => number>;

export type Order = keyof typeof ORDERS;

/** Every word must be the bot's number or begin a word of its name or a module's. "unique" finds any unique module. */
export function matches(bot: Bot, search: string): boolean {
  const modules = bot.modules.map(moduleOf).flatMap(({ name, unique }) => (unique ? [name, "unique"] : [name]));
  const names = [...botNameOf(bot).split(" "), ...modules];
  return (search.toLowerCase().match(/[^\s#,]+/g) ?? []).every(
    (word) => word === String(bot.id) || names.some((name) => name.toLowerCase().startsWith(word)),
  );
}

/** A record that is hidden counts as none, or its place in the order would give it away. */
export function sorted(bots: readonly Bot[], order: Order, hidesRecord?: (bot: Bot) => boolean): Bot[] {
  return bots
    .map((bot) => ({ bot, shown: hidesRecord?.(bot) ? { ...bot, wins: 0, losses: 0 } : bot }))
    .sort((a, b) => ORDERS[order](a.shown, b.shown) || b.bot.id - a.bot.id)
    .map(({ bot }) => bot);
}

/** The numbers of the strongest bots, or in War of the best-rated squads. */
export function strongestSquads(league: League, bots: readonly Bot[], count: number): number[][] {
  if (!isWar(league))
    return sorted(bots, "Strongest")
      .slice(0, count)
      .map(({ id }) => [id]);
  return warRatingsOf(league)
    .bestSquads(bots, count)
    .map(({ squad }) => squad.map(({ id }) => id));
}
