import type { Address } from "viem";
import { readContract } from "viem/actions";
import { type Connection, pinned } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import { botsAbi } from "../generated/abis.ts";
import type { Bot } from "../model/bot.ts";
import { readInChunks, readPages } from "../paging.ts";
import { onLens, versionOf } from "../versions/index.ts";

const BOTS_A_CALL = 500;

function botsIn(views: readonly { id: number; owner: Address; word: bigint }[], deployment: Deployment): Bot[] {
  const { botOf } = versionOf(deployment);
  return views.map(({ id, owner, word }) => ({ id, owner, ...botOf(word, deployment.parameters) }));
}

/** Fails with the contract's `ERC721NonexistentToken` if one of them was never born. */
export async function readBots(connection: Connection, ids: readonly number[]): Promise<Bot[]> {
  const views = await readInChunks(connection, ids, BOTS_A_CALL, (atBlock, chunk) =>
    readContract(atBlock.client, { ...onLens(atBlock), functionName: "bots", args: [chunk] }),
  );
  return botsIn(views, connection.deployment);
}

export async function countBotsOf({ client, deployment, blockNumber }: Connection, owner: Address): Promise<number> {
  const token = { address: deployment.contracts.bots, abi: botsAbi, blockNumber };
  return Number(await readContract(client, { ...token, functionName: "balanceOf", args: [owner] }));
}

/** An account's bots, newest first. With no indexer, this looks at every bot until it has found them all. */
export async function readBotsOf(connection: Connection, owner: Address): Promise<Bot[]> {
  const atBlock = await pinned(connection);
  const count = await countBotsOf(atBlock, owner);
  if (count === 0) return [];
  const views = await readPages(
    atBlock,
    (page, cursor) =>
      readContract(page.client, {
        ...onLens(page),
        functionName: "botsOf",
        args: [owner, cursor, BigInt(BOTS_A_CALL)],
      }),
    count,
  );
  return botsIn(views, connection.deployment);
}
