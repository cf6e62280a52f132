import {
  generationAtMost,
  POWER_BY_GENERATION,
  powerOf,
  STARTER_GENERATION,
  takeCommonModules,
  totalPowerOf,
  type Traits,
  WILD_IDS,
} from "./bot.ts";
import { Digits, type DigitSource, hashWords, type Hex } from "./hash.ts";
import { type BattleInputs, type Entrant, type League, squadOf } from "./league.ts";
import { DEFAULT_GAUNTLET_TACTICS, encodeTactics } from "./leagues/gauntlet/tactics.ts";
import { takeLots } from "./lots.ts";
import { uniqueCount } from "./modules.ts";
import { takeRewardModules } from "./reward.ts";
import { variantOf, type Versioned } from "./variants.ts";

/** The class of tickets of starters alone. */
export const STARTER_CLASS = POWER_BY_GENERATION.length;
/** Any other class is a generation, plus this many for each step by which a mixed squad exceeds its Power. */
export const CLASS_STEP = 16;
/** Version 2 draws no lots. Half of its rivals count as newborn instead, and an echo's center then has this bit set. */
const NEWBORN_BIT = 2 ** 31;
/**
 * A smaller pool counts as this many places, and its empty ones give wild entrants. A deployment may lower it, but one
 * player can then fill most of a young pool with bots that their next one beats.
 */
export const POOL_FLOOR = 1024;
/**
 * A wild entrant's tactics are this number modulo the league's count. Deployed arenas hold it, so it stays as it is
 * even if the advice to players changes.
 */
export const WILD_TACTICS = encodeTactics({ fleeBelow: 30, defendBelow: 0 });

/** What the page offers a player: Gauntlet's default, and 0 where there are no tactics. */
export function defaultTactics({ tacticsCount }: Pick<League, "tacticsCount">): number {
  return encodeTactics(DEFAULT_GAUNTLET_TACTICS) % tacticsCount;
}

/** A ticket as it entered an echo battle, and the time that the battle's Referee was handed. */
export interface Echo extends Entrant {
  readonly startedAt: number;
}

/** With its seed and its pool, this is all that an echo battle depends on. It is frozen at the start. */
export interface EchoSetup extends Versioned {
  readonly ticket: Echo;
  /** How many echoes the pool held. */
  readonly poolSize: number;
  readonly poolFloor: number;
}

/** One value for each of the ticket's three rivals. */
export type Rivals<Item> = readonly [Item, Item, Item];

export interface EchoDraw<Drawn extends Echo = Echo> {
  /** The ticket is the first entrant. */
  readonly inputs: BattleInputs;
  /** The echo behind each rival. A wild one has none. */
  readonly echoes: Rivals<Drawn | undefined>;
}

/** Where a draw gets its chance: for the lots (0), for a rival (1 to 3), and for each bot of a wild one. */
export type DrawLuck = (rival: number, bot?: number) => DigitSource;

export function isStarter({ generation, modules }: Traits): boolean {
  return generation === STARTER_GENERATION && uniqueCount(modules) === 0;
}

/** Tickets meet the echoes of their own class. A class is narrow, so that no mix of generations gains by it. */
export function classOf(squad: readonly Traits[], terms?: Versioned): number {
  if (squad.every(isStarter)) return STARTER_CLASS;
  const totalPower = totalPowerOf(squad);
  const generation = generationAtMost(totalPower, squad.length);
  const excess = totalPower - powerOf(generation) * squad.length;
  return generation + CLASS_STEP * Math.floor(excess / (variantOf(terms).classWidth * squad.length));
}

/** The class that an arena has for tickets of this one. Older arenas have one class for all of a generation's steps. */
export function classIn(poolClass: number, terms?: Versioned): number {
  return variantOf(terms).classWidth === Infinity ? poolClass % CLASS_STEP : poolClass;
}

/** "starters", "generation 2", or "Power 113" for mixed squads whose average is that or a little more. */
export function nameOfClass(poolClass: number): string {
  if (poolClass === STARTER_CLASS) return "starters";
  const [generation, steps] = [poolClass % CLASS_STEP, Math.floor(poolClass / CLASS_STEP)];
  return steps === 0 ? `generation ${generation}` : `Power ${powerOf(generation) + steps * variantOf().classWidth}`;
}

export function drawLuckOf(seed: Hex): DrawLuck {
  return (rival, bot) => {
    const hash = hashWords(seed, rival);
    return new Digits(bot === undefined ? hash : hashWords(hash, bot));
  };
}

function mapRivals<Item>(make: (rival: number) => Item): Rivals<Item> {
  return [make(1), make(2), make(3)];
}

function takePlace(digits: DigitSource, { poolSize, poolFloor }: Omit<EchoSetup, "ticket">): number | undefined {
  const place = digits.take(Math.max(poolSize, poolFloor));
  return place < poolSize ? place : undefined;
}

/** The places of the pool that `drawBattle` will ask for, so that they can be fetched first. */
export function placesDrawn(setup: Omit<EchoSetup, "ticket">, luck: DrawLuck): number[] {
  return mapRivals((rival) => takePlace(luck(rival), setup)).filter((place) => place !== undefined);
}

/** An echo does not age. If it did, an old pool would drag every Gauntlet battle to the hardest day. */
function revive(echo: Echo, now: number, newborn: boolean): Entrant {
  const squad = echo.squad.map((bot, place) => ({
    ...bot,
    id: newborn && place === 0 ? (bot.id | NEWBORN_BIT) >>> 0 : bot.id,
    bornAt: Math.max(0, bot.bornAt + now - echo.startedAt),
  }));
  return { squad: squadOf(squad), tactics: echo.tactics };
}

function sharesBot(a: Entrant, b: Entrant): boolean {
  return a.squad.some(({ id }) => b.squad.some((other) => other.id === id));
}

/** The four entrants of an echo battle: the ticket, and an echo or a wild entrant for each of its rivals. */
export function drawBattle<Drawn extends Echo>(
  league: Pick<League, "tacticsCount">,
  setup: EchoSetup,
  luck: DrawLuck,
  echoAt: (place: number) => Drawn,
): EchoDraw<Drawn> {
  const { squad, tactics, startedAt } = setup.ticket;
  const [a, b, c] = mapRivals((rival): { entrant: Entrant; echo?: Drawn } => {
    const digits = luck(rival);
    const place = takePlace(digits, setup);
    const newborn = !variantOf(setup).drawsLots && digits.take(2) === 1;
    const echo = place === undefined ? undefined : echoAt(place);
    if (echo && !sharesBot(echo, setup.ticket)) return { entrant: revive(echo, startedAt, newborn), echo };

    // Each wild bot is the peer of the ticket's bot in its place, so the two entrants are always of one class.
    const id = newborn ? WILD_IDS.highest : WILD_IDS.lowest;
    const wild = squad.map((peer, bot) => {
      const modules = (isStarter(peer) ? takeCommonModules : takeRewardModules)(luck(rival, bot));
      return { id, generation: peer.generation, modules, bornAt: peer.bornAt, heat: 0 };
    });
    return { entrant: { squad: squadOf(wild), tactics: WILD_TACTICS % league.tacticsCount } };
  });
  const inputs: BattleInputs = { startedAt, entrants: [{ squad, tactics }, a.entrant, b.entrant, c.entrant] };
  return { inputs: takeLots(inputs, luck(0), setup), echoes: [a.echo, b.echo, c.echo] };
}
