import type { ArenaParameters, WaitingTicket } from "#client";
import { FOURSOME } from "#rules";
import { type BattleKind, GAS_OF_BATCH, gasOfBattle } from "./gas.ts";
import type { Starts } from "./plan.ts";

const LARGE_BATCH = 25n;
/** A keeper that waits for profit gives up this long before the grace period ends: one cron run, and the way to a block. */
const LEAD_SECONDS = 90;
const LEDGER_MS = 3_600_000;

/** In wei. */
export interface Money {
  readonly spent: bigint;
  readonly earned: bigint;
}

/** What one battle pays for its start and its settle together. */
export function shareOf(kind: BattleKind, keeperShare: bigint): bigint {
  return kind === "live" ? keeperShare : keeperShare / BigInt(FOURSOME);
}

/** The price of one gas, in wei, at which a Classic battle just pays for its start and settle, alone and among 25. */
export function breakEvenOf(keeperShare: bigint): Record<BattleKind, { alone: bigint; batched: bigint }> {
  const priceOf = (kind: BattleKind, count: bigint): bigint =>
    (count * shareOf(kind, keeperShare)) / (GAS_OF_BATCH + count * gasOfBattle(kind, 1));
  const pricesOf = (kind: BattleKind): { alone: bigint; batched: bigint } => ({
    alone: priceOf(kind, 1n),
    batched: priceOf(kind, LARGE_BATCH),
  });
  return { live: pricesOf("live"), echo: pricesOf("echo") };
}

/** Whether these battles, started together, pay for their gas, or one of them may wait no longer. */
export function isWorthStarting(
  { foursomes, echoTickets }: Starts,
  { keeperShare, gracePeriod }: Pick<ArenaParameters, "keeperShare" | "gracePeriod">,
  { now, gasPrice }: { readonly now: number; readonly gasPrice: bigint },
): boolean {
  const battles: (readonly [BattleKind, WaitingTicket])[] = [
    // A foursome is as old as its youngest ticket, which is its last.
    ...foursomes.map(([, , , youngest]) => ["live", youngest] as const),
    ...echoTickets.map((ticket) => ["echo", ticket] as const),
  ];
  if (battles.some(([, { enteredAt }]) => now >= enteredAt + gracePeriod - LEAD_SECONDS)) return true;
  const margins = battles.map(
    ([kind, { squad }]) => shareOf(kind, keeperShare) - gasPrice * gasOfBattle(kind, squad.length),
  );
  return margins.reduce((sum, margin) => sum + margin, 0n) >= gasPrice * GAS_OF_BATCH;
}

/** The batches of the last hour. One alone says little, since a settle costs more than a start and pays the same. */
export class Ledger {
  #entries: (Money & { readonly at: number })[] = [];

  /** Books a batch, and gives the totals. */
  add({ spent, earned }: Money, at: number): Money {
    this.#entries = [...this.#entries.filter((entry) => at - entry.at < LEDGER_MS), { spent, earned, at }];
    const sum = (key: keyof Money): bigint => this.#entries.reduce((total, entry) => total + entry[key], 0n);
    return { spent: sum("spent"), earned: sum("earned") };
  }
}
