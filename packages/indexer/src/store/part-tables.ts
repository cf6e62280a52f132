// The tables of the parts that trail the game: cups, names, and the ledger that the report is made from.
import type { Address } from "viem";
import type { CupAccess } from "#client";
import { DAY_SECONDS } from "#rules";

export interface CupRow {
  readonly id: number;
  /** The block of its last event. */
  readonly changedIn: number;
  /** It takes entries before this time. It is 0 once the cup is full or has ended. */
  readonly openUntil: number;
  /** It has two entries or more, and has not ended. */
  readonly canRun: 0 | 1;
  readonly endedAt: number | null;
  readonly access: CupAccess;
  readonly champion: Address | null;
  /** A `CupJson`. */
  readonly cup: string;
}

export interface CupPlayerRow {
  readonly cup: number;
  readonly player: Address;
  /** As its host or as an entrant. */
  readonly takesPart: 0 | 1;
  readonly isGuest: 0 | 1;
}

export interface NicknameRow {
  /** The address in lower case. */
  readonly id: string;
  /** Empty once it is given up. */
  readonly nickname: string;
  readonly changedIn: number;
}

/** Days since 1970, in UTC. */
export function dayOf(time: number): number {
  return Math.floor(time / DAY_SECONDS);
}

/** Amounts are wei in decimal, since a sum may not fit in 64 bits. */
export const EMPTY_DAY = {
  /** As `dayOf` gives it. */
  id: 0,
  players: 0,
  newPlayers: 0,
  liveBattles: 0,
  echoBattles: 0,
  cupsHosted: 0,
  cupsWon: 0,
  cupsCalledOff: 0,
  /** `WaitCounts`, as JSON. */
  liveWaits: "{}",
  echoWaits: "{}",
  starters: "0",
  forge: "0",
  /** Entry fees, less the keepers' share. */
  liveFees: "0",
  echoFees: "0",
};
export type DayRow = Readonly<typeof EMPTY_DAY>;

/** How many tickets waited for each number of seconds. */
export type WaitCounts = Record<number, number>;

/** Stands for all who did a keeper's work and are not known as one. */
export const OTHERS = "";

export const EMPTY_KEEPER_DAY = {
  day: 0,
  keeper: OTHERS as Address | typeof OTHERS,
  started: 0,
  settled: 0,
  transactions: 0,
  /** The transactions whose cost is unknown. */
  unpriced: 0,
  battlePay: "0",
  cupPay: "0",
  cost: "0",
  slashed: "0",
};
export type KeeperDayRow = Readonly<typeof EMPTY_KEEPER_DAY>;

/** An account that has been admitted at some time. */
export interface KeeperRow {
  readonly id: Address;
  readonly admittedIn: number;
}

/** One who has fought a battle or entered a cup. */
export interface VisitorRow {
  /** The address in lower case. */
  readonly id: string;
  readonly lastDay: number;
  /** For the search. */
  readonly generatedName: string;
}

/** Of a ticket that waits. */
export interface EntryTimeRow {
  readonly id: number;
  readonly enteredAt: number;
}

/** What the tickets of an open battle paid, which is shared out with its result. */
export interface HeldFeesRow {
  readonly id: number;
  readonly echo: 0 | 1;
  readonly starter: KeeperDayRow["keeper"];
  readonly fees: string;
  readonly keeperShare: string;
}

export interface PartRows {
  cups: CupRow;
  cupPlayers: CupPlayerRow;
  nicknames: NicknameRow;
  days: DayRow;
  keeperDays: KeeperDayRow;
  keepers: KeeperRow;
  visitors: VisitorRow;
  entryTimes: EntryTimeRow;
  heldFees: HeldFeesRow;
}

export const PART_KEYS = {
  cups: ["id"],
  cupPlayers: ["cup", "player"],
  nicknames: ["id"],
  days: ["id"],
  keeperDays: ["day", "keeper"],
  keepers: ["id"],
  visitors: ["id"],
  entryTimes: ["id"],
  heldFees: ["id"],
} as const;

export const PART_TABLES = {
  ledger: ["days", "keeperDays", "keepers", "visitors", "entryTimes", "heldFees"],
  cups: ["cups", "cupPlayers"],
  names: ["nicknames"],
} as const satisfies Record<string, readonly (keyof PartRows)[]>;

export type PartName = keyof typeof PART_TABLES;
export const PART_NAMES = Object.keys(PART_TABLES) as PartName[];
