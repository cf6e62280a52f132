import type { Address } from "viem";
import { getLogs, getTransactionCount } from "viem/actions";
import {
  askReferee,
  type Cup,
  cupProblems,
  eventsIn,
  isEchoBattle,
  readBattleInputs,
  readBattles,
  readKeeper,
  readNewestCups,
  readOverview,
  readQueue,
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
  /** Cups with no entry left sealed, and the champion that the rules give. */
  readonly cupsWonRightly: number;
  readonly ticketsLeft: number;
  readonly slashed: boolean;
  readonly stuckNonces: number;
}

function isWonRightly(cup: Cup): boolean {
  return cup.status === "won" && cup.entries.every(({ state }) => state === "legal") && cupProblems(cup).length === 0;
}

export async function audit({ connection, deployment, node }: World, keeper: Address): Promise<Audit> {
  const events = eventsIn(await getLogs(node, { address: deployment.contracts.arena, fromBlock: 0n }), deployment);
  const started = events.flatMap(({ eventName, args }) => (eventName === "BattleStarted" ? [args.battleId] : []));
  const settled = events.flatMap(({ eventName, args }) => (eventName === "BattleSettled" ? [args.battleId] : []));
  const settlesOf = Map.groupBy(settled, (id) => id);
  const { leagues } = await readOverview(connection);
  const battles = await readBattles(connection, started);

  let settledOnceAndRightly = 0;
  for (const battle of battles) {
    const { id, league, status, seed, result } = battle;
    if (status !== "settled" || !seed || settlesOf.get(id)?.length !== 1) continue;
    const inputs = await readBattleInputs(connection, battle);
    const truth = await askReferee(connection, lookup(leagues, league, "league").referee, inputs, seed);
    if (truth === result?.verdict) settledOnceAndRightly++;
  }
  const { admitted, bond } = await readKeeper(connection, keeper);
  const nonce = (blockTag: "pending" | "latest"): Promise<number> =>
    getTransactionCount(node, { address: keeper, blockTag });
  return {
    started: started.length,
    echoBattles: battles.filter(isEchoBattle).length,
    settledOnceAndRightly,
    cupsWonRightly: (await readNewestCups(connection)).filter(isWonRightly).length,
    ticketsLeft: (await readQueue(connection)).length,
    slashed: !admitted || bond !== deployment.parameters.bond,
    stuckNonces: (await nonce("pending")) - (await nonce("latest")),
  };
}
