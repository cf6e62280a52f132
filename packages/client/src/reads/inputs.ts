import { getBlock, getContractEvents } from "viem/actions";
import type { BattleInputs } from "#rules";
import { type Connection, pinned } from "../connection.ts";
import { arenaAbi } from "../generated/abis.ts";
import { startOf } from "../words.ts";
import type { Battle } from "./battles.ts";

/** The narrowest limit that public nodes put on `eth_getLogs`. */
const BLOCKS_A_QUERY = 10n;

export class MissingHistoryError extends Error {
  override readonly name = "MissingHistoryError";

  constructor(battleId: number) {
    super(`This node has no log of battle ${battleId}'s start. Use one that keeps old logs.`);
  }
}

async function timeOf({ client }: Connection, blockNumber: bigint): Promise<number> {
  return Number((await getBlock(client, { blockNumber })).timestamp);
}

/** A battle's inputs, however old it is. Its start is found by bisecting the blocks' times, so no wide query is made. */
export async function readBattleInputs(connection: Connection, battle: Battle): Promise<BattleInputs> {
  if (battle.inputs) return battle.inputs;
  if (battle.echo)
    throw new Error(`Battle ${battle.id} has no rivals yet: they are drawn by drand's round ${battle.round}.`);
  const { blockNumber: head } = await pinned(connection);
  let first = BigInt(connection.deployment.firstBlock);
  for (let last = head; last - first >= BLOCKS_A_QUERY;) {
    const middle = (first + last) / 2n;
    if ((await timeOf(connection, middle)) < battle.startedAt) first = middle + 1n;
    else last = middle;
  }
  // Many blocks may share one second.
  for (; first <= head && (await timeOf(connection, first)) <= battle.startedAt; first += BLOCKS_A_QUERY) {
    const last = first + BLOCKS_A_QUERY - 1n;
    const [started] = await getContractEvents(connection.client, {
      address: connection.deployment.contracts.arena,
      abi: arenaAbi,
      eventName: "BattleStarted",
      args: { battleId: battle.id },
      fromBlock: first,
      toBlock: last < head ? last : head,
      strict: true,
    });
    if (started) return startOf(started.args).inputs;
  }
  throw new MissingHistoryError(battle.id);
}
