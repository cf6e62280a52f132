import { lookup } from "./lookup.ts";

const HOUR = 60;
const DAY = 24 * HOUR;

/** The cooldown of each heat, in minutes. */
export const LADDER_MINUTES: readonly number[] = [
  ...[1, 2, 5, 10, 30],
  ...[1, 2, 4, 8, 16].map((hours) => hours * HOUR),
  ...[1, 2, 4, 7].map((days) => days * DAY),
];
export const MAX_HEAT = LADDER_MINUTES.length - 1;

export interface CooldownTimes {
  readonly disputeWindow: number;
  /** Seconds in a minute of the ladder: 60, unless the deployment scales its times. */
  readonly cooldownMinute: number;
}

/** What a bot's last battle left it with. */
export interface Cooldown {
  /** Its heat at `readyAt`. */
  readonly heat: number;
  readonly readyAt: number;
}

/** The cooldown of a bot that entered with this heat and whose battle was settled at this time. */
export function cooldownAfter(heatAtEntry: number, settledAt: number, times: CooldownTimes): Cooldown {
  return {
    heat: Math.min(heatAtEntry + 1, MAX_HEAT),
    readyAt: settledAt + times.disputeWindow + lookup(LADDER_MINUTES, heatAtEntry, "heat") * times.cooldownMinute,
  };
}

/** The heat that a bot would enter with: one less for each full day of rest. */
export function heatAt({ heat, readyAt }: Cooldown, now: number, times: CooldownTimes): number {
  const daysRested = Math.floor(Math.max(0, now - readyAt) / (DAY * times.cooldownMinute));
  return Math.max(0, heat - daysRested);
}
