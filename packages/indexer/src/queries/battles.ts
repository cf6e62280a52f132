import type { Address, Hex } from "viem";
import { type ApiBattle, type ApiPage, type ApiResult, type BattleState, type Deployment, seedOf } from "#client";
import { championOf, type Entrant, type Four, lookup, luckOf, traitsOf } from "#rules";
import { unpackEntrants, unpackOwners } from "../store/entrants.ts";
import { type BattleRow, type Database, erasBackFrom } from "../store/tables.ts";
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

/** The ids of a bot's or a player's battles before one battle. */
async function listedIds(db: Database, filter: BattleFilter, before: number, count: number): Promise<number[]> {
  const { bot, owner, league } = filter;
  let list = db.selectFrom(bot === undefined ? "battlesOfPlayers" : "battlesOfBots").where("battle", "<", before);
  if (bot !== undefined) list = list.where("bot", "=", bot);
  if (owner !== undefined) list = list.where("owner", "=", owner);
  if (league !== undefined) list = list.where("league", "=", league);
  const newestFirst = list.select("battle").orderBy("era", "desc").orderBy("battle", "desc");
  // A cursor may name any number, so the search starts from a battle that exists.
  const [newest = 0] = await newestIds(db, {}, before, 1);
  const ids: number[] = [];
  for (const eras of erasBackFrom(newest)) {
    const rows = await newestFirst
      .where("era", "in", eras)
      .limit(count - ids.length)
      .execute();
    ids.push(...rows.map(({ battle }) => battle));
    if (ids.length === count) break;
  }
  return ids;
}

async function newestIds(db: Database, { league }: BattleFilter, before: number, count: number): Promise<number[]> {
  let query = db.selectFrom("battles").select("id").where("id", "<", before);
  if (league !== undefined) query = query.where("league", "=", league);
  return (await query.orderBy("id", "desc").limit(count).execute()).map(({ id }) => id);
}

/** Newest first. */
export async function listBattles(
  at: Snapshot,
  filter: BattleFilter,
  { limit, cursor }: PageRequest<readonly [id: number]>,
): Promise<ApiPage<ApiBattle>> {
  const [before = Number.MAX_SAFE_INTEGER] = cursor ?? [];
  const idsOf = filter.bot === undefined && filter.owner === undefined ? newestIds : listedIds;
  const { items, next } = pageOf(await idsOf(at.db, filter, before, limit + 1), limit, (id) => [id]);
  return { items: await battlesByIds(at, items), next };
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
