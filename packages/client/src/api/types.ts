import type { Address, Hex } from "viem";
import type { BattleInputs, BotRecord, Entrant, Four, Rivals, Spread, Traits, Verdict } from "#rules";
import type { CupStageName } from "../cups/stage.ts";
import type { BattleResult, BattleStatus } from "../model/battle.ts";
import type { Bot } from "../model/bot.ts";
import type { QueuedTicket } from "../model/ticket.ts";
import type { Prices } from "../parameters.ts";

export const DEFAULT_PAGE_LIMIT = 25;
export const MAX_PAGE_LIMIT = 100;

/** A filter. `live` leaves live battles, or the live queue. `echo` leaves echo battles, or tickets that fight now. */
export const KINDS = ["live", "echo", "all"] as const;
export type Kind = (typeof KINDS)[number];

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
  /** It was melted, or burnt by a dispute. Its owner is the zero address, and it is in no ranking. */
  readonly gone: boolean;
  /** The battle whose reward it is or was. */
  readonly bornIn: number | null;
  /** The three bots that were melted into it. */
  readonly parents: readonly number[] | null;
  /** The bot that it was melted into. */
  readonly forgedInto: number | null;
  /** Its id in the arena that it was brought over from. Its wins and losses there count in no league. */
  readonly formerId: number | null;
  /** Its record in each league in which it has fought. */
  readonly leagues: readonly LeagueTally[];
}

