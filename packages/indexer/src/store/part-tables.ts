// The tables of the parts that trail the game: cups, names, and the ledger that the report is made from.
import type { Address } from "viem";
import type { CupAccess } from "#client";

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

/** Amounts are wei in decimal, since a sum may not fit in 64 bits. */
export interface DayRow {
  /** Days since 1970, in UTC. */
  readonly id: number;
  readonly players: number;
  readonly newPlayers: number;
  readonly liveBattles: number;
  readonly echoBattles: number;
  readonly cupsHosted: number;
  readonly cupsWon: number;
  readonly cupsCalledOff: number;
  /** `WaitCounts`, as JSON. */
  readonly liveWaits: string;
  readonly echoWaits: string;
  readonly starters: string;
  readonly forge: string;
  /** Entry fees, less the keepers' share. */
  readonly liveFees: string;
  readonly echoFees: string;
}

/** How many tickets waited for each number of seconds. */
export type WaitCounts = Record<number, number>;

/** Stands for all who did a keeper's work and are not known as one. */
export const OTHERS = "";

export interface KeeperDayRow {
  readonly day: number;
  readonly keeper: Address | typeof OTHERS;
  readonly started: number;
  readonly settled: number;
  readonly transactions: number;
  /** The transactions whose cost is unknown. */
  readonly unpriced: number;
  readonly battlePay: string;
  readonly cupPay: string;
  readonly cost: string;
  readonly slashed: string;
}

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
