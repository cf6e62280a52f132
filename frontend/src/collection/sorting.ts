import type { Bot } from "#client";
import { botNameOf, moduleOf, powerOf, uniqueCount, weightOf } from "#rules";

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

export function sorted(bots: readonly Bot[], order: Order): Bot[] {
  return bots.toSorted((a, b) => ORDERS[order](a, b) || b.id - a.id);
}
