// A cup's bracket and what may enter it. `Knockout.sol` and `Legality.sol` are the twins.
import { type Fighter, LOT_UNIT, type Traits } from "./bot.ts";
import { championOf, playBracket, type Verdict } from "./bracket.ts";
import { MAX_UNIQUE_MODULES } from "./forge.ts";
import { hashWords, type Hex } from "./hash.ts";
import { type BattleInputs, type Entrant, type League, squadOf } from "./league.ts";
import { DAY_SECONDS } from "./leagues/gauntlet/index.ts";
import { lookup } from "./lookup.ts";
import { drawLots } from "./lots.ts";
import { luckOf, seedWithSeating } from "./luck.ts";
import { type ModuleId, MODULES, SLOTS, uniqueCount } from "./modules.ts";

export const MAX_CUP_PLACES = 64;
/** Every bot in a cup counts as this old, at which Gauntlet's day coefficient is 1, and as having no heat. */
export const CUP_AGE_DAYS = 20;

/** What keeps the two kinds of hash of one seed apart. */
const [SHUFFLE, FIGHT] = [0, 1];

/** A legal entry, once it is opened. */
export interface CupLineup {
  /** The center comes first. Only own bots have an id. */
  readonly squad: readonly (Traits & { readonly id?: number })[];
  readonly tactics: number;
}

export interface CupRound {
  readonly fights: number;
  /** Of each fight: four fight a battle, and two a best of three. */
  readonly size: 2 | 4;
  readonly byes: number;
}

/** A fight whose entrants are known. */
export interface CupPairing {
  /** In the order of judging, from 0. */
  readonly index: number;
  /** A place in `cupRounds`. */
  readonly round: number;
  readonly seed: Hex;
  /** Two or four places in the cup's list of entries. */
  readonly entries: readonly number[];
}

export interface CupFight extends CupPairing {
  readonly verdict: Verdict | undefined;
  /** The entry that goes on. */
  readonly winner: number | undefined;
}

/** Duels cut a field to a power of two. Then fours fight battles, and if two are left they fight a duel. */
export function cupRounds(fieldSize: number): CupRound[] {
  if (fieldSize < 2) return [];
  const playIns = fieldSize - 2 ** Math.floor(Math.log2(fieldSize));
  if (playIns > 0)
    return [{ fights: playIns, size: 2, byes: fieldSize - 2 * playIns }, ...cupRounds(fieldSize - playIns)];
  const size = fieldSize === 2 ? 2 : 4;
  return [{ fights: fieldSize / size, size, byes: 0 }, ...cupRounds(fieldSize / size)];
}

/** The order in which the seed lines these entries up. Those at the end have the byes. */
export function cupOrder(seed: Hex, field: readonly number[]): number[] {
  const line: number[] = [];
  for (const [count, entry] of field.entries()) {
    const place = Number(BigInt(hashWords(seed, SHUFFLE, count)) % BigInt(count + 1));
    line.push(line[place] ?? entry);
    line[place] = entry;
  }
  return line;
}

/** The first seating makes A, B, A, B a best of three: they meet twice, and again if each won once. */
function fightSeed(seed: Hex, index: number, size: number): Hex {
  const hash = hashWords(seed, FIGHT, index);
  return size === 2 ? seedWithSeating(BigInt(hash), 0) : hash;
}

/** The entry in one of the four places of a fight's inputs. */
export function cupEntryAt({ entries }: Pick<CupPairing, "entries">, place: number): number {
  return lookup(entries, place % entries.length, "place");
}

/**
 * Every fight whose entrants follow from the verdicts so far. Each takes from the head of the line, and its winner joins
 * the end.
 */
export function cupBracket(
  seed: Hex,
  field: readonly number[],
  verdictOf: (pairing: CupPairing) => Verdict | undefined,
): CupFight[] {
  const line: (number | undefined)[] = cupOrder(seed, field);
  const fights: CupFight[] = [];
  for (const [round, { fights: count, size }] of cupRounds(field.length).entries()) {
    for (let left = count; left > 0; left--) {
      const entries = line.splice(0, size).filter((entry) => entry !== undefined);
      if (entries.length < size) return fights;
      const pairing = { index: fights.length, round, seed: fightSeed(seed, fights.length, size), entries };
      const verdict = verdictOf(pairing);
      const { seating } = luckOf(pairing.seed);
      const winner = verdict === undefined ? undefined : cupEntryAt(pairing, championOf(seating, verdict));
      fights.push({ ...pairing, verdict, winner });
      line.push(winner);
    }
  }
  return fights;
}

/** What decides a cup, besides its seed. */
export interface CupField {
  readonly closesAt: number;
  /** One for each entry, and nothing for one that is out. */
  readonly lineups: readonly (CupLineup | undefined)[];
}

/** The entries that fight. */
export function cupFieldOf({ lineups }: Pick<CupField, "lineups">): number[] {
  return lineups.flatMap((lineup, entry) => (lineup ? [entry] : []));
}

/** What the Referee is handed. A build's id is a number within the cup, and each center's has a lot above it. */
export function cupFightInputs({ closesAt, lineups }: CupField, fight: CupPairing): BattleInputs {
  const bornAt = closesAt - CUP_AGE_DAYS * DAY_SECONDS;
  const entrantAt = (place: 0 | 1 | 2 | 3): Entrant => {
    const entry = cupEntryAt(fight, place);
    const lineup = lineups[entry];
    if (!lineup) throw new RangeError(`Entry ${entry} has no legal lineup, so it cannot fight.`);
    const squad = lineup.squad.map(({ id, generation, modules }, member): Fighter => {
      const number = (id ?? entry * lineup.squad.length + member + 1) % LOT_UNIT;
      return { id: number, generation, modules, bornAt, heat: 0 };
    });
    return { squad: squadOf(squad), tactics: lineup.tactics };
  };
  const entrants = [entrantAt(0), entrantAt(1), entrantAt(2), entrantAt(3)] as const;
  return drawLots({ startedAt: closesAt, entrants }, fight.seed);
}

/** Plays a whole cup. Its champion is an entry, or nothing if none is legal. */
export function playCup(
  league: League,
  cup: CupField,
  seed: Hex,
): { fights: CupFight[]; champion: number | undefined } {
  const field = cupFieldOf(cup);
  const fights = cupBracket(seed, field, (fight) => {
    return playBracket(league, cupFightInputs(cup, fight), luckOf(fight.seed)).verdict;
  });
  return { fights, champion: fights.at(-1)?.winner ?? field[0] };
}

/** Why the Forge could not make a bot with these modules, as a sentence. Nothing, if it could. */
export function buildProblem(modules: readonly ModuleId[]): string | undefined {
  if (modules.length !== SLOTS.length) return `A bot has ${SLOTS.length} modules, not ${modules.length}.`;
  const wrong = SLOTS.findIndex((_, slot) => MODULES[lookup(modules, slot, "slot")]?.slot !== slot);
  if (wrong >= 0) return `${modules[wrong]} is not the id of a ${SLOTS[wrong]} module.`;
  if (uniqueCount(modules) > MAX_UNIQUE_MODULES) return `A bot has at most ${MAX_UNIQUE_MODULES} unique modules.`;
  return undefined;
}
