import { lookup } from "./lookup.ts";
import { variantOf, type Versioned } from "./variants.ts";

const HOUR = 60;
const DAY = 24 * HOUR;

/** The cooldown of each heat, in minutes. */
export const LADDER_MINUTES: readonly number[] = [
  ...[1, 2, 5, 10, 30],
  ...[1, 2, 4, 8, 16].map((hours) => hours * HOUR),
  ...[1, 2, 4, 7].map((days) => days * DAY),
];
export const MAX_HEAT = LADDER_MINUTES.length - 1;

export interface CooldownTimes extends Versioned {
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
  const restsFrom = settledAt + (variantOf(times).restsAfterWindow ? times.disputeWindow : 0);
  return {
    heat: Math.min(heatAtEntry + 1, MAX_HEAT),
    readyAt: restsFrom + lookup(LADDER_MINUTES, heatAtEntry, "heat") * times.cooldownMinute,
  };
}

/** The heat that a bot would enter with: one less for each full three hours of rest, or day in versions 1 and 2. */
export function heatAt({ heat, readyAt }: Cooldown, now: number, times: CooldownTimes): number {
  const step = variantOf(times).coolingMinutes * times.cooldownMinute;
  return Math.max(0, heat - Math.floor(Math.max(0, now - readyAt) / step));
}
