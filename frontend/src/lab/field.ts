import {
  type BattleInputs,
  DAY_SECONDS,
  type Entrant,
  type EntrantIndex,
  type Fighter,
  isGauntlet,
  type League,
  lookup,
  type Versioned,
} from "#rules";
import { type Bench, CORNERS, indexOf, openingBuild, realIdsOf, type Seat, SEATS } from "./bench.ts";

/** Made-up bots need numbers too: a level bout goes to the higher. */
const FIRST_MADE_UP_ID = 9001;
/** The age of a bench with no real bot: that at which Gauntlet's enemies strike with their plain strength. */
const MADE_UP_DAYS = 15;

export interface RealBot extends Fighter {
  /** In seconds, by the chain's clock. */
  readonly age: number;
}

export interface LabBot extends Fighter {
  readonly real: boolean;
  /** The real bot for which it stands in while that is being read. */
  readonly awaited: number | undefined;
}

/** The bench as it fights: each seat with its bot, once the real ones have been read. */
export interface Field {
  readonly bench: Bench;
  /** One for each of `SEATS`. */
  readonly bots: readonly LabBot[];
  /** The average age of the real centers, if there are any. Made-up bots count as that old. */
  readonly realDays: number | undefined;
  readonly days: number;
  /** It only decides the week. */
  readonly startedAt: number;
}

/** A made-up bot stands in for a real one that is not among `realBots`. */
export function fieldOf(
  bench: Bench,
  realBots: readonly RealBot[],
  startedAt = 0,
  loading: readonly number[] = [],
): Field {
  const realBotAt = (seat: Seat): RealBot | undefined =>
    realBots.find(({ id }) => id === bench.bots[indexOf(seat)]?.bot);
  const ages = CORNERS.flatMap((corner) => realBotAt({ corner, place: 0 })?.age ?? []);
  const total = ages.reduce((sum, age) => sum + age, 0);
  const realDays = ages.length === 0 ? undefined : Math.floor(total / (ages.length * DAY_SECONDS));
  const days = bench.days ?? realDays ?? MADE_UP_DAYS;
  // Only the average age counts in a battle, so every bot of the field has that age.
  const bornAt = startedAt - days * DAY_SECONDS;

  const taken = realIdsOf(bench);
  const freeIds = Array.from({ length: 2 * SEATS.length }, (_, index) => FIRST_MADE_UP_ID + index).filter(
    (id) => !taken.includes(id),
  );
  const bots = SEATS.map((seat, index): LabBot => {
    const { bot, heat } = lookup(bench.bots, index, "seat");
    const real = realBotAt(seat);
    const { generation, modules } = real ?? (typeof bot === "number" ? openingBuild(seat) : bot);
    const id = real?.id ?? lookup(freeIds, index, "number");
    const awaited = loading.find((other) => other === bot);
    return { id, generation, modules, bornAt, heat: heat ?? real?.heat ?? 0, real: real !== undefined, awaited };
  });
  return { bench, bots, realDays, days, startedAt };
}

export function botAt({ bots }: Field, seat: Seat): LabBot {
  return lookup(bots, indexOf(seat), "seat");
}

export function squadAt(field: Field, corner: EntrantIndex, { squadSize }: League): [LabBot, ...LabBot[]] {
  const wings = Array.from({ length: squadSize - 1 }, (_, wing) => botAt(field, { corner, place: wing + 1 }));
  return [botAt(field, { corner, place: 0 }), ...wings];
}

export function battleOf(field: Field, league: League): BattleInputs {
  const entrant = (corner: EntrantIndex): Entrant => ({
    squad: squadAt(field, corner, league),
    tactics: isGauntlet(league) ? lookup(field.bench.tactics, corner, "corner") : 0,
  });
  return { startedAt: field.startedAt, entrants: [entrant(0), entrant(1), entrant(2), entrant(3)] };
}

/** What a league's own tool is given: the field, the version whose rule decides a level bout, and the corner to look at. */
export interface ToolProps extends Versioned {
  readonly league: League;
  readonly field: Field;
  readonly corner: EntrantIndex;
  readonly onChange: (bench: Bench) => void;
}
