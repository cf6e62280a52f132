import {
  type BattleInputs,
  DEFAULT_GAUNTLET_TACTICS,
  encodeTactics,
  type Entrant,
  type EntrantIndex,
  type Fighter,
  type Four,
  gauntlet,
  type GauntletTactics,
  hashWords,
  type League,
  LEAGUES,
  lookup,
  rollReward,
  starterTraits,
  type Traits,
} from "#rules";

const DAY_SECONDS = 86_400;
export const CORNERS = [0, 1, 2, 3] as const;
export const CORNER_NAMES = ["A", "B", "C", "D"] as const;

/** Made-up bots need numbers too: the log calls bots by them, and a level bout goes to the higher. */
const FIRST_MADE_UP_ID = 9001;
const LARGEST_SQUAD = Math.max(...LEAGUES.map(({ squadSize }) => squadSize));
/** The Lab opens on four bots that look unlike each other and make an open race. */
const OPENING_DRAW = 7861;

export interface LabBot extends Fighter {
  /** It was loaded from the arena, and has not been changed since. */
  readonly real: boolean;
}

export interface Seat {
  readonly corner: EntrantIndex;
  /** The center is 0. */
  readonly place: number;
}

/** All that is on the Lab's bench. It is the same in every league, which each take what they need from it. */
export interface Bench {
  /** The four centers, then the four first wings, and so on. */
  readonly bots: readonly LabBot[];
  readonly tactics: readonly GauntletTactics[];
  /** The age of every bot. */
  readonly days: number;
}

/** One bot in three is drawn as a reward is, with a unique module. The others are starters. */
function traitsFrom(draw: number): Traits {
  const starter = starterTraits(draw);
  return draw % 3 === 1 ? rollReward(hashWords(draw), [starter]) : starter;
}

export function randomDraw(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

export function randomTraits(): Traits {
  return traitsFrom(randomDraw());
}

export function newBench(draw = OPENING_DRAW): Bench {
  const bots = Array.from({ length: CORNERS.length * LARGEST_SQUAD }, (_, index) => {
    return { ...traitsFrom(draw + index), id: FIRST_MADE_UP_ID + index, bornAt: 0, heat: 0, real: false };
  });
  return { bots, tactics: CORNERS.map(() => DEFAULT_GAUNTLET_TACTICS), days: 15 };
}

function indexOf({ corner, place }: Seat): number {
  return place * CORNERS.length + corner;
}

export function botAt({ bots }: Bench, seat: Seat): LabBot {
  return lookup(bots, indexOf(seat), "seat");
}

export function withBot(bench: Bench, seat: Seat, bot: LabBot): Bench {
  return { ...bench, bots: bench.bots.with(indexOf(seat), bot) };
}

/** Its rivals become as old as it is, so that it meets the Gauntlet of its own age. */
export function withRealBot(bench: Bench, seat: Seat, bot: Fighter, now: number): Bench {
  const { id, generation, modules, heat, bornAt } = bot;
  const days = Math.max(0, Math.floor((now - bornAt) / DAY_SECONDS));
  return { ...withBot(bench, seat, { id, generation, modules, heat, bornAt: 0, real: true }), days };
}

/** A real bot that is rebuilt is no longer that bot, so it takes a made-up number. */
export function withTraits(bench: Bench, seat: Seat, traits: Partial<Traits>): Bench {
  const bot = botAt(bench, seat);
  let id = bot.real ? FIRST_MADE_UP_ID : bot.id;
  while (bot.real && bench.bots.some((other) => other.id === id)) id++;
  return withBot(bench, seat, { ...bot, ...traits, id, real: false });
}

/** Moves these bots of the bench into one corner. Each swaps seats with the bot that it displaces. */
export function withSquad(bench: Bench, corner: EntrantIndex, squad: readonly LabBot[]): Bench {
  return squad.reduce((moved, bot, place) => {
    const bots = moved.bots.with(moved.bots.indexOf(bot), botAt(moved, { corner, place }));
    return withBot({ ...moved, bots }, { corner, place }, bot);
  }, bench);
}

export function squadAt(bench: Bench, corner: EntrantIndex, { squadSize }: League): [LabBot, ...LabBot[]] {
  const wings = Array.from({ length: squadSize - 1 }, (_, wing) => botAt(bench, { corner, place: wing + 1 }));
  return [botAt(bench, { corner, place: 0 }), ...wings];
}

export function battleOf(bench: Bench, league: League): BattleInputs {
  const entrant = (corner: EntrantIndex): Entrant => ({
    squad: squadAt(bench, corner, league),
    tactics: league === gauntlet ? encodeTactics(lookup(bench.tactics, corner, "corner")) : 0,
  });
  const entrants: Four<Entrant> = [entrant(0), entrant(1), entrant(2), entrant(3)];
  // Every bot on the bench is born at time 0.
  return { startedAt: bench.days * DAY_SECONDS, entrants };
}

/** What a league's own tool is given: the bench, and the corner to look at. */
export interface ToolProps {
  readonly bench: Bench;
  readonly corner: EntrantIndex;
  readonly onChange: (bench: Bench) => void;
}
