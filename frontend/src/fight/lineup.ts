import type { Bot } from "#client";
import { bestSquads, type League, war } from "#rules";
import { isReady, sorted } from "../collection/sorting.ts";
import { counted, duration } from "../ui/format.ts";

/** The ready bots that the page suggests for a league, center first. There may be too few. */
export function suggestSquad(league: League, ready: readonly Bot[]): readonly Bot[] {
  const best = league === war ? bestSquads(ready)[0]?.squad : undefined;
  return best ?? sorted(ready, "Strongest").slice(0, league.squadSize);
}

/** Puts a bot in a seat. If it already has another, the two change places. */
export function withSeated(ids: readonly number[], seat: number, id: number): number[] {
  const displaced = ids[seat];
  if (displaced === undefined) return ids.includes(id) ? [...ids] : [...ids, id];
  return ids.map((other, place) => (place === seat ? id : other === id ? displaced : other));
}

/** Why this squad cannot enter now, if it cannot. */
export function whyCannotEnter(
  squad: readonly Bot[],
  bots: readonly Bot[],
  size: number,
  now: number,
): string | undefined {
  const busy = squad.find((bot) => !isReady(bot, now));
  if (busy?.entered) return `#${busy.id} is already in the queue or in a battle.`;
  if (busy) return `#${busy.id} is cooling down for another ${duration(busy.readyAt - now)}.`;
  const missing = size - squad.length;
  if (missing === 0) return undefined;
  const others = bots.filter((bot) => !squad.includes(bot) && !bot.entered).sort((a, b) => a.readyAt - b.readyAt);
  const last = others[missing - 1];
  if (!last) return `You need ${counted(missing - others.length, "more free bot")} for this league.`;
  return last.readyAt > now
    ? `Enough bots will have cooled down in ${duration(last.readyAt - now)}.`
    : `Pick ${counted(missing, "more bot")}.`;
}
