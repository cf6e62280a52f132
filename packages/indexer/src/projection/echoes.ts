import { type Address, type Hex, zeroAddress } from "viem";
import type { ArenaParameters } from "#client";
import { drawBattle, drawLuckOf, type Echo, type Entrant, lookup, placesDrawn } from "#rules";
import { packEntrants, refereeTimeOf, unpackEntrants } from "../store/entrants.ts";
import type { BattleRow, EchoRow } from "../store/tables.ts";
import { BrokenHistoryError, type Draft } from "./draft.ts";

/** A pool, as it stood when a battle started. */
export type PoolAtStart = Pick<BattleRow, "league" | "class" | "poolSize">;

/** A battle's four entrants, and who sent each of them in. */
export interface Lineup {
  readonly entrants: readonly Entrant[];
  readonly owners: readonly Address[];
}

/** A place of a pool as one number, so that a draw loads its three rows and no more. It is part of the schema. */
function echoId(pool: PoolAtStart, place: number): number {
  return (pool.league * 256 + pool.class) * 2 ** 32 + place;
}

/** The ticket of an echo battle takes a place in its pool. */
export function addEcho(draft: Draft, battle: BattleRow, { entrants, owners }: Lineup, place: number): void {
  draft.echoes.put({
    id: echoId(battle, place),
    battle: battle.id,
    startedAt: refereeTimeOf(battle),
    entrant: packEntrants(entrants.slice(0, 1)),
    owner: lookup(owners, 0, "owner"),
  });
}

/** The rows that `drawRivals` will ask for. */
export function echoIdsDrawn(pool: PoolAtStart, seed: Hex, poolFloor: number): number[] {
  return placesDrawn({ poolSize: pool.poolSize, poolFloor }, drawLuckOf(seed)).map((place) => echoId(pool, place));
}

/** The lineup of an echo battle from that of its one ticket, with the battle that each rival came from. */
export function drawRivals(
  draft: Draft,
  battle: BattleRow,
  { entrants, owners }: Lineup,
  seed: Hex,
  { poolFloor, version }: ArenaParameters,
): Lineup & { readonly origins: readonly (number | null)[] } {
  const { tacticsCount } = draft.leagues.get(battle.league);
  if (tacticsCount === null) throw new BrokenHistoryError(`League ${battle.league} was stored without its tactics.`);
  const echoAt = (place: number): Echo & EchoRow => {
    const row = draft.echoes.get(echoId(battle, place));
    return { ...row, ...lookup(unpackEntrants(row.entrant), 0, "entrant") };
  };
  const ticket = { ...lookup(entrants, 0, "entrant"), startedAt: refereeTimeOf(battle) };
  const setup = { ticket, poolSize: battle.poolSize, poolFloor, version };
  const { inputs, echoes } = drawBattle({ tacticsCount }, setup, drawLuckOf(seed), echoAt);
  return {
    entrants: [...entrants, ...inputs.entrants.slice(1)],
    owners: [...owners, ...echoes.map((echo) => echo?.owner ?? zeroAddress)],
    origins: echoes.map((echo) => echo?.battle ?? null),
  };
}
