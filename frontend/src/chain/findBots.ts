import type { Address } from "viem";
import { readContract } from "viem/actions";
import { type Bot, botsAbi, type Connection, readBots, readBotsOf } from "#client";

/** Ids that may be the owner's. A hint may be stale, wrong or unavailable: the chain has the last word. */
export type Hint = () => readonly number[] | Promise<readonly number[]>;

export function countBotsOf({ client, deployment, blockNumber }: Connection, owner: Address): Promise<number> {
  const address = deployment.contracts.bots;
  return readContract(client, { address, abi: botsAbi, functionName: "balanceOf", args: [owner], blockNumber }).then(
    Number,
  );
}

/**
 * An owner's bots at one block, newest first. The hints are tried in turn until the token's own count is reached. Only
 * if they all fall short is every bot of the arena looked at.
 */
export async function findBots(
  atBlock: Connection,
  owner: Address,
  botCount: number,
  hints: readonly Hint[],
): Promise<Bot[]> {
  const count = await countBotsOf(atBlock, owner);
  const tried = new Set<number>();
  const found: Bot[] = [];
  for (const hint of hints) {
    if (found.length === count) break;
    const hinted = await Promise.resolve(hint()).catch(() => []);
    const ids = [...new Set(hinted)].filter((id) => id >= 1 && id <= botCount && !tried.has(id));
    for (const id of ids) tried.add(id);
    found.push(...(await readBots(atBlock, ids)).filter((bot) => bot.owner === owner));
  }
  return found.length === count ? found.sort((a, b) => b.id - a.id) : readBotsOf(atBlock, owner);
}
