import { type Hex, parseGwei } from "viem";
import { type PrivateKeyAccount, privateKeyToAccount } from "viem/accounts";
import { getTransactionCount, sendRawTransaction } from "viem/actions";
import { buyCall, enterCall, MAX_STARTERS, readOverview, send } from "#client";
import { LEAGUES, lookup } from "#rules";
import { playerKey } from "#client/node";
import type { World } from "../../packages/cli/src/local/world.ts";

/** Above any base fee that a fault run sets. */
const ENTRY_FEES = { gas: 300_000n, maxFeePerGas: parseGwei("1000"), maxPriorityFeePerGas: 1n };

interface Player {
  readonly account: PrivateKeyAccount;
  readonly firstNonce: number;
  /** One signed entry for each battle. */
  readonly entries: readonly Hex[];
}

/** Four players, with the bots and the signed entries for a list of battles. */
export interface Crowd {
  /** Sends the entries of the first `battles` that the chain lacks, as it does again after a reorg. */
  enter(battles: number): Promise<void>;
}

async function createPlayer(world: World, name: string, leagues: readonly number[]): Promise<Player> {
  const { deployment, connection, node } = world;
  const sizes = leagues.map((league) => lookup(LEAGUES, league, "league").squadSize);
  const wallet = await world.fundedWallet(playerKey(name));
  let nextBot = (await readOverview(connection)).botCount + 1;
  for (let lacking = sizes.reduce((sum, size) => sum + size, 0); lacking > 0; lacking -= MAX_STARTERS) {
    await send(wallet, buyCall(deployment, Math.min(lacking, MAX_STARTERS)));
  }
  const account = privateKeyToAccount(playerKey(name));
  const firstNonce = await getTransactionCount(node, account);
  const entries = leagues.map((league, battle) => {
    const squad = Array.from({ length: lookup(sizes, battle, "battle") }, () => nextBot++);
    const call = enterCall(deployment, { league, squad });
    return account.signTransaction({ ...call, ...ENTRY_FEES, chainId: deployment.chainId, nonce: firstNonce + battle });
  });
  return { account, firstNonce, entries: await Promise.all(entries) };
}

/** `leagues` has the league of each battle. The node must still mine at once. */
export async function createCrowd(world: World, leagues: readonly number[]): Promise<Crowd> {
  const players: Player[] = [];
  for (const seat of [1, 2, 3, 4]) players.push(await createPlayer(world, `crowd ${seat}`, leagues));
  return {
    async enter(battles) {
      for (const { account, firstNonce, entries } of players) {
        const sent = await getTransactionCount(world.node, { address: account.address, blockTag: "pending" });
        for (const serializedTransaction of entries.slice(sent - firstNonce, battles)) {
          await sendRawTransaction(world.node, { serializedTransaction });
        }
      }
    },
  };
}
