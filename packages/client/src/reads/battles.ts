import { type Address, type ContractFunctionReturnType, type Hex, zeroHash } from "viem";
import { readContract } from "viem/actions";
import { type BattleInputs, battleSeed, type Four, lookup, type Verdict } from "#rules";
import type { Connection } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import type { lensAbi } from "../generated/abis.ts";
import { startOf } from "../words.ts";
import { onLens } from "./contracts.ts";
import { readInChunks, readPages } from "./paging.ts";

const BATTLES_A_CALL = 100;

/** In the order of the contract's `BattleStatus`, after its `None`. */
export const BATTLE_STATUSES = ["open", "settled", "overturned", "resolved", "voided"] as const;
export type BattleStatus = (typeof BATTLE_STATUSES)[number];

export interface BattleResult {
  readonly verdict: Verdict;
  readonly reward: number;
  readonly settledAt: number;
  /** When the dispute window closes. */
  readonly finalAt: number;
}

export interface Battle {
  readonly id: number;
  readonly status: BattleStatus;
  readonly league: number;
  readonly startedAt: number;
  readonly round: number;
  readonly tickets: Four<number>;
  /** While it is open: what its result must carry, so that it cannot be taken for the result of other inputs. */
  readonly fingerprint: Hex;
  /** Who started it while it is open, and who settled it afterwards. */
  readonly worker: Address;
  /** Known once the Beacon has verified the round. */
  readonly seed: Hex | undefined;
  readonly result: BattleResult | undefined;
  /** In the contract's state while the battle is open or within its window. `readBattleInputs` finds them at any time. */
  readonly inputs: BattleInputs | undefined;
}

export interface LiveBattle extends Battle {
  readonly inputs: BattleInputs;
}

type BattleView = ContractFunctionReturnType<typeof lensAbi, "view", "battles">[number];

export function seedOf({ chainId, contracts }: Deployment, battleId: number, randomness: Hex): Hex {
  return battleSeed({ randomness, chainId, arena: contracts.arena, battleId });
}

function battleOf(view: BattleView, deployment: Deployment): Battle {
  const { id, league, startedAt, tickets, fingerprint, worker, verdict, reward, settledAt } = view;
  const finalAt = settledAt + deployment.parameters.disputeWindow;
  return {
    id,
    status: lookup(BATTLE_STATUSES, view.status - 1, "battle status"),
    league,
    startedAt,
    round: Number(view.round),
    tickets,
    fingerprint,
    worker,
    seed: view.randomness === zeroHash ? undefined : seedOf(deployment, id, view.randomness),
    result: reward === 0 ? undefined : { verdict, reward, settledAt, finalAt },
    inputs: view.fighters.length === 0 ? undefined : startOf(view).inputs,
  };
}

/** The battles among these ids that exist. */
export async function readBattles(connection: Connection, ids: readonly number[]): Promise<Battle[]> {
  const views = await readInChunks(connection, ids, BATTLES_A_CALL, (atBlock, chunk) =>
    readContract(atBlock.client, { ...onLens(atBlock), functionName: "battles", args: [chunk] }),
  );
  return views.filter(({ status }) => status !== 0).map((view) => battleOf(view, connection.deployment));
}

async function readLive(
  connection: Connection,
  functionName: "openBattles" | "disputableBattles",
): Promise<LiveBattle[]> {
  const views = await readPages(connection, (page, cursor) =>
    readContract(page.client, { ...onLens(page), functionName, args: [cursor, BigInt(BATTLES_A_CALL)] }),
  );
  return views
    .map((view) => battleOf(view, connection.deployment))
    .filter((battle): battle is LiveBattle => !!battle.inputs);
}

/** Every battle that has started and has no result, oldest first. */
export function readOpenBattles(connection: Connection): Promise<LiveBattle[]> {
  return readLive(connection, "openBattles");
}

/** Every keeper's result whose window is still open, the last settled first. */
export function readDisputableBattles(connection: Connection): Promise<LiveBattle[]> {
  return readLive(connection, "disputableBattles");
}