export interface ApiBotWithHistory extends ApiBot {
  /** The first page of `/api/battles?bot=`. */
  readonly history: ApiPage<ApiBattle>;
  /** How its echoes fared, which is no part of its record. `/api/battles?echoOf=` lists their battles. */
  readonly echoes: Tally;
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

/** A calendar month, in UTC by the chain's clock. A battle belongs to the season in which it started. */
export interface ApiSeason {
  /** Such as "2026-12". */
  readonly id: string;
  readonly startsAt: number;
  /** When the next one starts. */
  readonly endsAt: number;
}

/** Highest first. */
export const TIERS = ["Titanium", "Chrome", "Steel", "Copper", "Tin"] as const;
export type Tier = (typeof TIERS)[number];

export interface ApiTier {
  readonly name: Tier;
  /** The lowest rating in it. The last tier has none. */
  readonly from: number | null;
}

export interface ApiSeasons {
  /** The chain's time. */
  readonly time: number;
  /** Newest first: the current season, and every earlier one in which a battle was rated. */
  readonly items: readonly ApiSeason[];
  readonly tiers: readonly ApiTier[];
  readonly battlesToBeListed: number;
}

/** A player on one league's ladder in one season. A battle counts from its result's `finalAt`. */
export interface ApiStanding {
  readonly owner: Address;
  /** Null, like the tier, until the player is listed. */
  readonly rank: number | null;
  readonly tier: Tier | null;
  readonly rating: number;
  readonly battles: number;
  readonly battlesWon: number;
  /** How many more battles it takes to be listed. */
  readonly battlesNeeded: number;
}

export interface ApiListedStanding extends ApiStanding {
  readonly rank: number;
  readonly tier: Tier;
}

export interface ApiLadder extends ApiPage<ApiListedStanding> {
  readonly season: ApiSeason;
  readonly league: number;
  /** The chain's time. */
  readonly time: number;
  /** How many players are listed. */
  readonly players: number;
}

/** What one battle did to one player's standing. */
export interface ApiMove {
  readonly owner: Address;
  readonly before: Pick<ApiStanding, "rating" | "tier" | "rank">;
  /**
   * Both ranks are among the other players as they stand now. So they are given only for the player's last battle on
   * this ladder, and are null for earlier ones.
   */
  readonly after: Pick<ApiStanding, "rating" | "tier" | "rank" | "battlesNeeded">;
}

export interface ApiMoves {
  readonly season: ApiSeason;
  readonly league: number;
  /** Four for a live battle and one for an echo battle. None before the result's `finalAt`, or if it was voided. */
  readonly items: readonly ApiMove[];
}

/** One of the first three places of a season that has ended. */
export interface ApiPodium extends ApiListedStanding {
  readonly season: ApiSeason;
  readonly league: number;
}

export interface ApiPodiums {
  /** Newest first. */
  readonly items: readonly ApiPodium[];
}

export const BATTLE_STATES = ["open", "settled", "final", "overturned", "voided"] as const;
export type BattleState = (typeof BATTLE_STATES)[number];

/** A status with the clock applied: a result is `final` once the Referee gave it, or its window closed unchallenged. */
export function stateOf(status: BattleStatus, finalAt: number, time: number): BattleState {
  return status === "resolved" || (status === "settled" && time >= finalAt) ? "final" : status;
}

/** The keeper that lied is the result's `settler`. */
export interface ApiDispute {
  /** What the keeper had recorded. */
  readonly falseVerdict: Verdict;
  readonly falseChampion: number;
  readonly falseChampionOwner: Address;
  /** The reward that the lie gave, or 0. Unless it is the result's `reward` too, it has been burnt. */
  readonly falseReward: number;
  readonly disputer: Address;
  /** Wei, in decimal. */
  readonly slashed: string;
}

export interface ApiResult extends BattleResult {
  /** The number of the winning bot, or of its squad's center. It is 0 for a wild one. */
  readonly champion: number;
  readonly championOwner: Address;
  /** They mean nothing if `reward` is 0. */
  readonly rewardTraits: Traits;
  readonly settler: Address;
  readonly byReferee: boolean;
  readonly dispute: ApiDispute | null;
}

/** What an echo battle has, and a live one has not. Its ticket is the first entrant, and the only one with a record. */
export interface ApiEchoPart {
  readonly ticket: Entrant;
  readonly owner: Address;
  readonly class: number;
  /** How many echoes its pool held. */
  readonly poolSize: number;
  /** The battle that each of the other entrants came from, or null for a wild one. Null until there is a result. */
  readonly origins: Rivals<number | null> | null;
}

export interface ApiBattle {
  readonly id: number;
  readonly league: number;
  /** Such as "classic/1", for `leagueByRules`. */
  readonly rules: string;
  readonly status: BattleStatus;
  readonly state: BattleState;
  readonly startedAt: number;
  /** The number of each entrant's center, with those that paid first. It is 0 for a wild or undrawn rival. */
  readonly tickets: Four<number>;
  /** What its Referee is handed. Null, like `owners`, for an echo battle with no result. */
  readonly inputs: BattleInputs | null;
  /** Who fought with each of `inputs.entrants`: an echo in its own battle. A wild one has the zero address. */
  readonly owners: Four<Address> | null;
  readonly round: number;
  /** As drand publishes it, for `verifyRound`. Null, like the seed, until the Beacon has the round. */
  readonly signature: string | null;
  readonly seed: Hex | null;
  readonly result: ApiResult | null;
  readonly echo: ApiEchoPart | null;
}

export interface ApiTicket extends QueuedTicket {
  readonly spread: Spread;
}

export interface ApiQueue extends ApiPage<ApiTicket> {
  /** The chain's time at which the spreads were taken. */
  readonly time: number;
}

/** Wei, in decimal. */
export type ApiPriceList = Readonly<Record<keyof Prices, string>>;

export interface ApiPrices {
  /** An arena with no Forge gives its price as 0. */
  readonly inForce: ApiPriceList;
  readonly coming: (ApiPriceList & { readonly from: number }) | null;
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
  /** Why it is stalled, with the remedy, if that is known: a full disk, say, or a node that withholds logs. */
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
  /** The cups that had an event, or whose closing time passed. */
  readonly cups: readonly { readonly id: number; readonly stage: CupStageName }[];
  /** The accounts that took a nickname, or gave one up. */
  readonly names: readonly Address[];
}

export interface ApiName {
  readonly owner: Address;
  /** Empty if it has none, or if the site hides it. */
  readonly nickname: string;
}

export interface ApiNames {
  readonly items: readonly ApiName[];
}

export interface ApiProblem {
  readonly error: string;
  /** With status 400, the parameter at fault. */
  readonly parameter?: string;
}
