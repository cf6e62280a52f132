import type { Address } from "viem";
import { getContractEvents, getTransactionCount } from "viem/actions";
import {
  arenaAbi,
  askArena,
  askReferee,
  readBattles,
  readKeeper,
  readOverview,
  readWaitingTickets,
  startOf,
} from "#client";
import { lookup } from "#rules";
import type { World } from "#local";

/** What the chain says after a run. */
export interface Audit {
  readonly started: number;
  /** Those among them. */
  readonly echoBattles: number;
  /** Battles with one event of a result, whose verdict the Referee confirms and that stands. */
  readonly settledOnceAndRightly: number;
  readonly ticketsLeft: number;
  readonly slashed: boolean;
  readonly stuckNonces: number;
}

export async function audit({ connection, deployment, node }: World, keeper: Address): Promise<Audit> {
  const query = { address: deployment.contracts.arena, abi: arenaAbi, fromBlock: 0n, strict: true } as const;
  const starts = await getContractEvents(node, { ...query, eventName: "BattleStarted" });
  const echoStarts = await getContractEvents(node, { ...query, eventName: "EchoBattleStarted" });
  const settles = [
    ...(await getContractEvents(node, { ...query, eventName: "BattleSettled" })),
    ...(await getContractEvents(node, { ...query, eventName: "EchoBattleSettled" })),
  ];
  const settlesOf = Map.groupBy(settles, ({ args }) => args.battleId);
  const { leagues } = await readOverview(connection);
  const battles = await readBattles(
    connection,
    [...starts, ...echoStarts].map(({ args }) => args.battleId),
  );

  let settledOnceAndRightly = 0;
  for (const [place, { id, league, status, seed, result }] of battles.entries()) {
    if (status !== "settled" || !seed || settlesOf.get(id)?.length !== 1) continue;
    // The arena forgets a live battle's inputs when its window closes, and never an echo battle's.
    const live = starts[place];
    const [truth] = live
      ? [await askReferee(connection, lookup(leagues, league, "league").referee, startOf(live.args).inputs, seed)]
      : await askArena(connection, [{ id, seed }]);
    if (truth === result?.verdict) settledOnceAndRightly++;
  }
  const { admitted, bond } = await readKeeper(connection, keeper);
  const nonce = (blockTag: "pending" | "latest"): Promise<number> =>
    getTransactionCount(node, { address: keeper, blockTag });
  return {
    started: starts.length + echoStarts.length,
    echoBattles: echoStarts.length,
    settledOnceAndRightly,
    ticketsLeft: (await readWaitingTickets(connection)).length,
    slashed: !admitted || bond !== deployment.parameters.bond,
    stuckNonces: (await nonce("pending")) - (await nonce("latest")),
  };
}
