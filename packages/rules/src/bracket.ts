import type { BotRecord } from "./bot.ts";
import type { BattleInputs, BoutIndex, Entrant, Four, League, Pair, Side } from "./league.ts";
import { lookup } from "./lookup.ts";
import { type Luck, SEATINGS } from "./luck.ts";

/** A ticket's place in `BattleInputs.entrants`. */
export type EntrantIndex = 0 | 1 | 2 | 3;

/** A battle's result in three bits: bit n is the side that won bout n. Every value from 0 to 7 is a bracket. */
export type Verdict = number;

export interface Pairing {
  readonly entrants: Pair<EntrantIndex>;
  readonly winner: Side;
}

export interface Bout<Event = unknown> extends Pairing {
  readonly scores: Pair<number>;
  /** The scores were equal, so the higher id won: by lot, or in versions 1 and 2 as the younger bot. */
  readonly level: boolean;
  /** Empty unless the log was asked for. */
  readonly log: readonly Event[];
}

export interface Bracket<Event = unknown> {
  readonly bouts: readonly [Bout<Event>, Bout<Event>, Bout<Event>];
  readonly verdict: Verdict;
  readonly champion: EntrantIndex;
}

function shuffle(seating: number): Four<EntrantIndex> {
  const standing: EntrantIndex[] = [0, 1, 2, 3];
  const pick = (index: number): EntrantIndex => lookup(standing.splice(index, 1), 0, "entrant");
  return [pick(Math.floor(seating / 6)), pick(Math.floor(seating / 2) % 3), pick(seating % 2), pick(0)];
}

/** The orders of four tickets, sorted. Seats 0 and 1 meet in the first semifinal, 2 and 3 in the second. */
export const SEATS: readonly Four<EntrantIndex>[] = Array.from({ length: SEATINGS }, (_, seating) => shuffle(seating));

export function winnerOf({ entrants, winner }: Pairing): EntrantIndex {
  return entrants[winner];
}

/** Who met whom and who won, as a verdict tells it, whether or not the verdict is right. */
export function pairingsOf(seating: number, verdict: Verdict): readonly [Pairing, Pairing, Pairing] {
  const seats = lookup(SEATS, seating, "seating");
  const side = (bout: BoutIndex): Side => ((verdict >> bout) & 1 ? 1 : 0);
  const first: Pairing = { entrants: [seats[0], seats[1]], winner: side(0) };
  const second: Pairing = { entrants: [seats[2], seats[3]], winner: side(1) };
  return [first, second, { entrants: [winnerOf(first), winnerOf(second)], winner: side(2) }];
}

export function championOf(seating: number, verdict: Verdict): EntrantIndex {
  return winnerOf(pairingsOf(seating, verdict)[2]);
}

/** What a verdict adds to the record of each bot of one entrant. */
export function recordOf(seating: number, verdict: Verdict, entrant: number): BotRecord {
  const wins = pairingsOf(seating, verdict).filter((pairing) => winnerOf(pairing) === entrant).length;
  return { wins, losses: wins === 2 ? 0 : 1 };
}

export function playBracket<Event>(
  league: League<Event>,
  battle: BattleInputs,
  luck: Luck,
  options: { readonly log?: boolean } = {},
): Bracket<Event> {
  const play = (index: BoutIndex, entrants: Pair<EntrantIndex>, carried?: Pair<number>): Bout<Event> => {
    const sides: Pair<Entrant> = [battle.entrants[entrants[0]], battle.entrants[entrants[1]]];
    const log: Event[] = [];
    const { scores } = league.fight({ battle, index, sides, carried, luck }, options.log ? log : undefined);
    const level = scores[0] === scores[1];
    const secondWins = level ? sides[1].squad[0].id > sides[0].squad[0].id : scores[1] > scores[0];
    return { entrants, winner: secondWins ? 1 : 0, scores, level, log };
  };
  const seats = lookup(SEATS, luck.seating, "seating");
  const first = play(0, [seats[0], seats[1]]);
  const second = play(1, [seats[2], seats[3]]);
  const final = play(
    2,
    [winnerOf(first), winnerOf(second)],
    [first.scores[first.winner], second.scores[second.winner]],
  );
  return {
    bouts: [first, second, final],
    verdict: first.winner | (second.winner << 1) | (final.winner << 2),
    champion: winnerOf(final),
  };
}
