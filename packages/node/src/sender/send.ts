import type { Hex } from "viem";
import type { Clock } from "./clock.ts";
import { openingFees } from "./fees.ts";
import { PendingTransaction, type Intent, type Outcome, type SendSettings } from "./pending.ts";

const FIRST_POLL_MS = 50;
const LAST_POLL_MS = 1000;
/** After this many offers the caller plans again, so that a slow transaction cannot keep a dispute waiting. */
const OFFERS = 3;

export interface Sender extends SendSettings {
  readonly clock: Clock;
  /** How long an offer may wait for a block before the next one is made. */
  readonly resendMs: number;
  readonly signal?: AbortSignal | undefined;
}

/** The block that a plan was made from, and the key's nonce in that block. */
export interface PlannedBlock {
  readonly number: bigint;
  readonly hash: Hex;
  readonly nonce: number;
}

const isWaiting = ({ outcome }: PendingTransaction): boolean => outcome.is === "waiting";

/**
 * Sends intents under consecutive nonces, and tells what became of each. The nonce comes from the plan's own block, so
 * a plan made from a stale node, which lacks the key's last transaction, can never be mined.
 */
export async function sendAll(sender: Sender, planned: PlannedBlock, intents: readonly Intent[]): Promise<Outcome[]> {
  const { backend, feeCeiling } = sender;
  if (await isOvertaken(sender, planned)) return intents.map(() => ({ is: "outdated" }));
  const market = await backend.market();
  const fees = openingFees(market, feeCeiling);
  if (!fees) return intents.map(() => ({ is: "over-ceiling", baseFee: market.baseFee }));
  const transactions = intents.map(
    (intent, place) => new PendingTransaction(sender, intent, planned.nonce + place, fees),
  );
  // After a reorg a battle's id may name other fighters, for whom the planned result would be a lie.
  await offerAll(sender, transactions, async () => (await backend.blockHash(planned.number)) !== planned.hash);
  return transactions.map(({ outcome }) => outcome);
}

/** Offers each transaction, at rising fees, until it has an outcome or the offers run out. */
export async function offerAll(
  sender: Sender,
  transactions: readonly PendingTransaction[],
  isOutdated?: () => Promise<boolean>,
): Promise<void> {
  const { backend, signal } = sender;
  for (let offer = 0; offer < OFFERS && transactions.some(isWaiting) && !signal?.aborted; offer++) {
    const waiting = transactions.filter(isWaiting);
    if (await isOutdated?.()) {
      for (const transaction of waiting) transaction.outcome = { is: "outdated" };
      break;
    }
    const latest = offer === 0 ? undefined : await backend.market();
    for (const transaction of waiting) await (latest ? transaction.resend(latest) : transaction.offer());
    await pollNonce(sender, async (mined) => {
      for (const transaction of transactions.filter(isWaiting))
        if (transaction.nonce < mined) await transaction.findReceipt();
      return !transactions.some(isWaiting);
    });
  }
}

/** What already waits under the nonce, from a killed run or from the operator, gets its chance before it is replaced. */
async function isOvertaken(sender: Sender, { nonce }: PlannedBlock): Promise<boolean> {
  return (await sender.backend.nonce("pending")) > nonce && pollNonce(sender, (mined) => mined > nonce);
}

/** Follows the key's mined nonce for as long as one offer may wait. It is true if `isDone` was by then. */
async function pollNonce(sender: Sender, isDone: (mined: number) => boolean | Promise<boolean>): Promise<boolean> {
  const { backend, clock, resendMs, signal } = sender;
  const until = clock.now() + resendMs;
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(2 * pause, LAST_POLL_MS)) {
    if (await isDone(await backend.nonce("latest"))) return true;
    if (clock.now() >= until || signal?.aborted) return false;
    await clock.sleep(pause, signal);
  }
}
