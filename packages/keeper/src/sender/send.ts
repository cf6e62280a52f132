import type { Hex } from "viem";
import type { Clock } from "../clock.ts";
import { openingFees } from "./fees.ts";
import { Flight, type Intent, type Outcome, type Route } from "./flight.ts";

const FIRST_POLL_MS = 50;
const LAST_POLL_MS = 1000;
/** After this many offers the caller plans again, so that a slow transaction cannot keep a dispute waiting. */
const OFFERS = 3;

export interface Sender extends Route {
  readonly clock: Clock;
  /** How long an offer may wait for a block before the next one is made. */
  readonly resendMs: number;
  readonly signal?: AbortSignal | undefined;
}

/** The block that a plan was made from, and the key's nonce in that block. */
export interface Basis {
  readonly number: bigint;
  readonly hash: Hex;
  readonly nonce: number;
}

const isWaiting = ({ outcome }: Flight): boolean => outcome.is === "waiting";

/**
 * Sends intents under consecutive nonces, and tells what became of each. The nonce comes from the plan's own block, so
 * a plan made from a stale node, which lacks the key's last transaction, can never be mined.
 */
export async function sendAll(sender: Sender, basis: Basis, intents: readonly Intent[]): Promise<Outcome[]> {
  const { backend, feeCeiling, signal } = sender;
  const market = await backend.market();
  const fees = openingFees(market, feeCeiling);
  if (!fees) return intents.map(() => ({ is: "over-ceiling", baseFee: market.baseFee }));
  const flights = intents.map((intent, place) => new Flight(sender, intent, basis.nonce + place, fees));

  for (let offer = 0; offer < OFFERS && flights.some(isWaiting) && !signal?.aborted; offer++) {
    const waiting = flights.filter(isWaiting);
    // After a reorg a battle's id may name other fighters, for whom the planned result would be a lie.
    if ((await backend.blockHash(basis.number)) !== basis.hash) {
      for (const flight of waiting) flight.outcome = { is: "outdated" };
      break;
    }
    const latest = offer === 0 ? undefined : await backend.market();
    for (const flight of waiting) await (latest ? flight.press(latest) : flight.offer());
    await awaitBlocks(sender, flights);
  }
  return flights.map(({ outcome }) => outcome);
}

async function awaitBlocks({ backend, clock, resendMs, signal }: Sender, flights: readonly Flight[]): Promise<void> {
  const until = clock.now() + resendMs;
  for (let pause = FIRST_POLL_MS; flights.some(isWaiting); pause = Math.min(2 * pause, LAST_POLL_MS)) {
    const mined = await backend.minedNonce();
    for (const flight of flights.filter(isWaiting)) if (flight.nonce < mined) await flight.land();
    if (!flights.some(isWaiting) || clock.now() >= until || signal?.aborted) return;
    await clock.sleep(pause, signal);
  }
}
