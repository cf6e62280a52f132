import { type Address, type Hex, zeroAddress } from "viem";
import { readContract } from "viem/actions";
import { drawBattle, drawLuckOf, type Echo, type EchoDraw, type EchoPool, type League, placesDrawn } from "#rules";
import { type Connection, pinned } from "../connection.ts";
import { entrantOfView } from "../words.ts";
import type { EchoBattle } from "./battles.ts";
import { onArena, onLens } from "./contracts.ts";
import { readInChunks } from "./paging.ts";

const ECHOES_A_CALL = 200;

/** Which pool: a league's id, and a class as `classOf` gives it. */
export interface PoolKey {
  readonly league: number;
  readonly class: number;
}

export interface PoolEcho extends Echo {
  readonly place: number;
  /** The battle that its ticket fought. */
  readonly battle: number;
  /** Who holds its center now. Nobody, if that bot is gone. */
  readonly owner: Address | undefined;
}

export interface Pool extends EchoPool {
  /** All of them, oldest first, or an even sample of a pool that is larger than was asked for. */
  readonly echoes: readonly PoolEcho[];
}

export function readEchoes(connection: Connection, pool: PoolKey, places: readonly number[]): Promise<PoolEcho[]> {
  return readInChunks(connection, places, ECHOES_A_CALL, async (atBlock, chunk) => {
    const args = [pool.league, pool.class, chunk] as const;
    const views = await readContract(atBlock.client, { ...onLens(atBlock), functionName: "echoes", args });
    return views.map(({ battleId, startedAt, owner, ticket }, index) => ({
      ...entrantOfView(ticket),
      startedAt,
      place: chunk[index] ?? 0,
      battle: battleId,
      owner: owner === zeroAddress ? undefined : owner,
    }));
  });
}

/** The echoes that a ticket of this league and class would be drawn against now, as `ticketOdds` takes them. */
export async function readPool(connection: Connection, pool: PoolKey, { most = 400 } = {}): Promise<Pool> {
  const { extras } = connection.deployment;
  if (!extras) return { size: 0, floor: 0, echoes: [] };
  const atBlock = await pinned(connection);
  const args = [pool.league, pool.class] as const;
  const size = await readContract(atBlock.client, { ...onArena(atBlock), functionName: "poolSize", args });
  const length = Math.min(size, most);
  const places = Array.from({ length }, (_, index) => Math.floor((index * size) / length));
  return { size, floor: extras.poolFloor, echoes: await readEchoes(atBlock, pool, places) };
}

export interface DrawRequest {
  readonly battle: Pick<EchoBattle, "league" | "echo">;
  readonly rules: Pick<League, "tacticsCount">;
  readonly seed: Hex;
}

/** Draws the rivals by this version's own rules, from the pools on the chain. The Beacon need not know the seeds. */
export async function drawEchoBattles(
  connection: Connection,
  requests: readonly DrawRequest[],
): Promise<EchoDraw<PoolEcho>[]> {
  const keyOf = ({ battle }: DrawRequest): string => `${battle.league}/${battle.echo.class}`;
  const fetched = new Map<string, PoolEcho>();
  for (const [key, { battle }] of new Map(requests.map((request) => [keyOf(request), request]))) {
    const inPool = requests.filter((request) => keyOf(request) === key);
    const places = new Set(inPool.flatMap((request) => placesDrawn(request.battle.echo, drawLuckOf(request.seed))));
    const echoes = await readEchoes(connection, { league: battle.league, class: battle.echo.class }, [...places]);
    for (const echo of echoes) fetched.set(`${key}/${echo.place}`, echo);
  }
  return requests.map((request) => {
    const echoAt = (place: number): PoolEcho => {
      const echo = fetched.get(`${keyOf(request)}/${place}`);
      if (!echo) throw new Error(`The node gave no echo for place ${place} of the pool.`);
      return echo;
    };
    return drawBattle(request.rules, request.battle.echo, drawLuckOf(request.seed), echoAt);
  });
}
