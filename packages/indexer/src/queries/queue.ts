import type { ApiQueue, ApiTicket, Kind } from "#client";
import { lookup, spreadOf } from "#rules";
import { unpackEntrants } from "../store/entrants.ts";
import type { Snapshot } from "./battles.ts";
import { pageOf, type PageRequest } from "./paging.ts";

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
