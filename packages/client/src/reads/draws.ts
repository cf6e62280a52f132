// From a battle's tickets and its seed to its inputs, and the pools that echoes are drawn from.
import type { Hex } from "viem";
import {
  classIn,
  drawBattle,
  drawLots,
  drawLuckOf,
  type EchoDraw,
  type EchoPool,
  type Entrant,
  type Four,
  type League,
  placesDrawn,
} from "#rules";
import { type Connection, pinned } from "../connection.ts";
import type { BattleSetup } from "../model/battle.ts";
import type { PoolEcho, PoolKey } from "../model/ticket.ts";
import { evenSample, readInChunks } from "../paging.ts";
import { abilitiesOf, arenaView, versionOf } from "../versions/index.ts";

const ECHOES_A_CALL = 200;

export interface Pool extends EchoPool {
  /** All of them, oldest first, or an even sample of a pool that is larger than was asked for. */
  readonly echoes: readonly PoolEcho[];
}

function readEchoes(connection: Connection, pool: PoolKey, places: readonly number[]): Promise<PoolEcho[]> {
  const version = versionOf(connection.deployment);
  return readInChunks(connection, places, ECHOES_A_CALL, (atBlock, chunk) => version.readEchoes(atBlock, pool, chunk));
}

/** The echoes that a ticket of this league and class would be drawn against now, as `ticketOdds` takes them. */
export async function readPool(connection: Connection, key: PoolKey, { most = 400 } = {}): Promise<Pool> {
  const { deployment } = connection;
  if (!abilitiesOf(deployment).fightEchoes) return { size: 0, floor: 0, echoes: [] };
  const { poolFloor, version } = deployment.parameters;
  const pool = { league: key.league, class: classIn(key.class, { version }) };
  const atBlock = await pinned(connection);
  const size = await arenaView("poolSize")(atBlock, pool.league, pool.class);
  return { size, floor: poolFloor, version, echoes: await readEchoes(atBlock, pool, evenSample(size, most)) };
}

export interface DrawRequest {
  readonly battle: BattleSetup;
  readonly rules: Pick<League, "tacticsCount">;
  readonly seed: Hex;
}

/**
 * Each battle's inputs under its seed, worked out by this version's own rules from the pools on the chain. The Beacon
 * need not know the seeds. A live battle has no echo behind any rival.
 */
export async function drawBattles(
  connection: Connection,
  requests: readonly DrawRequest[],
): Promise<EchoDraw<PoolEcho>[]> {
  const keyOf = ({ battle }: DrawRequest): string => `${battle.league}/${battle.echo?.class}`;
  const placesOf = ({ battle: { echo }, seed }: DrawRequest): number[] =>
    echo ? placesDrawn(echo, drawLuckOf(seed)) : [];
  const fetched = new Map<string, PoolEcho>();
  for (const [key, { battle }] of new Map(requests.map((request) => [keyOf(request), request]))) {
    if (!battle.echo) continue;
    const places = new Set(requests.filter((request) => keyOf(request) === key).flatMap(placesOf));
    const echoes = await readEchoes(connection, { league: battle.league, class: battle.echo.class }, [...places]);
    for (const echo of echoes) fetched.set(`${key}/${echo.place}`, echo);
  }

  return requests.map((request) => {
    const { battle, rules, seed } = request;
    const echoAt = (place: number): PoolEcho => {
      const echo = fetched.get(`${keyOf(request)}/${place}`);
      if (!echo) throw new Error(`The node gave no echo for place ${place} of the pool.`);
      return echo;
    };
    const { inputs, echoes } = battle.echo ? drawBattle(rules, battle.echo, drawLuckOf(seed), echoAt) : undrawn(battle);
    return { inputs: drawLots(inputs, seed, connection.deployment.parameters), echoes };
  });
}

function undrawn({ entrants, refereeTime }: BattleSetup): EchoDraw<PoolEcho> {
  if (entrants.length === 0)
    throw new RangeError("The arena has forgotten this battle's tickets. Use readBattleInputs.");
  const inputs = { startedAt: refereeTime, entrants: entrants as Four<Entrant> };
  return { inputs, echoes: [undefined, undefined, undefined] };
}
