import type { Kysely } from "kysely";
import type { Address, Hex } from "viem";
import type { BattleStatus, Tally } from "#client";

/** The board of all leagues together. Every other board is a league's id. */
export const OVERALL = -1;

export interface LeagueRow {
  readonly id: number;
  readonly rules: string;
}

export interface BotRow {
  readonly id: number;
  readonly owner: Address;
  readonly genes: number;
  readonly bornAt: number;
  readonly bornIn: number | null;
  readonly heat: number;
  readonly readyAt: number;
  readonly lockedUntil: number;
  readonly entered: 0 | 1;
}

/** A record on one board. The board's order is that of `sortKey`, then of `id`, both ascending. */
export interface RecordRow<Id> extends Tally {
  readonly id: Id;
  readonly board: number;
  readonly sortKey: number;
}

/** How many bots on a board have one `sortKey`. It is never 0. */
export interface TierRow {
  readonly board: number;
  readonly sortKey: number;
  readonly bots: number;
}

export interface TicketRow {
  readonly id: number;
  readonly league: number;
  readonly owner: Address;
  readonly enteredAt: number;
  readonly group: number;
  /** As `packEntrants` writes it. */
  readonly entrant: string;
}

export interface BattleRow {
  readonly id: number;
  readonly league: number;
  readonly status: BattleStatus;
  /** The block of its last event. */
  readonly changedIn: number;
  readonly startedAt: number;
  readonly round: number;
  /** As `packEntrants` writes them. */
  readonly entrants: string;
  /** Four addresses, with commas between. */
  readonly owners: string;
  readonly seed: Hex | null;
  readonly verdict: number | null;
  readonly reward: number | null;
  readonly rewardGenes: number | null;
  readonly settler: Address | null;
  readonly settledAt: number | null;
  readonly falseVerdict: number | null;
  readonly disputer: Address | null;
  readonly slashed: string | null;
}

export interface PlayerBattleRow {
  /** As `eraOf` gives it. */
  readonly era: number;
  readonly owner: Address;
  readonly battle: number;
  readonly league: number;
}

export interface BotBattleRow extends PlayerBattleRow {
  readonly bot: number;
}

export interface RoundRow {
  readonly id: number;
  readonly randomness: Hex;
  readonly signature: string;
}

/** The tables that follow from the chain's events alone. */
export interface Projected {
  leagues: LeagueRow;
  bots: BotRow;
  botRecords: RecordRow<number>;
  tiers: TierRow;
  /** The id is the address in lower case, which every collation sorts alike. */
  playerRecords: RecordRow<string>;
  tickets: TicketRow;
  battles: BattleRow;
  battlesOfBots: BotBattleRow;
  battlesOfPlayers: PlayerBattleRow;
  rounds: RoundRow;
}
export type TableName = keyof Projected;

export const PRIMARY_KEYS = {
  leagues: ["id"],
  bots: ["id"],
  botRecords: ["id", "board"],
  tiers: ["board", "sortKey"],
  playerRecords: ["id", "board"],
  tickets: ["id"],
  battles: ["id"],
  battlesOfBots: ["era", "bot", "battle"],
  battlesOfPlayers: ["era", "owner", "battle"],
  rounds: ["id"],
} as const satisfies { [Name in TableName]: readonly (keyof Projected[Name])[] };

export const TABLE_NAMES = Object.keys(PRIMARY_KEYS) as TableName[];

/** The store's one row about itself. Every version keeps `version`, `chainId` and `arena`. */
export interface Progress {
  readonly version: number;
  readonly chainId: number;
  readonly arena: Address;
  /** The cursor: the last block whose events are in the store. */
  readonly block: number | null;
  readonly hash: Hex | null;
  readonly time: number | null;
  readonly head: number | null;
  readonly headTime: number | null;
  /** When the writer last heard from the chain and had no problem, in milliseconds of the writer's clock. */
  readonly checkedAt: number;
  /** Counts the commits that changed rows. */
  readonly revision: number;
  /** Counts the times that the cursor went back. */
  readonly rewinds: number;
}

/** A block at which the cursor stood, and what takes the store back there from the cursor after it. */
export interface CheckpointRow {
  readonly block: number;
  readonly hash: Hex;
  readonly time: number;
  /** `Changes`, as JSON. */
  readonly undo: string;
}

export interface Tables extends Projected {
  botarena: Progress;
  checkpoints: CheckpointRow;
}

export type Database = Kysely<Tables>;

/** For code that treats every table alike, or meets the tables of an older version. */
export type Untyped = Kysely<Record<string, Record<string, unknown>>>;

export function untyped(db: Database): Untyped {
  return db as unknown as Untyped;
}

/**
 * The lists of each bot's and each player's battles are the largest tables. Keyed by bot or player first, new lines
 * would fall all over them. Keyed by era first, they fall on a few pages, however long the history is.
 * This size is part of the schema.
 */
const BATTLES_AN_ERA = 4096;
const ERAS_A_QUERY = 32;

export function eraOf(battle: number): number {
  return Math.floor(battle / BATTLES_AN_ERA);
}

/** The eras from this battle's back to the first, in groups that each make one query. */
export function* erasBackFrom(battle: number): Generator<number[]> {
  for (let newest = eraOf(battle); newest >= 0; newest -= ERAS_A_QUERY) {
    yield Array.from({ length: Math.min(ERAS_A_QUERY, newest + 1) }, (_, back) => newest - back);
  }
}
