// The chain's clock, and the development beacon that follows it.
import { LRUCache } from "lru-cache";
import type { Hex } from "viem";
import { getBlock } from "viem/actions";
import { expandRound, firstRoundFrom, readBots, signDevelopmentRound, type SignedRound } from "#client";
import type { LocalArena } from "./arena.ts";

type Clocked = Pick<LocalArena, "node">;

export async function chainTime({ node }: Clocked): Promise<number> {
  return Number((await getBlock(node)).timestamp);
}

export async function passTime({ node }: Clocked, seconds: number): Promise<void> {
  await node.increaseTime({ seconds });
  await node.mine({ blocks: 1 });
}

/** A time that has passed already changes nothing. */
export async function passUntil(arena: Clocked, time: number): Promise<void> {
  // A block whose time was set can be ahead of the node's clock, and then one step falls short.
  for (let now = await chainTime(arena); now < time; now = await chainTime(arena)) await passTime(arena, time - now);
}

export async function skipCooldown(arena: LocalArena, bots: readonly number[]): Promise<void> {
  const states = await readBots(arena.connection, bots);
  const busy = states.find(({ entered }) => entered);
  if (busy) throw new Error(`Bot #${busy.id} is entered, so its cooldown has not begun. Play its ticket first.`);
  await passUntil(arena, Math.max(...states.map(({ readyAt }) => readyAt)));
}

/** Makes every result so far final. */
export async function skipDisputeWindow(arena: LocalArena): Promise<void> {
  await passUntil(arena, (await chainTime(arena)) + arena.deployment.parameters.disputeWindow);
}

/** Signing takes longer than a transaction, and tests that go back to a snapshot meet the same rounds again. */
const signedRounds = new LRUCache<number, SignedRound>({
  max: 10_000,
  memoMethod: (round) => expandRound(round, signDevelopmentRound(round)),
});

export function developmentRound(round: number): SignedRound {
  return signedRounds.memo(round);
}

/**
 * How an outcome is chosen. What a keeper starts is bound to the round that lies a margin ahead, and the development
 * beacon's key is known. So this tries the coming seconds, and gives the next block the first whose round suits.
 */
export async function aimNextBlock(
  arena: LocalArena,
  tries: number,
  suits: (randomness: Hex, time: number) => boolean | Promise<boolean>,
): Promise<boolean> {
  const { drand, parameters } = arena.deployment;
  const now = await chainTime(arena);
  for (let time = now + 1; time <= now + tries; time++) {
    const { randomness } = developmentRound(firstRoundFrom(drand, time + parameters.margin));
    if (!(await suits(randomness, time))) continue;
    await arena.node.setNextBlockTimestamp({ timestamp: BigInt(time) });
    return true;
  }
  return false;
}
