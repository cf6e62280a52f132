import { type Bot, isReady, MAX_ENTRIES } from "#client";
import { classOf, fullNameOf, isWar, type League } from "#rules";
import { botsIn, EMPTY, type Seats, squadsIn } from "../collection/seats.ts";
import { sorted, strongestSquads } from "../collection/sorting.ts";
import { counted, duration } from "../ui/format.ts";

export type Squad = readonly [Bot, ...Bot[]];

/** So many of the best-rated War squads are compared by their odds. */
const RATED_SQUADS = 3;

/** The squads that have a bot of the player's in every seat. */
export function fullSquads(seats: Seats, size: number, bots: readonly Bot[]): Squad[] {
  return squadsIn(seats, size).flatMap((ids): Squad[] => {
    const [center, ...wings] = botsIn(ids, bots);
    return center && wings.length === size - 1 ? [[center, ...wings]] : [];
  });
}

/**
 * The squads whose odds are worth comparing: every bot, or in War the best-rated lineups. Echoes are of a ticket's own
 * class, so the best lineup of a weak class may have the better odds, and is among them too.
 */
export function candidatesOf(league: League, ready: readonly Bot[]): Squad[] {
  if (!isWar(league)) return sorted(ready, "Strongest").map((bot) => [bot]);
  const classes = [...Map.groupBy(ready, (bot) => classOf([bot])).values()];
  const lineups = [
    ...strongestSquads(league, ready, RATED_SQUADS),
    ...classes.flatMap((bots) => strongestSquads(league, bots, 1)),
  ];
  return fullSquads([...new Map(lineups.map((ids) => [ids.join(), ids])).values()].flat(), league.squadSize, ready);
}

/** As many tickets as one transaction takes: in the order of the ranking, or in War the best lineup of those left. */
export function allTickets(league: League, ready: readonly Bot[], ranking: readonly Seats[]): Seats {
  if (!isWar(league)) return ranking.slice(0, MAX_ENTRIES).flat();
  const seats: number[] = [];
  for (let tickets = 0; tickets < MAX_ENTRIES; tickets++) {
    const left = ready.filter(({ id }) => !seats.includes(id));
    seats.push(...strongestSquads(league, left, 1).flat());
  }
  return seats;
}

/** Why these seats cannot enter now, if they cannot. */
export function whyCannotEnter(
  seats: Seats,
  bots: readonly Bot[],
  now: number,
  size: number,
  nameOf = (id: number) => `#${id}`,
): string | undefined {
  const foreign = seats.find((id) => id !== EMPTY && !bots.some((bot) => bot.id === id));
  if (foreign) return `${nameOf(foreign)} is not yours.`;
  const busy = bots.find((bot) => seats.includes(bot.id) && !isReady(bot, now));
  if (busy?.entered) return `${fullNameOf(busy)} is already in the queue or in a battle.`;
  if (busy) return `${fullNameOf(busy)} can fight in ${duration(busy.readyAt - now)}.`;
  if (seats.length > MAX_ENTRIES * size) return `Send at most ${MAX_ENTRIES} tickets at a time.`;
  const missing = seats.filter((id) => id === EMPTY).length;
  if (missing === 0) return undefined;
  const others = bots.filter((bot) => !seats.includes(bot.id) && !bot.entered).sort((a, b) => a.readyAt - b.readyAt);
  const last = others[missing - 1];
  if (!last) return `You need ${counted(missing - others.length, "more free bot")} for this league.`;
  if (last.readyAt > now) return `Enough bots can fight in ${duration(last.readyAt - now)}.`;
  return `Pick ${counted(missing, missing === seats.length ? "bot" : "more bot")}.`;
}
