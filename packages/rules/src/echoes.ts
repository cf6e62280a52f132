import {
  type Fighter,
  generationAtMost,
  NEWBORN_BIT,
  POWER_BY_GENERATION,
  STARTER_GENERATION,
  takeCommonModules,
  totalPowerOf,
  type Traits,
  WILD_IDS,
} from "./bot.ts";
import { Digits, type DigitSource, hashWords, type Hex } from "./hash.ts";
import type { BattleInputs, Entrant, League } from "./league.ts";
import { DEFAULT_GAUNTLET_TACTICS, encodeTactics } from "./leagues/gauntlet/tactics.ts";
import { uniqueCount } from "./modules.ts";
import { takeRewardModules } from "./reward.ts";

/** The class of tickets of starters alone. Every other class is a generation. */
export const STARTER_CLASS = POWER_BY_GENERATION.length;
/** A smaller pool counts as this many places, and its empty ones give wild entrants. A deployment may lower it. */
export const POOL_FLOOR = 256;
/**
 * A wild entrant's tactics are this number modulo the league's count. Deployed arenas hold it, so it stays as it is
 * even if the advice to players changes.
 */
export const WILD_TACTICS = encodeTactics({ fleeBelow: 30, defendBelow: 0 });

/** What the page offers a player: Gauntlet's default, and 0 where there are no tactics. */
export function defaultTactics({ tacticsCount }: Pick<League, "tacticsCount">): number {
  return encodeTactics(DEFAULT_GAUNTLET_TACTICS) % tacticsCount;
}

/** A ticket as it entered an echo battle, and when that battle started. */
export interface Echo extends Entrant {
  readonly startedAt: number;
}

/** With its seed and its pool, this is all that an echo battle depends on. It is frozen at the start. */
export interface EchoSetup {
  readonly ticket: Echo;
  /** How many echoes the pool held. The ticket itself became the next. */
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

/** Where a draw gets its chance: for a rival (1 to 3), and for each bot of a wild one. */
export type DrawLuck = (rival: number, bot?: number) => DigitSource;

export function isStarter({ generation, modules }: Traits): boolean {
  return generation === STARTER_GENERATION && uniqueCount(modules) === 0;
}

export function classOf(squad: readonly Traits[]): number {
  return squad.every(isStarter) ? STARTER_CLASS : generationAtMost(totalPowerOf(squad), squad.length);
}

export function drawLuckOf(seed: Hex): DrawLuck {
  return (rival, bot) => {
    const hash = hashWords(seed, rival);
    return new Digits(bot === undefined ? hash : hashWords(hash, bot));
  };
}

function mapSquad(
  { squad: [center, ...wings] }: Entrant,
  change: (bot: Fighter, place: number) => Fighter,
): Entrant["squad"] {
  return [change(center, 0), ...wings.map((wing, index) => change(wing, index + 1))];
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
  const squad = mapSquad(echo, (bot, place) => ({
    ...bot,
    id: newborn && place === 0 ? (bot.id | NEWBORN_BIT) >>> 0 : bot.id,
    bornAt: bot.bornAt + now - echo.startedAt,
  }));
  return { squad, tactics: echo.tactics };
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
    const newborn = digits.take(2) === 1;
    const echo = place === undefined ? undefined : echoAt(place);
    if (echo && !sharesBot(echo, setup.ticket)) return { entrant: revive(echo, startedAt, newborn), echo };

    // Each wild bot is the peer of the ticket's bot in its place, so the two entrants are always of one class.
    const id = newborn ? WILD_IDS.younger : WILD_IDS.elder;
    const wild = mapSquad(setup.ticket, (peer, bot) => {
      const modules = (isStarter(peer) ? takeCommonModules : takeRewardModules)(luck(rival, bot));
      return { id, generation: peer.generation, modules, bornAt: peer.bornAt, heat: 0 };
    });
    return { entrant: { squad: wild, tactics: WILD_TACTICS % league.tacticsCount } };
  });
  return {
    inputs: { startedAt, entrants: [{ squad, tactics }, a.entrant, b.entrant, c.entrant] },
    echoes: [a.echo, b.echo, c.echo],
  };
}
