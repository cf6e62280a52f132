import type { Address } from "viem";
import {
  accessOf,
  type ApiCup,
  type ApiCupWithBracket,
  type ApiPage,
  type ApiUpdate,
  type Cup,
  type CupQuery,
  cupStageOf,
  cupStateOf,
  fieldOfCup,
  fightsOf,
  jsonOfCup,
  type PageQuery,
  potOf,
  unlessHidden,
} from "#client";
import { cupFieldOf, cupRounds } from "#rules";
import { cupIn } from "../parts/cups.ts";
import type { Cursor } from "../store/tables.ts";
import type { Snapshot } from "./battles.ts";
import { pageOf, type PageRequest } from "./paging.ts";

function describe(cup: Cup, { deployment, hidden }: Snapshot, time: number): ApiCup {
  const stage = cupStageOf(deployment, cup, time).name;
  return {
    ...jsonOfCup(cup),
    title: unlessHidden(hidden, { text: cup.title, author: cup.host, cup: cup.id }),
    seenAt: time,
    pot: String(potOf(cup)),
    access: accessOf(cup),
    state: cupStateOf(stage),
    stage,
  };
}

/** Open cups come soonest to close first, and any others newest first. */
export async function listCups(
  at: Snapshot,
  { state, access, player, guest, wonBy }: Omit<CupQuery, keyof PageQuery>,
  { limit, cursor }: PageRequest<readonly [openUntil: number, id: number]>,
): Promise<ApiPage<ApiCup>> {
  const { db, parts } = at;
  if (!parts.cups) return { items: [], next: null };
  const { time } = parts.cups;
  let query = db.selectFrom("cups").select(["id", "openUntil", "cup"]);
  if (access) query = query.where("access", "=", access);
  if (wonBy) query = query.where("champion", "=", wonBy);
  const cupsOf = (account: Address) => db.selectFrom("cupPlayers").select("cup").where("player", "=", account);
  if (player) query = query.where("id", "in", cupsOf(player).where("takesPart", "=", 1));
  if (guest) query = query.where("id", "in", cupsOf(guest).where("isGuest", "=", 1));
  if (state === "open") {
    query = query.where("openUntil", ">", time).orderBy("openUntil").orderBy("id");
    if (cursor) query = query.where((is) => is(is.refTuple("openUntil", "id"), ">", is.tuple(...cursor)));
  } else {
    query = query.orderBy("id", "desc");
    if (state) query = query.where("openUntil", "<=", time).where("canRun", "=", state === "running" ? 1 : 0);
    if (cursor) query = query.where("id", "<", cursor[1]);
  }
  const { items, next } = pageOf(await query.limit(limit + 1).execute(), limit, (last) => [last.openUntil, last.id]);
  return { items: items.map((row) => describe(cupIn(row), at, time)), next };
}

export async function cupWithBracket(at: Snapshot, id: number): Promise<ApiCupWithBracket | undefined> {
  const row = await at.db.selectFrom("cups").select("cup").where("id", "=", id).executeTakeFirst();
  if (!row || !at.parts.cups) return undefined;
  const cup = cupIn(row);
  const rounds = cup.drawn ? cupRounds(cupFieldOf(fieldOfCup(cup)).length) : [];
  const fights = fightsOf(cup).map(({ verdict = null, winner = null, ...fight }) => ({ ...fight, verdict, winner }));
  return { ...describe(cup, at, at.parts.cups.time), bracket: { rounds, fights } };
}

/** The cups with an event after this block, or whose entries closed after its time. */
export async function cupsChangedSince(at: Snapshot, since: Cursor, limit: number): Promise<ApiUpdate["cups"]> {
  const now = at.parts.cups;
  if (!now || now.block <= since.block) return [];
  const some = at.db.selectFrom("cups").select("cup").limit(limit);
  const touched = await some.where("changedIn", ">", since.block).execute();
  const closed = await some
    .where("openUntil", ">", since.time)
    .where("openUntil", "<=", now.time)
    .where("changedIn", "<=", since.block)
    .execute();
  return [...touched, ...closed]
    .map(cupIn)
    .map((cup) => ({ id: cup.id, stage: cupStageOf(at.deployment, cup, now.time).name }))
    .sort((a, b) => a.id - b.id);
}
