import type {
  ApiBattle,
  ApiPage,
  ApiQueue,
  ApiTicket,
  BattleQuery,
  BattleState,
  Kind,
  PageQuery,
  Tally,
} from "#client";
import { lookup, spreadOf } from "#rules";
import { unpackEntrants } from "../store/entrants.ts";
import { type Database, erasBackFrom } from "../store/tables.ts";
import { battlesByIds, type Snapshot, stateAt } from "./battles.ts";
import { pageOf, type PageRequest } from "./paging.ts";

/** `echoOf` goes with `league` alone. */
export type BattleFilter = Omit<BattleQuery, keyof PageQuery> & { readonly kind: Kind };

const AFTER_ALL = Number.MAX_SAFE_INTEGER;

/** The value of the `echo` column. A filter leaves out a column whose value is undefined. */
const ECHO = { live: 0, echo: 1, all: undefined } as const;

async function newestIds(
  db: Database,
  { kind, league }: BattleFilter,
  before: number,
  count: number,
): Promise<number[]> {
  const query = db
    .selectFrom("battles")
    .select("id")
    .where("id", "<", before)
    .where((is) => is.and({ league, echo: ECHO[kind] }));
  return (await query.orderBy("id", "desc").limit(count).execute()).map(({ id }) => id);
}

/** A cursor may name any number, so the search starts from a battle that exists. */
async function erasBefore(db: Database, battle: number): Promise<Iterable<number[]>> {
  const [newest = 0] = await newestIds(db, { kind: "all" }, battle, 1);
  return erasBackFrom(newest);
}

/** The ids of the battles of a bot, of its echoes or of a player, before one battle. */
async function listedIds(db: Database, filter: BattleFilter, before: number, count: number): Promise<number[]> {
  const { kind, league, bot, owner, echoOf } = filter;
  const [table, values] =
    echoOf === undefined
      ? ([bot === undefined ? "battlesOfPlayers" : "battlesOfBots", { league, bot, owner, echo: ECHO[kind] }] as const)
      : (["battlesOfEchoes", { league, bot: echoOf }] as const);
  const list = db
    .selectFrom(table)
    .where("battle", "<", before)
    .where((is) => is.and(values));
  const newestFirst = list.select("battle").orderBy("era", "desc").orderBy("battle", "desc");
  const ids: number[] = [];
  for (const eras of await erasBefore(db, before)) {
    const rows = await newestFirst
      .where("era", "in", eras)
      .limit(count - ids.length)
      .execute();
    ids.push(...rows.map(({ battle }) => battle));
    if (ids.length === count) break;
  }
  return ids;
}

/** Newest first. */
export async function listBattles(
  at: Snapshot,
  filter: BattleFilter,
  { limit, cursor }: PageRequest<readonly [id: number]>,
): Promise<ApiPage<ApiBattle>> {
  const [before = AFTER_ALL] = cursor ?? [];
  const idsOf = (filter.bot ?? filter.owner ?? filter.echoOf) === undefined ? newestIds : listedIds;
  const { items, next } = pageOf(await idsOf(at.db, filter, before, limit + 1), limit, (id) => [id]);
  return { items: await battlesByIds(at, items), next };
}

/** Summed on request: a stored sum would have each draw rewrite rows all over the store. */
export async function tallyOfEchoes(db: Database, bot: number): Promise<Tally> {
  const tally = { wins: 0, losses: 0, battlesWon: 0 };
  const columns = ["wins", "losses", "battlesWon"] as const;
  const sums = db
    .selectFrom("battlesOfEchoes")
    .select(({ fn }) => columns.map((column) => fn.sum(column).as(column)))
    .where("bot", "=", bot);
  for (const eras of await erasBefore(db, AFTER_ALL)) {
    const inEras = await sums.where("era", "in", eras).executeTakeFirstOrThrow();
    for (const column of columns) tally[column] += Number(inEras[column]);
  }
  return tally;
}

/** The battles with an event after this block, or whose window closed after this time. */
export async function battlesChangedSince(
  at: Snapshot,
  since: { readonly block: number; readonly time: number },
  kind: Kind,
  limit: number,
): Promise<{ id: number; state: BattleState }[]> {
  const { disputeWindow } = at.deployment.parameters;
  const some = at.db.selectFrom("battles").select(["id", "status", "settledAt"]).limit(limit);
  // As `!=`, so that no planner takes the index by kind for the narrower one.
  const ofKind = kind === "all" ? some : some.where("echo", "!=", kind === "live" ? ECHO.echo : ECHO.live);
  const touched = await ofKind.where("changedIn", ">", since.block).execute();
  const closed = await ofKind
    .where("settledAt", ">", since.time - disputeWindow)
    .where("settledAt", "<=", at.time - disputeWindow)
    .where("changedIn", "<=", since.block)
    .where("status", "=", "settled")
    .execute();
  return [...touched, ...closed].map((row) => ({ id: row.id, state: stateAt(row, at) })).sort((a, b) => a.id - b.id);
}

/** Oldest first. */
export async function listQueue(
  { db, deployment, time }: Snapshot,
  { kind, league }: { readonly kind: Kind; readonly league: number | undefined },
  { limit, cursor }: PageRequest<readonly [enteredAt: number, id: number]>,
): Promise<ApiQueue> {
  let query = db.selectFrom("tickets").selectAll().orderBy("enteredAt").orderBy("id");
  if (league !== undefined) query = query.where("league", "=", league);
  if (kind !== "all") query = query.where("mode", kind === "echo" ? "=" : "!=", "now");
  if (cursor) query = query.where((is) => is(is.refTuple("enteredAt", "id"), ">", is.tuple(...cursor)));
  const { items, next } = pageOf(await query.limit(limit + 1).execute(), limit, (last) => [last.enteredAt, last.id]);
  const clock = { now: time, spreadStep: deployment.parameters.spreadStep };
  const tickets = items.map(({ entrant, ...ticket }): ApiTicket => ({
    ...ticket,
    spread: spreadOf(ticket, clock),
    ...lookup(unpackEntrants(entrant), 0, "entrant"),
  }));
  return { items: tickets, next, time };
}
