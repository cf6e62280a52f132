import type { Address } from "viem";
import { getContractEvents, getTransactionCount } from "viem/actions";
import { arenaAbi, askReferee, readBattles, readKeeper, readOverview, readQueue, startOf } from "#client";
import { lookup } from "#rules";
import type { World } from "../../packages/cli/src/local/world.ts";

/** What the chain says after a run. */
export interface Audit {
  readonly started: number;
  /** Battles with one `BattleSettled` event, whose verdict the Referee confirms and that stands. */
  readonly settledOnceAndRightly: number;
  readonly ticketsLeft: number;
  readonly slashed: boolean;
  readonly stuckNonces: number;
}

export async function audit({ connection, deployment, node }: World, keeper: Address): Promise<Audit> {
  const query = { address: deployment.contracts.arena, abi: arenaAbi, fromBlock: 0n, strict: true } as const;
  const starts = await getContractEvents(node, { ...query, eventName: "BattleStarted" });
  const settles = await getContractEvents(node, { ...query, eventName: "BattleSettled" });
  const settlesOf = Map.groupBy(settles, ({ args }) => args.battleId);
  const { leagues } = await readOverview(connection);
  const battles = await readBattles(
    connection,
    starts.map(({ args }) => args.battleId),
  );

  let settledOnceAndRightly = 0;
  for (const [place, { id, status, seed, result }] of battles.entries()) {
    if (status !== "settled" || !seed || settlesOf.get(id)?.length !== 1) continue;
    const { league, inputs } = startOf(lookup(starts, place, "start").args);
    const truth = await askReferee(connection, lookup(leagues, league, "league").referee, inputs, seed);
    if (truth === result?.verdict) settledOnceAndRightly++;
  }
  const { admitted, bond } = await readKeeper(connection, keeper);
  const nonce = (blockTag: "pending" | "latest"): Promise<number> =>
    getTransactionCount(node, { address: keeper, blockTag });
  return {
    started: starts.length,
    settledOnceAndRightly,
    ticketsLeft: (await readQueue(connection)).length,
    slashed: !admitted || bond !== deployment.parameters.bond,
    stuckNonces: (await nonce("pending")) - (await nonce("latest")),
  };
}
