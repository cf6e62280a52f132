import { type Bot, isReady, MAX_ENTRIES } from "#client";
import { classOf, isWar, type League, warRatingsOf } from "#rules";
import { sorted } from "../collection/sorting.ts";
import { counted, duration } from "../ui/format.ts";

/** The picked bots by number: one squad after another, each with its center first. */
export type Seats = readonly number[];
export const EMPTY = 0;

export type Squad = readonly [Bot, ...Bot[]];

/** So many of the best-rated War squads are compared by their odds. */
const RATED_SQUADS = 3;

export function chunksOf(seats: Seats, size: number): Seats[] {
  return Array.from({ length: Math.ceil(seats.length / size) }, (_, squad) =>
    Array.from({ length: size }, (_, seat) => seats[squad * size + seat] ?? EMPTY),
  );
}

/** Such as "12-0-7". What is no number, or names a bot again, is an empty seat. */
export function parseSeats(text: string): Seats {
  const ids = text.split(/[-,]/).map((id) => (/^\d{1,10}$/.test(id) ? Number(id) : EMPTY));
  return ids.map((id, seat) => (ids.indexOf(id) === seat ? id : EMPTY));
}

/** Takes a bot out, or gives it the first empty seat. A squad that is left empty goes, unless it is the only one. */
export function withToggled(seats: Seats, size: number, id: number): Seats {
  const [from, to] = seats.includes(id) ? [id, EMPTY] : [EMPTY, id];
  const roomy = [...seats, EMPTY];
  const squads = chunksOf(roomy.with(roomy.indexOf(from), to), size);
  const left = squads.filter((squad) => squad.some((other) => other !== EMPTY));
  return left.length > 0 ? left.flat() : Array<number>(size).fill(EMPTY);
}

/** The squads that have a bot of the player's in every seat. */
export function fullSquads(seats: Seats, size: number, bots: readonly Bot[]): Squad[] {
  const byId = new Map(bots.map((bot) => [bot.id, bot]));
  return chunksOf(seats, size).flatMap((ids): Squad[] => {
    const [center, ...wings] = ids.flatMap((id) => byId.get(id) ?? []);
    return center && wings.length === size - 1 ? [[center, ...wings]] : [];
  });
}

function ratedSquads(league: League, bots: readonly Bot[], count: number): Seats[] {
  return warRatingsOf(league)
    .bestSquads(bots, count)
    .map(({ squad }) => squad.map(({ id }) => id));
}

/**
 * The squads whose odds are worth comparing: every bot, or in War the best-rated lineups. Echoes are of a ticket's own
 * class, so the best lineup of a weak class may have the better odds, and is among them too.
 */
export function candidatesOf(league: League, ready: readonly Bot[]): Squad[] {
  if (!isWar(league)) return sorted(ready, "Strongest").map((bot) => [bot]);
  const classes = [...Map.groupBy(ready, (bot) => classOf([bot])).values()];
  const lineups = [
    ...ratedSquads(league, ready, RATED_SQUADS),
    ...classes.flatMap((bots) => ratedSquads(league, bots, 1)),
  ];
  return fullSquads([...new Map(lineups.map((ids) => [ids.join(), ids])).values()].flat(), league.squadSize, ready);
}

/** As many tickets as one transaction takes: in the order of the ranking, or in War the best lineup of those left. */
export function allTickets(league: League, ready: readonly Bot[], ranking: readonly Seats[]): Seats {
  if (!isWar(league)) return ranking.slice(0, MAX_ENTRIES).flat();
  const seats: number[] = [];
  for (let tickets = 0; tickets < MAX_ENTRIES; tickets++) {
    const left = ready.filter(({ id }) => !seats.includes(id));
    seats.push(...ratedSquads(league, left, 1).flat());
  }
  return seats;
}

/** Why these seats cannot enter now, if they cannot. */
export function whyCannotEnter(seats: Seats, bots: readonly Bot[], now: number, size: number): string | undefined {
  const foreign = seats.find((id) => id !== EMPTY && !bots.some((bot) => bot.id === id));
  if (foreign) return `#${foreign} is not yours.`;
  const busy = bots.find((bot) => seats.includes(bot.id) && !isReady(bot, now));
  if (busy?.entered) return `#${busy.id} is already in the queue or in a battle.`;
  if (busy) return `#${busy.id} is cooling down for another ${duration(busy.readyAt - now)}.`;
  if (seats.length > MAX_ENTRIES * size) return `Send at most ${MAX_ENTRIES} tickets at a time.`;
  const missing = seats.filter((id) => id === EMPTY).length;
  if (missing === 0) return undefined;
  const others = bots.filter((bot) => !seats.includes(bot.id) && !bot.entered).sort((a, b) => a.readyAt - b.readyAt);
  const last = others[missing - 1];
  if (!last) return `You need ${counted(missing - others.length, "more free bot")} for this league.`;
  if (last.readyAt > now) return `Enough bots will have cooled down in ${duration(last.readyAt - now)}.`;
  return `Pick ${counted(missing, missing === seats.length ? "bot" : "more bot")}.`;
}
