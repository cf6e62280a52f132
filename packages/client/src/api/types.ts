import type { Address, Hex } from "viem";
import type { BattleInputs, BotRecord, Four, Spread, Traits, Verdict } from "#rules";
import type { Bot } from "../reads/bots.ts";
import type { QueuedTicket } from "../reads/queue.ts";

export const DEFAULT_PAGE_LIMIT = 25;
export const MAX_PAGE_LIMIT = 100;

export interface ApiPage<Item> {
  readonly items: readonly Item[];
  /** The `cursor` of the next page, or null after the last. */
  readonly next: string | null;
}

/** Wins and losses count bouts. A battle is won by winning its final. */
export interface Tally extends BotRecord {
  readonly battlesWon: number;
}

export interface LeagueTally extends Tally {
  readonly league: number;
}

export interface ApiBot extends Bot, Tally {
  /** The battle whose reward it is, or null for a starter. */
  readonly bornIn: number | null;
  /** Its record in each league in which it has fought. */
  readonly leagues: readonly LeagueTally[];
}

export interface ApiBotWithHistory extends ApiBot {
  /** The first page of `/api/battles?bot=`. */
  readonly history: ApiPage<ApiBattle>;
}

/** The tally is that of the ranking that was asked for: overall, or one league's. */
export interface RankedBot extends Traits, Tally {
  readonly rank: number;
  readonly id: number;
  readonly owner: Address;
}

/** A player's tally counts each ticket once, for whoever owned it during the battle. */
export interface RankedPlayer extends Tally {
  readonly rank: number;
  readonly owner: Address;
}

/** A settled battle can be disputed. A final one cannot: its window has closed, or the Referee resolved it. */
export const BATTLE_STATES = ["open", "settled", "final", "overturned", "voided"] as const;
export type BattleState = (typeof BATTLE_STATES)[number];

export interface ApiDispute {
  /** What the keeper had recorded. */
  readonly falseVerdict: Verdict;
  readonly disputer: Address;
  /** Wei, in decimal. */
  readonly slashed: string;
}

export interface ApiResult {
  /** What the contract holds now. */
  readonly verdict: Verdict;
  /** The winning ticket: the id of its bot, or of its squad's center. */
  readonly champion: number;
  readonly championOwner: Address;
  readonly reward: number;
  readonly rewardTraits: Traits;
  readonly settler: Address;
  readonly byReferee: boolean;
  readonly settledAt: number;
  /** When the dispute window closes. */
  readonly finalAt: number;
  readonly dispute: ApiDispute | null;
}

export interface ApiBattle {
  readonly id: number;
  readonly league: number;
  /** Such as "classic/1", for `leagueByRules`. */
  readonly rules: string;
  readonly state: BattleState;
  readonly startedAt: number;
  readonly inputs: BattleInputs;
  /** Who owned each of `inputs.entrants` during the battle. */
  readonly owners: Four<Address>;
  readonly round: number;
  /** As drand publishes it, for `verifyRound`. Null, like the seed, until the Beacon has the round. */
  readonly signature: string | null;
  readonly seed: Hex | null;
  readonly result: ApiResult | null;
}

export interface ApiTicket extends QueuedTicket {
  readonly spread: Spread;
}

export interface ApiQueue extends ApiPage<ApiTicket> {
  /** The chain's time at which the spreads were taken. */
  readonly time: number;
}

export interface ApiHealth {
  /** `behind`: catching up. `stalled`: it has stopped following the chain. `down`: the store cannot be read. */
  readonly status: "ok" | "behind" | "stalled" | "down";
  readonly chainId: number;
  readonly arena: Address;
  /** The last block in the store, and its time. Null until there is one. */
  readonly block: number | null;
  readonly time: number | null;
  /** The chain's newest block when it was last asked. */
  readonly head: number | null;
  readonly lagBlocks: number | null;
  readonly lagSeconds: number | null;
  /** Why it is stalled, if the server knows: a full disk, say, or a node that withholds logs. */
  readonly problem?: string;
}

/** What `/api/events` sends as a stream opens, and whenever something has changed. */
export interface ApiUpdate {
  readonly block: number;
  readonly time: number;
  /** Anything may have changed: the stream is new, the chain reorganised, or there was too much to list. */
  readonly reset: boolean;
  /** The battles whose state changed. */
  readonly battles: readonly { readonly id: number; readonly state: BattleState }[];
}

export interface ApiProblem {
  readonly error: string;
  /** With status 400, the parameter at fault. */
  readonly parameter?: string;
}
