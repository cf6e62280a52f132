import { type Address, type ContractFunctionReturnType, type Hex, zeroHash } from "viem";
import { readContract } from "viem/actions";
import {
  type BattleInputs,
  battleSeed,
  classOf,
  type EchoSetup,
  type Four,
  lookup,
  type Rivals,
  type Verdict,
} from "#rules";
import type { Connection } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import type { lensAbi } from "../generated/abis.ts";
import { entrantOfView, startOf } from "../words.ts";
import { onLens } from "./contracts.ts";
import { type PageReader, readInChunks, readPages } from "./paging.ts";

const BATTLES_A_CALL = 100;
/** Fewer, because the Lens works out the draw of each echo battle. */
export const ANY_BATTLES_A_CALL = 40;

/** In the order of the contract's `BattleStatus`, after its `None`. */
export const BATTLE_STATUSES = ["open", "settled", "overturned", "resolved", "voided"] as const;
export type BattleStatus = (typeof BATTLE_STATUSES)[number];

export interface BattleResult {
  readonly verdict: Verdict;
  /** 0 if an echo is champion. */
  readonly reward: number;
  readonly settledAt: number;
  /** When the dispute window closes. */
  readonly finalAt: number;
}

/** What an echo battle has, and a live one has not. */
export interface EchoPart extends EchoSetup {
  readonly class: number;
  /** Once the seed is known: the battle that each rival came from. A wild one has none. */
  readonly origins: Rivals<number | undefined> | undefined;
}

export interface Battle {
  readonly id: number;
  readonly status: BattleStatus;
  readonly league: number;
  readonly startedAt: number;
  readonly round: number;
  /** An echo battle has its own ticket first. The others are its rivals' ids in `inputs`, and 0 until the seed is known. */
  readonly tickets: Four<number>;
  /** While it is open: what its result must carry, so that it cannot be taken for the result of other inputs. */
  readonly fingerprint: Hex;
  /** Who started it while it is open, and who settled it afterwards. */
  readonly worker: Address;
  /** Known once the Beacon has verified the round. */
  readonly seed: Hex | undefined;
  readonly result: BattleResult | undefined;
  /**
   * A live battle has them while it is open or within its window, and `readBattleInputs` finds them at any time. An
   * echo battle has them from when its seed is known.
   */
  readonly inputs: BattleInputs | undefined;
  readonly echo?: EchoPart;
}

export interface EchoBattle extends Battle {
  readonly echo: EchoPart;
}

/** A battle whose inputs are at hand. */
export interface LiveBattle extends Battle {
  readonly inputs: BattleInputs;
}

type List = "openBattles" | "disputableBattles" | "allOpenBattles" | "allDisputableBattles";
type BattleView = ContractFunctionReturnType<typeof lensAbi, "view", "battles">[number];
type AnyBattleView = ContractFunctionReturnType<typeof lensAbi, "view", "anyBattles">[number];

export function isEchoBattle(battle: Battle): battle is EchoBattle {
  return battle.echo !== undefined;
}

/** The tickets that paid and fought: all four, or the one that met echoes. */
export function ticketsOf({ tickets, echo }: Pick<Battle, "tickets" | "echo">): readonly number[] {
  return echo ? tickets.slice(0, 1) : tickets;
}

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
    result: settledAt === 0 ? undefined : { verdict, reward, settledAt, finalAt },
    inputs: view.fighters.length === 0 ? undefined : startOf(view).inputs,
  };
}

function anyBattleOf(view: AnyBattleView, deployment: Deployment): Battle {
  const battle = battleOf(view.battle, deployment);
  if (view.ticket.squad.length === 0 || !deployment.extras) return battle;
  const ticket = { ...entrantOfView(view.ticket), startedAt: battle.startedAt };
  const [a, b, c] = view.origins.map((origin) => origin || undefined);
  const { poolFloor } = deployment.extras;
  const origins = battle.seed && ([a, b, c] as const);
  return { ...battle, echo: { ticket, poolSize: view.poolSize, poolFloor, class: classOf(ticket.squad), origins } };
}

/** The battles among these ids that exist, of either kind. */
export function readBattles(connection: Connection, ids: readonly number[]): Promise<Battle[]> {
  const { client, deployment } = connection;
  return readInChunks(connection, ids, ANY_BATTLES_A_CALL, async (atBlock, chunk) => {
    const call = { ...onLens(atBlock), args: [chunk] } as const;
    if (deployment.extras) {
      const views = await readContract(client, { ...call, functionName: "anyBattles" });
      return views.filter(({ battle }) => battle.status !== 0).map((view) => anyBattleOf(view, deployment));
    }
    const views = await readContract(client, { ...call, functionName: "battles" });
    return views.filter(({ status }) => status !== 0).map((view) => battleOf(view, deployment));
  });
}

/** Reads a list to its end, or up to the battle `until`, which is left out. */
async function readList(connection: Connection, list: List, until?: number): Promise<Battle[]> {
  const { client, deployment } = connection;
  const readPage: PageReader<Battle> = async (page, cursor) => {
    if (list === "openBattles" || list === "disputableBattles") {
      const args = [cursor, BigInt(BATTLES_A_CALL)] as const;
      const [views, next] = await readContract(client, { ...onLens(page), functionName: list, args });
      return [views.map((view) => battleOf(view, deployment)), next];
    }
    const args = [cursor, BigInt(ANY_BATTLES_A_CALL)] as const;
    const [views, next] = await readContract(client, { ...onLens(page), functionName: list, args });
    return [views.map((view) => anyBattleOf(view, deployment)), next];
  };
  return readPages(connection, async (page, cursor) => {
    const [battles, next] = await readPage(page, cursor);
    const end = battles.findIndex(({ id }) => id === until);
    return end === -1 ? [battles, next] : [battles.slice(0, end), 0n];
  });
}

const hasInputs = (battle: Battle): battle is LiveBattle => battle.inputs !== undefined;

/** Every live battle that has started and has no result, oldest first. */
export async function readOpenBattles(connection: Connection): Promise<LiveBattle[]> {
  return (await readList(connection, "openBattles")).filter(hasInputs);
}

/** The same, with echo battles. */
export function readAllOpenBattles(connection: Connection): Promise<Battle[]> {
  return readList(connection, connection.deployment.extras ? "allOpenBattles" : "openBattles");
}

/** Every keeper's result of a live battle whose window is still open, the last settled first. */
export async function readDisputableBattles(connection: Connection): Promise<LiveBattle[]> {
  return (await readList(connection, "disputableBattles")).filter(hasInputs);
}

/** The same, with echo battles. With `settledAfter`, only those that got their result later than that battle. */
export function readAllDisputableBattles(
  connection: Connection,
  { settledAfter }: { readonly settledAfter?: number | undefined } = {},
): Promise<Battle[]> {
  const list = connection.deployment.extras ? "allDisputableBattles" : "disputableBattles";
  return readList(connection, list, settledAfter);
}
