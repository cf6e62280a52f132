import type { Logger } from "pino";
import { type Address, formatEther, formatGwei, type TransactionReceipt } from "viem";
import {
  type ArenaEvent,
  bountyFrom,
  costOfReceipt,
  cupEventsIn,
  cupPayIn,
  type Deployment,
  ether,
  eventsIn,
  keeperPayOf,
  kindOfStart,
} from "#client";
import type { Outcome } from "#node";
import { FOURSOME } from "#rules";
import type { Job } from "./duties/duty.ts";
import type { Money } from "./money.ts";
import type { Problem } from "./problems.ts";

export const BATTLE_CHANGES = ["settled", "started", "overturned", "voided"] as const;
type BattleChange = (typeof BATTLE_CHANGES)[number];

/** What one mined transaction did. The lists hold ids of battles. */
export interface TransactionEffects extends Money, Readonly<Record<BattleChange, readonly number[]>> {
  /** Those among them that are echo battles. */
  readonly echoes: readonly number[];
  /** Items that were no longer valid: a player left, or another keeper was faster. */
  readonly skipped: number;
  readonly gasUsed: number;
}

/** A start counts as earned at once, though the arena credits its half of the share with the result. */
export function effectsOf(receipt: TransactionReceipt, job: Job, deployment: Deployment): TransactionEffects {
  const events = eventsIn(receipt.logs, deployment);
  const idsIn = (name: ArenaEvent["eventName"]): number[] =>
    events.flatMap(({ eventName, args }) => (eventName === name && "battleId" in args ? args.battleId : []));
  const changed = {
    settled: idsIn("BattleSettled"),
    started: idsIn("BattleStarted"),
    overturned: idsIn("BattleOverturned"),
    voided: idsIn("BattleVoided"),
  };
  const echoBattles = new Set(job.battles.filter(({ echo }) => echo).map(({ id }) => id));
  let extraPay = 0n;
  for (const { eventName, args } of events) {
    if (eventName === "BattleStarted" && kindOfStart(args.tickets) === "echo") echoBattles.add(args.battleId);
    if (eventName === "BattleOverturned") extraPay += bountyFrom(args.slashed);
  }
  if (job.cup) for (const { amount } of cupPayIn(cupEventsIn(deployment, receipt.logs))) extraPay += amount;
  const payFor = (id: number): bigint => keeperPayOf(deployment.parameters, echoBattles.has(id) ? 1 : FOURSOME) / 2n;
  return {
    ...changed,
    echoes: BATTLE_CHANGES.flatMap((change) => changed[change]).filter((id) => echoBattles.has(id)),
    skipped: events.filter(({ eventName }) => eventName === "StartSkipped" || eventName === "ResultSkipped").length,
    gasUsed: Number(receipt.gasUsed),
    spent: costOfReceipt(receipt),
    earned: [...changed.settled, ...changed.started].reduce((sum, id) => sum + payFor(id), extraPay),
  };
}

function describeBattles(ids: readonly number[], echoes: readonly number[]): string {
  const count = ids.filter((id) => echoes.includes(id)).length;
  const noun = count === ids.length ? "echo battle" : "battle";
  if (ids.length === 1) return `${noun} ${ids[0]}`;
  return `${ids.length} ${noun}s${count > 0 && count < ids.length ? ` (${count} against echoes)` : ""}`;
}

export function logEffects(log: Logger, { action, cup, done }: Job, hash: string, effects: TransactionEffects): void {
  const { echoes, skipped, gasUsed, spent, earned } = effects;
  const changes = BATTLE_CHANGES.filter((change) => effects[change].length > 0);
  const phrases = changes.map((change) => `${change} ${describeBattles(effects[change], echoes)}`);
  if (done) phrases.push(done);
  if (skipped > 0) phrases.push(`skipped ${skipped} no longer valid`);
  const message =
    phrases.join(", ") || (action === "withdraw" ? "withdrew the key's credit" : "cancelled an outdated transaction");
  const lists = Object.fromEntries(changes.map((change) => [change, effects[change]]));
  const money = { spent: formatEther(spent), earned: formatEther(earned) };
  const fields = { action, cup, hash, gasUsed, skipped, ...lists, ...(echoes.length > 0 && { echoes }), ...money };
  log[action === "dispute" ? "warn" : "info"](fields, message.charAt(0).toUpperCase() + message.slice(1));
}

export function warnOfLoss(log: Logger, { spent, earned }: Money): void {
  if (spent <= earned) return;
  const message = `Running at a loss: in the last hour, its work cost ${ether(spent)} and earned ${ether(earned)}. See --wait-for-profit and --max-fee.`;
  log.warn({ loss: formatEther(spent - earned) }, message);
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
