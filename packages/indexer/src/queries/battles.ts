import type { Address, Hex } from "viem";
import { type ApiBattle, type ApiPage, type ApiResult, type BattleState, type Deployment, seedOf } from "#client";
import { championOf, type Entrant, type Four, lookup, luckOf, traitsOf } from "#rules";
import { unpackEntrants, unpackOwners } from "../store/entrants.ts";
import type { BattleRow, Database } from "../store/tables.ts";
import { pageOf, type PageRequest } from "./paging.ts";

/** One state of the store. */
export interface Snapshot {
  readonly db: Database;
  readonly deployment: Deployment;
  /** The time of the cursor's block. */
  readonly time: number;
}

export interface BattleFilter {
  readonly bot?: number | undefined;
  readonly owner?: Address | undefined;
  readonly league?: number | undefined;
}

type JoinedRow = BattleRow & { rules: string; randomness: Hex | null; signature: string | null };

function stateOf({ status, settledAt }: Pick<BattleRow, "status" | "settledAt">, at: Snapshot): BattleState {
  if (status === "resolved") return "final";
  if (status !== "settled" || settledAt === null) return status;
  return at.time < settledAt + at.deployment.parameters.disputeWindow ? "settled" : "final";
}

function resultOf(row: BattleRow, entrants: readonly Entrant[], { parameters }: Deployment): ApiResult | null {
  const { seed, verdict, reward, rewardGenes, settler, settledAt, falseVerdict, disputer, slashed } = row;
  if (!seed || !settler || verdict === null || reward === null || rewardGenes === null || settledAt === null) {
    return null;
  }
  const place = championOf(luckOf(seed).seating, verdict);
  return {
    verdict,
    champion: lookup(entrants, place, "entrant").squad[0].id,
    championOwner: unpackOwners(row.owners)[place],
    reward,
    rewardTraits: traitsOf(rewardGenes),
    settler,
    byReferee: row.status === "resolved",
    settledAt,
    finalAt: settledAt + parameters.disputeWindow,
    dispute: disputer && slashed && falseVerdict !== null ? { falseVerdict, disputer, slashed } : null,
  };
}

function battleOf(row: JoinedRow, at: Snapshot): ApiBattle {
  const { id, league, rules, startedAt, round, signature, randomness } = row;
  const entrants = unpackEntrants(row.entrants);
  return {
    id,
    league,
    rules,
    state: stateOf(row, at),
    startedAt,
    inputs: { startedAt, entrants: entrants as unknown as Four<Entrant> },
    owners: unpackOwners(row.owners),
    round,
    signature,
    seed: row.seed ?? (randomness && seedOf(at.deployment, id, randomness)),
    result: resultOf(row, entrants, at.deployment),
  };
}

/** Newest first. */
export async function battlesByIds(at: Snapshot, ids: readonly number[]): Promise<ApiBattle[]> {
  if (ids.length === 0) return [];
  const rows = await at.db
    .selectFrom("battles")
    .innerJoin("leagues", "leagues.id", "battles.league")
    .leftJoin("rounds", "rounds.id", "battles.round")
    .selectAll("battles")
    .select(["rules", "randomness", "signature"])
    .where("battles.id", "in", ids)
    .orderBy("battles.id", "desc")
    .execute();
  return rows.map((row) => battleOf(row, at));
}

/** Each filter has a table whose key or index lists its battles in order. */
function candidates(db: Database, { bot, owner }: BattleFilter) {
  if (bot !== undefined) {
    const ofBot = db.selectFrom("botBattles").select(["battle as id", "league"]).where("bot", "=", bot);
    return owner ? ofBot.where("owner", "=", owner) : ofBot;
  }
  if (owner) return db.selectFrom("playerBattles").select(["battle as id", "league"]).where("owner", "=", owner);
  return db.selectFrom("battles").select(["id", "league"]);
}

/** Newest first. */
export async function listBattles(
  at: Snapshot,
  filter: BattleFilter,
  { limit, after }: PageRequest<readonly [id: number]>,
): Promise<ApiPage<ApiBattle>> {
  let query = at.db.selectFrom(candidates(at.db, filter).as("found")).select("id");
  if (filter.league !== undefined) query = query.where("league", "=", filter.league);
  if (after) query = query.where("id", "<", after[0]);
  const rows = await query
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const { items, next } = pageOf(rows, limit, ({ id }) => [id]);
  const ids = items.map(({ id }) => id);
  return { items: await battlesByIds(at, ids), next };
}

/** The battles with an event after this block, or whose window closed after this time. */
export async function battlesChangedSince(
  at: Snapshot,
  since: { readonly block: number; readonly time: number },
  limit: number,
): Promise<{ id: number; state: BattleState }[]> {
  const { disputeWindow } = at.deployment.parameters;
  const some = at.db.selectFrom("battles").select(["id", "status", "settledAt"]).limit(limit);
  const touched = await some.where("changedIn", ">", since.block).execute();
  const closed = await some
    .where("settledAt", ">", since.time - disputeWindow)
    .where("settledAt", "<=", at.time - disputeWindow)
    .where("changedIn", "<=", since.block)
    .where("status", "=", "settled")
    .execute();
  return [...touched, ...closed].map((row) => ({ id: row.id, state: stateOf(row, at) })).sort((a, b) => a.id - b.id);
}
