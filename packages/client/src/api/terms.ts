import type { BattleStatus } from "../model/battle.ts";

export const DEFAULT_PAGE_LIMIT = 25;
export const MAX_PAGE_LIMIT = 100;
export const DEFAULT_REPORT_DAYS = 30;
export const MAX_REPORT_DAYS = 366;

/** A filter. `live` leaves live battles, or the live queue. `echo` leaves echo battles, or tickets that fight now. */
export const KINDS = ["live", "echo", "all"] as const;
export type Kind = (typeof KINDS)[number];

/** Highest first. */
export const TIERS = ["Titanium", "Chrome", "Steel", "Copper", "Tin"] as const;
export type Tier = (typeof TIERS)[number];

/** It takes entries; they have closed and it has not ended; or it is won, called off or short of entries. */
export const CUP_STATES = ["open", "running", "past"] as const;
export type CupState = (typeof CUP_STATES)[number];

/** Who may enter. */
export const CUP_ACCESSES = ["anyone", "link", "guests"] as const;
export type CupAccess = (typeof CUP_ACCESSES)[number];

export const BATTLE_STATES = ["open", "settled", "final", "overturned", "voided"] as const;
export type BattleState = (typeof BATTLE_STATES)[number];

/** A status with the clock applied: a result is `final` once the Referee gave it, or its window closed unchallenged. */
export function stateOf(status: BattleStatus, finalAt: number, time: number): BattleState {
  return status === "resolved" || (status === "settled" && time >= finalAt) ? "final" : status;
}
