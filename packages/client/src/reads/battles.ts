import type { BattleInputs, Verdict } from "#rules";
import type { Connection } from "../connection.ts";
import type { Battle, Seeded } from "../model/battle.ts";
import { BATTLES_A_CALL, readInChunks, readPages } from "../paging.ts";
import { versionOf } from "../versions/index.ts";

/** The battles among these ids that exist. */
export function readBattles(connection: Connection, ids: readonly number[]): Promise<Battle[]> {
  return readInChunks(connection, ids, BATTLES_A_CALL, versionOf(connection.deployment).readBattles);
}

/** Every battle that has started and has no result, oldest first. */
export function readOpenBattles(connection: Connection): Promise<Battle[]> {
  return readPages(connection, versionOf(connection.deployment).readOpenPage);
}

export function countOpenBattles(connection: Connection): Promise<number> {
  return versionOf(connection.deployment).countOpenBattles(connection);
}

/**
 * Every keeper's result whose window is still open, the last settled first. With `settledAfter`, only those that got
 * their result later than that battle.
 */
export function readDisputableBattles(
  connection: Connection,
  { settledAfter }: { readonly settledAfter?: number | undefined } = {},
): Promise<Battle[]> {
  return readPages<Battle>(connection, async (atBlock, cursor) => {
    const [battles, next] = await versionOf(connection.deployment).readDisputablePage(atBlock, cursor);
    const end = battles.findIndex(({ id }) => id === settledAfter);
    return end === -1 ? [battles, next] : [battles.slice(0, end), 0n];
  });
}

/** A battle's inputs, however old it is. */
export async function readBattleInputs(connection: Connection, battle: Battle): Promise<BattleInputs> {
  if (battle.inputs) return battle.inputs;
  const { findInputs } = versionOf(connection.deployment);
  if (findInputs && !battle.echo) return findInputs(connection, battle);
  throw new Error(`Battle ${battle.id} has no inputs yet: they depend on drand's round ${battle.round}.`);
}

/**
 * What a dispute would find for each battle that is open or within its window, its draw included. It costs nothing, and
 * fails whole if one replay reverts or all together pass the node's gas limit.
 */
export async function askArena(connection: Connection, battles: readonly Seeded[]): Promise<readonly Verdict[]> {
  return battles.length === 0 ? [] : versionOf(connection.deployment).readVerdicts(connection, battles);
}
