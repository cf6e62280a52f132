import type { Address } from "viem";
import { type Connection, pinned, targetOf, type Views, viewsOf } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import { botsAbi } from "../generated/abis.ts";
import type { Bot } from "../model/bot.ts";
import { readInChunks, readPages } from "../paging.ts";
import { lensView, versionOf } from "../versions/index.ts";

const BOTS_A_CALL = 500;

export const tokenView: Views<typeof botsAbi> = viewsOf((at) => targetOf("bots", botsAbi, at));

function botsIn(views: readonly { id: number; owner: Address; word: bigint }[], deployment: Deployment): Bot[] {
  const { botOf } = versionOf(deployment);
  return views.map(({ id, owner, word }) => ({ id, owner, ...botOf(word, deployment.parameters) }));
}

/** Fails with the contract's `ERC721NonexistentToken` if one of them was never born. */
export async function readBots(connection: Connection, ids: readonly number[]): Promise<Bot[]> {
  return botsIn(await readInChunks(connection, ids, BOTS_A_CALL, lensView("bots")), connection.deployment);
}

export async function countBotsOf(connection: Connection, owner: Address): Promise<number> {
  return Number(await tokenView("balanceOf")(connection, owner));
}

/** An account's bots, newest first. With no indexer, this looks at every bot until it has found them all. */
export async function readBotsOf(connection: Connection, owner: Address): Promise<Bot[]> {
  const atBlock = await pinned(connection);
  const count = await countBotsOf(atBlock, owner);
  if (count === 0) return [];
  const views = await readPages(
    atBlock,
    (page, cursor) => lensView("botsOf")(page, owner, cursor, BigInt(BOTS_A_CALL)),
    count,
  );
  return botsIn(views, connection.deployment);
}
