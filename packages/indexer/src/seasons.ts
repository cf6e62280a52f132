import { bradleyTerryFull } from "openskill/models";
import { zeroAddress } from "viem";
import type { ApiSeason, ApiTier, Tier } from "#client";
import { type EntrantIndex, type Four, opposite, type Pair, type Pairing, variantOf, type Versioned } from "#rules";

// The rules of the ladders. They are pure, so the simulated society is rated by the same code as real players.

/** A season is a calendar month in UTC, counted from January 1970. */
export function seasonAt(time: number): number {
  const date = new Date(time * 1000);
  return (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth();
}

export function describeSeason(season: number): ApiSeason {
  const start = new Date(Date.UTC(1970, season));
  const id = start.toISOString().slice(0, "1970-01".length);
  return { id, startsAt: start.getTime() / 1000, endsAt: Date.UTC(1970, season + 1) / 1000 };
}

/** A player on one ladder. `mu` and `sigma` are whole thousandths of a point, so every store holds them exactly. */
export interface LadderRecord {
  /** The best guess at the player's skill. It alone orders the ladder: less a multiple of `sigma`, volume would pay. */
  readonly mu: number;
  /** How unsure that guess is. */
  readonly sigma: number;
  readonly battles: number;
  readonly battlesWon: number;
}

const POINT = 1000;

/** Luck decides most bouts, so `sigma` starts small beside `beta`: a short streak moves a rating only a little. */
export const NEWCOMER: LadderRecord = { mu: 1500 * POINT, sigma: 70 * POINT, battles: 0, battlesWon: 0 };
/** With openskill's own `gamma`, `sigma` would shrink so slowly that a busy player's rating kept wandering. */
const MODEL = { beta: 120 * POINT, gamma: () => 1 };
/** Skill changes within a month, so a rating never quite sets. */
const LEAST_SIGMA = 15 * POINT;

/** A live win is not rated if the winner already leads the loser by this many. So wallets cannot feed one of their own. */
export const LONGEST_LEAD = 2;
/** The same against one player's echoes. Many entries buy better bots, which would beat the same echoes for ever. */
export const LONGEST_ECHO_LEAD = 3;
/** An echo is always of the ticket's class, so a bout with one says less than a live bout about who is stronger. */
const ECHO_WEIGHT = 0.5;
export const BATTLES_TO_BE_LISTED = 10;
/** From this rating up, a live bout with an unlisted player is not rated, whoever wins. New wallets cost nothing. */
export const LISTED_RIVALS_FROM = 1530;

/** Highest first. */
export const TIER_FLOORS: readonly ApiTier[] = [
  { name: "Titanium", from: 1600 },
  { name: "Chrome", from: 1550 },
  { name: "Steel", from: 1510 },
  { name: "Copper", from: 1470 },
  { name: "Tin", from: null },
];

export function ratingOf(mu: number): number {
  return Math.round(mu / POINT);
}

export function tierOf(rating: number): Tier {
  return TIER_FLOORS.find(({ from }) => from !== null && rating >= from)?.name ?? "Tin";
}

interface Table<Value> {
  get(key: string): Value | undefined;
  set(key: string, value: Value): unknown;
}

/** One league in one season. Two empty maps make a new one. */
export interface Ladder {
  /** By player. */
  readonly standings: Table<LadderRecord>;
  /** By a rivalry's `id`: its first player's rated wins, less the losses. */
  readonly leads: Table<number>;
}

export interface RatedBattle {
  /** Who entered each ticket or echo. A wild entrant has the zero address. */
  readonly players: Four<string>;
  /** Only the first player is rated for an echo battle. */
  readonly echo: boolean;
  /** The semifinals, and then the final. */
  readonly bouts: readonly Pairing[];
}

/** Two players whose wins over each other are counted. */
interface Rivalry {
  readonly id: string;
  /** The entrant whose win adds to the lead. */
  readonly first: EntrantIndex;
  readonly longestLead: number;
}

/**
 * A lead over a player's echoes is kept apart from the live one, or wins that cost that player nothing could reset it.
 * Wild entrants are nobody's, and in a young arena they are most rivals, so no lead over them is kept.
 */
export function rivalryOf({ players, echo }: RatedBattle, bout: Pairing, terms?: Versioned): Rivalry | undefined {
  const [a, b] = bout.entrants;
  if (!echo) {
    const [first, second] = players[a] < players[b] ? [a, b] : [b, a];
    return { id: `${players[first]}${players[second]}`, first, longestLead: LONGEST_LEAD };
  }
  const rival = players[a === 0 ? b : a];
  if (!variantOf(terms).discountsEchoes || !bout.entrants.includes(0) || rival === zeroAddress) return undefined;
  return { id: `${players[0]}>${rival}`, first: 0, longestLead: LONGEST_ECHO_LEAD };
}

/** Counts a win, unless the winner's lead is as long as it may get. */
function extendLead({ leads }: Ladder, { id, first, longestLead }: Rivalry, winner: EntrantIndex): boolean {
  const lead = (leads.get(id) ?? 0) + (winner === first ? 1 : -1);
  if (Math.abs(lead) > longestLead) return false;
  leads.set(id, lead);
  return true;
}

/** An older arena has none, so that its past seasons come out the same whenever they are indexed. */
function isMismatch(a: LadderRecord, b: LadderRecord, terms?: Versioned): boolean {
  const isAbove = (player: LadderRecord, rival: LadderRecord): boolean =>
    ratingOf(player.mu) >= LISTED_RIVALS_FROM && rival.battles < BATTLES_TO_BE_LISTED;
  return variantOf(terms).needsListedRivals && (isAbove(a, b) || isAbove(b, a));
}

function afterBout(winner: LadderRecord, loser: LadderRecord, weight: number): Pair<LadderRecord> {
  const teams = bradleyTerryFull([[winner], [loser]], MODEL);
  const updated = (before: LadderRecord, team: number): LadderRecord => {
    const after = teams[team]?.[0] ?? before;
    const moved = (part: "mu" | "sigma"): number => Math.round(weight * after[part] + (1 - weight) * before[part]);
    return { ...before, mu: moved("mu"), sigma: Math.max(moved("sigma"), LEAST_SIGMA) };
  };
  return [updated(winner, 0), updated(loser, 1)];
}

/**
 * Each bout is rated as a duel, so the two beaten semifinalists are never ranked against each other. An echo is as
 * strong as its owner's rating, but a player's own echo counts as a newcomer, or it would prop that rating up.
 */
export function rateBattle(ladder: Ladder, battle: RatedBattle, terms?: Versioned): void {
  const { players, echo, bouts } = battle;
  const weight = echo && variantOf(terms).discountsEchoes ? ECHO_WEIGHT : 1;
  const isRated = (place: number): boolean => !echo || place === 0;
  const standings = players.map((player, place) =>
    isRated(place) || player !== players[0] ? (ladder.standings.get(player) ?? NEWCOMER) : NEWCOMER,
  ) as [LadderRecord, LadderRecord, LadderRecord, LadderRecord];
  let champion = 0;
  for (const bout of bouts) {
    const [winner, loser] = [bout.entrants[bout.winner], bout.entrants[opposite(bout.winner)]];
    const [won, lost] = [standings[winner], standings[loser]];
    // An unrated mismatch still adds to the lead, or a wallet could save its losses until it is listed.
    const rivalry = rivalryOf(battle, bout, terms);
    const isWithinLead = !rivalry || extendLead(ladder, rivalry, winner);
    const counts = isWithinLead && (echo ? isRated(winner) || isRated(loser) : !isMismatch(won, lost, terms));
    if (counts) [standings[winner], standings[loser]] = afterBout(won, lost, weight);
    champion = winner;
  }
  players.forEach((player, place) => {
    const { mu, sigma, battles, battlesWon } = standings[place] ?? NEWCOMER;
    const standing = { mu, sigma, battles: battles + 1, battlesWon: battlesWon + Number(place === champion) };
    if (isRated(place)) ladder.standings.set(player, standing);
  });
}
