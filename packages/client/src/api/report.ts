// The business, by day. Amounts are wei in decimal.
import type { Address } from "viem";

export const DEFAULT_REPORT_DAYS = 30;
export const MAX_REPORT_DAYS = 366;

/** Seconds from a ticket's entry to its battle's start, to two digits. They are null where no ticket started. */
export interface ApiWaits {
  readonly tickets: number;
  readonly median: number | null;
  /** Nine tickets in ten waited no longer. */
  readonly p90: number | null;
  readonly longest: number | null;
}

/** What went to the arena's earnings. Cups earn it nothing. */
export interface ApiIncome {
  readonly starters: string;
  readonly forge: string;
  /** Entry fees less the keepers' share, on the day of the result. */
  readonly liveBattles: string;
  readonly echoBattles: string;
  readonly total: string;
}

export interface ApiKeeperAccount {
  /** Null for all others together: players who did the work themselves, and starts whose receipt the node has dropped. */
  readonly address: Address | null;
  readonly started: number;
  readonly settled: number;
  /** A battle's pay counts on the day of its result. */
  readonly battlePay: string;
  readonly cupPay: string;
  readonly pay: string;
  /** Those that did a keeper's work, or found it done. One that reverted leaves no log, and is not counted. */
  readonly transactions: number;
  /** How many of them are missing from `cost`. */
  readonly unpriced: number;
  /** Gas, and a rollup's data and operator fees. */
  readonly cost: string;
  readonly slashed: string;
  /** `pay` less `cost` and `slashed`, which may be negative. Null unless every cost is known. */
  readonly profit: string | null;
}

export interface ApiFigures {
  /** Those who paid for a battle that started, or entered a cup. The returning ones had played before. */
  readonly players: { readonly total: number; readonly new: number; readonly returning: number };
  /** By the day of their start. */
  readonly battles: { readonly live: number; readonly echo: number };
  readonly cups: { readonly hosted: number; readonly won: number; readonly calledOff: number };
  /** By the kind of battle that the ticket got. */
  readonly waits: { readonly live: ApiWaits; readonly echo: ApiWaits };
  readonly income: ApiIncome;
  /** By address, with the others last. */
  readonly keepers: readonly ApiKeeperAccount[];
}

export interface ApiDay extends ApiFigures {
  /** Such as "2026-12-31", in UTC by the chain's clock. */
  readonly day: string;
}

export interface ApiReport {
  /** It counts all up to this block, whose time this is. */
  readonly block: number;
  readonly time: number;
  /** How far the rest of the store is ahead. That is long only while the indexer reads the report's past. */
  readonly lagSeconds: number;
  /** Oldest first. The last is the day of `time`, which is not over. */
  readonly days: readonly ApiDay[];
  /** Of all those days. It counts each player once. */
  readonly total: ApiFigures;
}
