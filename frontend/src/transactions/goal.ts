import type { Address } from "viem";
import { type BattleStatus, type Connection, readBattles, readBots, readCredit, readQueue } from "#client";
import { countBotsOf } from "../chain/bots.ts";

/**
 * What a transaction is meant to bring about. A wallet may swap the transaction for another, and a reload may lose its
 * hash, but the contracts can still tell whether this happened.
 */
export type Goal =
  | { readonly kind: "buy"; readonly total: number }
  | { readonly kind: "enter" | "leave"; readonly bot: number; readonly fought: number }
  | { readonly kind: "start"; readonly ticket: number }
  | { readonly kind: "transfer"; readonly bot: number; readonly to: Address }
  | { readonly kind: "conclude"; readonly battle: number; readonly status: BattleStatus }
  | { readonly kind: "withdraw" };

/** What a goal is about. There is one transaction at a time for each subject. */
export function subjectOf(goal: Goal): string {
  if ("bot" in goal) return `bot ${goal.bot}`;
  if ("ticket" in goal) return `bot ${goal.ticket}`;
  return "battle" in goal ? `battle ${goal.battle}` : goal.kind;
}

export async function isReached(atBlock: Connection, account: Address, goal: Goal): Promise<boolean> {
  switch (goal.kind) {
    case "buy":
      return (await countBotsOf(atBlock, account)) >= goal.total;
    case "enter":
    case "leave": {
      const bots = await readBots(atBlock, [goal.bot]);
      const joined = bots.some(({ entered, wins, losses }) => entered || wins + losses > goal.fought);
      return joined === (goal.kind === "enter");
    }
    case "start":
      return (await readQueue(atBlock)).every(({ id }) => id !== goal.ticket);
    case "transfer":
      return (await readBots(atBlock, [goal.bot])).some(({ owner }) => owner === goal.to);
    case "conclude":
      return (await readBattles(atBlock, [goal.battle])).some(({ status }) => status === goal.status);
    case "withdraw":
      return (await readCredit(atBlock, account)) === 0n;
  }
}
