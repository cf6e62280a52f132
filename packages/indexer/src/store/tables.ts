import type { Kysely } from "kysely";
import type { Address, Hex } from "viem";
import type { ApiPriceList, BattleStatus, Tally, TicketMode } from "#client";
import type { LadderRecord } from "../seasons.ts";
import { PART_KEYS, type PartName, type PartRows } from "./part-tables.ts";

/** The board of all leagues together. Every other board is a league's id. */
export const OVERALL = -1;

/** The `sortKey` of a bot that is gone, and of a player who is not yet listed on a ladder. */
export const UNRANKED = Number.MAX_SAFE_INTEGER;

export interface LeagueRow {
  readonly id: number;
  readonly rules: string;
  /** Only a draw needs it, so an arena with no echoes has none. */
  readonly tacticsCount: number | null;
}

/** Prices that were announced, and not replaced within their notice. */
export interface PricesRow extends ApiPriceList {
  readonly from: number;
}

export interface BotRow {
  readonly id: number;
  /** The zero address, once it is gone. */
  readonly owner: Address;
  readonly genes: number;
  readonly bornAt: number;
  readonly bornIn: number | null;
  /** Three ids, as JSON. */
  readonly parents: string | null;
  readonly forgedInto: number | null;
  readonly formerId: number | null;
  readonly heat: number;
  readonly readyAt: number;
  readonly lockedUntil: number;
  readonly entered: 0 | 1;
}

/** A line of a board. The board's order is that of `sortKey`, then of `id`, both ascending. */
export interface Line<Id> {
  readonly id: Id;
  readonly board: number;
  readonly sortKey: number;
}

export interface RecordRow<Id> extends Line<Id>, Tally {}

/** Its board is a ladder, as `ladderOf` numbers it. */
export interface StandingRow extends Line<string>, LadderRecord {}

export interface RivalryRow {
  /** The ladder's number, and then the id that `rivalryOf` gives. */
  readonly id: string;
  readonly lead: number;
}

export type Move = readonly [muBefore: number, muAfter: number, battlesAfter: number];

/** What a battle did to its ladder. */
export interface MovesRow {
  /** The battle's. */
  readonly id: number;
  /** A `Move` for each rated entrant, in JSON. */
  readonly moves: string;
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
  readonly mode: TicketMode;
  readonly enteredAt: number;
  readonly group: number;
  /** As `packEntrants` writes it. */
  readonly entrant: string;
}

export interface BattleRow {
  readonly id: number;
  readonly league: number;
  readonly echo: 0 | 1;
  /** With the league, these name an echo battle's pool as it stood at the start. A live battle has zeros. */
  readonly class: number;
  readonly poolSize: number;
  readonly status: BattleStatus;
  /** The block of its last event. */
  readonly changedIn: number;
  readonly startedAt: number;
  readonly round: number;
  /** As `packEntrants` writes them. An echo battle has only its ticket until it has a result. */
  readonly entrants: string;
  /** An address for each entrant, with commas between. */
  readonly owners: string;
  /** As the API gives them, in JSON. */
  readonly origins: string | null;
  readonly seed: Hex | null;
  readonly verdict: number | null;
  readonly reward: number | null;
  readonly rewardGenes: number | null;
  readonly settler: Address | null;
  readonly settledAt: number | null;
  readonly falseVerdict: number | null;
  readonly falseReward: number | null;
  readonly disputer: Address | null;
  readonly slashed: string | null;
}

/** One place of a pool. */
export interface EchoRow {
  /** As `echoId` gives it. */
  readonly id: number;
  readonly battle: number;
  readonly startedAt: number;
  readonly owner: Address;
  /** As `packEntrants` writes it. */
  readonly entrant: string;
}

interface ListedBattle {
  /** As `eraOf` gives it. */
  readonly era: number;
  readonly battle: number;
  readonly league: number;
}

export interface PlayerBattleRow extends ListedBattle {
  readonly owner: Address;
  readonly echo: 0 | 1;
}

export interface BotBattleRow extends PlayerBattleRow {
  readonly bot: number;
}

/** How the echoes of one bot fared in one battle. */
export interface EchoBattleRow extends ListedBattle, Tally {
  readonly bot: number;
}

export interface RoundRow {
  readonly id: number;
  readonly randomness: Hex;
  readonly signature: string;
}

/** The tables that follow from the chain's events and its clock alone. */
export interface Projected extends PartRows {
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
  battlesOfEchoes: EchoBattleRow;
  echoes: EchoRow;
  rounds: RoundRow;
  prices: PricesRow;
  /** The id is the address in lower case. */
  standings: StandingRow;
  rivalries: RivalryRow;
  moves: MovesRow;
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
  battlesOfEchoes: ["era", "bot", "battle"],
  echoes: ["id"],
  rounds: ["id"],
  prices: ["from"],
  standings: ["id", "board"],
  rivalries: ["id"],
  moves: ["id"],
  ...PART_KEYS,
} as const satisfies { [Name in TableName]: readonly (keyof Projected[Name])[] };

export const TABLE_NAMES = Object.keys(PRIMARY_KEYS) as TableName[];

/** A block, known well enough to tell whether the chain still has it. */
export interface Cursor {
  readonly block: number;
  readonly hash: Hex;
  readonly time: number;
}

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
  /** When the writer last heard from the chain, in milliseconds of the writer's clock. */
  readonly checkedAt: number;
  /** What kept it from following then. */
  readonly problem: string | null;
  /** The cursors of the parts, as JSON. */
  readonly parts: string;
  /** Counts the commits that changed the game's rows. */
  readonly revision: number;
  /** Counts the times that the cursor went back. */
  readonly rewinds: number;
}

/** What takes a scope back over its changes since the checkpoint before them. */
export interface UndoRow {
  /** That of the last of those changes. */
  readonly block: number;
  readonly scope: Scope;
  /** `Changes`, as JSON. */
  readonly undo: string;
}

/** The game, whose cursor is the store's, or one of the parts that trail it. */
export type Scope = "game" | PartName;

/** How many logs a range of blocks gave. It is kept until a later reading has found no more. */
export interface ReadingRow {
  readonly scope: Scope;
  readonly firstBlock: number;
  readonly lastBlock: number;
  /** That of its last block. */
  readonly time: number;
  readonly logs: number;
  /** In milliseconds of the writer's clock. */
  readonly readAt: number;
  /** A bit for each node that has been asked again. */
  readonly readAgainBy: number;
}

export interface Tables extends Projected {
  botarena: Progress;
  /** The blocks at which the game's cursor stood, and to which the store can go back. */
  checkpoints: Cursor;
  undos: UndoRow;
  readings: ReadingRow;
}

export type Database = Kysely<Tables>;

/** For code that treats every table alike, or meets the tables of an older version. */
export type Untyped = Kysely<Record<string, Record<string, unknown>>>;

export function untyped(db: Database): Untyped {
  return db as unknown as Untyped;
}

/** A league's id is one byte. */
const LADDERS_A_SEASON = 256;

export function ladderOf(season: number, league: number): number {
  return season * LADDERS_A_SEASON + league;
}

export function seasonAndLeagueOf(ladder: number): { readonly season: number; readonly league: number } {
  return { season: Math.floor(ladder / LADDERS_A_SEASON), league: ladder % LADDERS_A_SEASON };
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
