import { type Address, type Hex, zeroAddress } from "viem";
import { drawBattle, drawLuckOf, type Echo, lookup, placesDrawn } from "#rules";
import { packEntrants, unpackEntrants } from "../store/entrants.ts";
import type { BattleRow, EchoRow } from "../store/tables.ts";
import { BrokenHistoryError, type Draft } from "./draft.ts";

/** A pool, as it stood when a battle started. */
export type PoolAtStart = Pick<BattleRow, "league" | "class" | "poolSize">;

/** A place of a pool as one number, so that a draw loads its three rows and no more. It is part of the schema. */
function echoId(pool: PoolAtStart, place: number): number {
  return (pool.league * 256 + pool.class) * 2 ** 32 + place;
}

function echoOf(entrant: string, startedAt: number): Echo {
  const { squad, tactics } = lookup(unpackEntrants(entrant), 0, "entrant");
  return { squad, tactics, startedAt };
}

/** The ticket of a battle that has just started takes the next place of its pool. */
export function addEcho(draft: Draft, battle: BattleRow): void {
  const { id, poolSize, startedAt, entrants, owners } = battle;
  draft.echoes.put({
    id: echoId(battle, poolSize),
    battle: id,
    startedAt,
    entrant: entrants,
    owner: owners as Address,
  });
}

/** The rows that `drawRivals` will ask for. */
export function echoIdsDrawn(pool: PoolAtStart, seed: Hex, poolFloor: number): number[] {
  return placesDrawn({ poolSize: pool.poolSize, poolFloor }, drawLuckOf(seed)).map((place) => echoId(pool, place));
}

export function drawRivals(
  draft: Draft,
  battle: BattleRow,
  seed: Hex,
  poolFloor: number,
): Pick<BattleRow, "entrants" | "owners" | "origins"> {
  const { tacticsCount } = draft.leagues.get(battle.league);
  if (tacticsCount === null) throw new BrokenHistoryError(`League ${battle.league} was stored without its tactics.`);
  const echoAt = (place: number): Echo & { row: EchoRow } => {
    const row = draft.echoes.get(echoId(battle, place));
    return { row, ...echoOf(row.entrant, row.startedAt) };
  };
  const setup = { ticket: echoOf(battle.entrants, battle.startedAt), poolSize: battle.poolSize, poolFloor };
  const { inputs, echoes } = drawBattle({ tacticsCount }, setup, drawLuckOf(seed), echoAt);
  return {
    entrants: packEntrants(inputs.entrants),
    owners: [battle.owners, ...echoes.map((echo) => echo?.row.owner ?? zeroAddress)].join(),
    origins: JSON.stringify(echoes.map((echo) => echo?.row.battle ?? null)),
  };
}
