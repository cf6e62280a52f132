import type { Logger } from "pino";
import { type Address, formatGwei, isAddressEqual, parseEventLogs, type TransactionReceipt } from "viem";
import { arenaAbi } from "#client";
import type { Job } from "./duties/duty.ts";
import type { Problem } from "./problems.ts";
import type { Outcome } from "./sender/pending.ts";

/** What one mined transaction did. The lists hold battle ids. */
export interface TransactionEffects {
  readonly started: readonly number[];
  readonly settled: readonly number[];
  readonly overturned: readonly number[];
  readonly voided: readonly number[];
  /** Items that were no longer valid: a player left, or another keeper was faster. */
  readonly skipped: number;
  readonly gasUsed: number;
}

export function effectsOf(receipt: TransactionReceipt, arena: Address): TransactionEffects {
  const logs = receipt.logs.filter(({ address }) => isAddressEqual(address, arena));
  const events = parseEventLogs({ abi: arenaAbi, logs });
  const ids = (name: (typeof events)[number]["eventName"]): number[] =>
    events.flatMap(({ eventName, args }) => (eventName === name && "battleId" in args ? [args.battleId] : []));
  return {
    settled: ids("BattleSettled"),
    started: ids("BattleStarted"),
    overturned: ids("BattleOverturned"),
    voided: ids("BattleVoided"),
    skipped: events.filter(({ eventName }) => eventName.endsWith("Skipped")).length,
    gasUsed: Number(receipt.gasUsed),
  };
}

export function logEffects(log: Logger, { action }: Job, hash: string, effects: TransactionEffects): void {
  const { skipped, gasUsed, ...lists } = effects;
  const done = Object.entries(lists).filter(([, ids]) => ids.length > 0);
  const phrases = done.map(
    ([verb, ids]) => `${verb} ${ids.length === 1 ? `battle ${ids[0]}` : `${ids.length} battles`}`,
  );
  if (skipped > 0) phrases.push(`skipped ${skipped} no longer valid`);
  const message = phrases.join(", ") || "cancelled an outdated transaction";
  const fields = { action, hash, gasUsed, skipped, ...Object.fromEntries(done) };
  log[action === "dispute" ? "warn" : "info"](fields, message.charAt(0).toUpperCase() + message.slice(1));
}

export function ceilingProblem(baseFee: bigint): Problem {
  const message = `The base fee of ${formatGwei(baseFee)} gwei is over the ceiling, so nothing is sent. Wait, or raise --max-fee.`;
  return { code: "fee-ceiling", message };
}

export function problemOf(outcome: Outcome, { summary }: Job, address: Address): Problem | undefined {
  switch (outcome.is) {
    case "mined":
      if (outcome.receipt.status === "success") return undefined;
      return {
        code: "reverted",
        message: `Transaction ${outcome.receipt.transactionHash}, to ${summary}, reverted: the arena changed while it waited.`,
      };
    case "outdated":
      return undefined;
    case "waiting":
      return { code: "not-mined", message: `The transaction to ${summary} is not mined yet: ${outcome.reason}.` };
    case "over-ceiling":
      return ceilingProblem(outcome.baseFee);
    case "no-funds":
      return { code: "no-funds", message: `${address} cannot pay for the gas to ${summary}. Send it ether.` };
  }
}
