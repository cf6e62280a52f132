import type { Bot } from "#client";

/** The picked bots by number: one squad after another, each with its center first. */
export type Seats = readonly number[];
export const EMPTY = 0;

/** Those of `bots` that have a seat, in the seats' order. */
export function botsIn(seats: Seats, bots: readonly Bot[]): Bot[] {
  return seats.flatMap((id) => bots.find((bot) => bot.id === id) ?? []);
}

/** The last squad is filled up with empty seats. */
export function squadsIn(seats: Seats, size: number): Seats[] {
  return Array.from({ length: Math.ceil(seats.length / size) }, (_, squad) =>
    Array.from({ length: size }, (_, seat) => seats[squad * size + seat] ?? EMPTY),
  );
}

/** Such as "12-0-7". What is no number, or names a bot again, is an empty seat. */
export function parseSeats(text: string | null): Seats {
  const ids = (text ?? "").split(/[-,]/).map((id) => (/^\d{1,10}$/.test(id) ? Number(id) : EMPTY));
  return ids.map((id, seat) => (ids.indexOf(id) === seat ? id : EMPTY));
}

/** Puts a bot in a seat. If it already has another, the two change places. */
export function withSeated(seats: Seats, seat: number, id: number): Seats {
  return seats.map((other, place) => (place === seat ? id : other === id ? (seats[seat] ?? id) : other));
}

/** Takes a bot out, or gives it the first empty seat. A squad that is left empty goes, unless it is the only one. */
export function withToggled(seats: Seats, size: number, id: number): Seats {
  const [from, to] = seats.includes(id) ? [id, EMPTY] : [EMPTY, id];
  const roomy = [...seats, EMPTY];
  const squads = squadsIn(roomy.with(roomy.indexOf(from), to), size);
  const left = squads.filter((squad) => squad.some((other) => other !== EMPTY));
  return left.length > 0 ? left.flat() : Array<number>(size).fill(EMPTY);
}
