import type { Address } from "viem";
import { type BotRecord, type Cooldown, type CooldownTimes, type Fighter, heatAt, type Traits } from "#rules";

/** What the arena stores of a bot. `heat` is its heat at `readyAt`, and `heatAt` gives that for a later time. */
export interface BotState extends Traits, BotRecord, Cooldown {
  readonly bornAt: number;
  /** It is in the queue or in an open battle. */
  readonly entered: boolean;
  /** Until then it is part of a result that can be disputed, and cannot be transferred. */
  readonly lockedUntil: number;
}

export interface Bot extends BotState {
  readonly id: number;
  /** The zero address, for a bot that is gone. */
  readonly owner: Address;
}

/** It can be given away, melted or brought over, though it may still be resting. */
export function isFree({ entered, lockedUntil }: Bot, now: number): boolean {
  return !entered && lockedUntil <= now;
}

/** It can be entered. */
export function isReady({ entered, readyAt }: Bot, now: number): boolean {
  return !entered && readyAt <= now;
}

/** A bot as it would enter a battle now. */
export function fighterOf(bot: Bot, now: number, times: CooldownTimes): Fighter {
  const { id, generation, modules, bornAt } = bot;
  return { id, generation, modules, bornAt, heat: heatAt(bot, now, times) };
}
