import { sql } from "kysely";
import { type Address, getAddress } from "viem";
import { type ApiName, unlessHidden } from "#client";
import { loadRows } from "../store/rows.ts";
import { type Cursor, untyped } from "../store/tables.ts";
import type { Snapshot } from "./battles.ts";

interface Match {
  readonly id: string;
  readonly name: string;
  /** 0 for the whole name, 1 for its beginning, and 2 for any other part of it. */
  readonly fit: number;
}

/** One for each account, in their order. */
export async function namesOf({ db, parts, hidden }: Snapshot, owners: readonly Address[]): Promise<ApiName[]> {
  const ids = owners.map((owner) => owner.toLowerCase());
  const rows = parts.names ? await loadRows(db, "nicknames", ids) : [];
  const nicknames = new Map(rows.map(({ id, nickname }) => [id, nickname]));
  return owners.map((owner) => {
    const text = nicknames.get(owner.toLowerCase()) ?? "";
    return { owner, nickname: unlessHidden(hidden, { text, author: owner }) };
  });
}

/** The best first. The text is in lower case, and has none of LIKE's signs but `_`. */
async function matchesIn(
  { db }: Snapshot,
  column: `${string}.${string}`,
  text: string,
  limit: number,
): Promise<Match[]> {
  const [name, pattern] = [sql<string>`lower(${sql.ref(column)})`, text.replaceAll("_", "!_")];
  const fit = sql<number>`case when ${name} = ${text} then 0 when ${name} like ${`${pattern}%`} escape '!' then 1 else 2 end`;
  const rows = await untyped(db)
    .selectFrom(column.slice(0, column.indexOf(".")))
    .select(["id", name.as("name"), fit.as("fit")])
    .where(sql<boolean>`${name} like ${`%${pattern}%`} escape '!'`)
    .orderBy("fit")
    .orderBy(sql`length(${name})`)
    .orderBy("id")
    .limit(limit)
    .execute();
  return rows as unknown as Match[];
}

/** Players by any part of a nickname that is not hidden, or of the generated name of one who has played. */
export async function searchNames(at: Snapshot, asked: string, limit: number): Promise<ApiName[]> {
  const { parts, hidden } = at;
  const text = asked.trim().toLowerCase().replace(/\s+/g, " ");
  if (!/^[\w -]+$/.test(text)) return [];
  const isShown = ({ id, name }: Match): boolean => unlessHidden(hidden, { text: name, author: getAddress(id) }) !== "";
  const chosen = parts.names
    ? await matchesIn(at, "nicknames.nickname", text, limit + (hidden?.names.length ?? 0))
    : [];
  const generated = await matchesIn(at, "visitors.generatedName", text, limit);
  const best = [...chosen.filter(isShown), ...generated].sort((a, b) => a.fit - b.fit);
  return namesOf(at, [...new Set(best.map(({ id }) => getAddress(id)))].slice(0, limit));
}

/** The accounts that took a nickname, or gave one up, after this block. */
export async function namesChangedSince({ db, parts }: Snapshot, since: Cursor, limit: number): Promise<Address[]> {
  if (!parts.names || parts.names.block <= since.block) return [];
  const rows = await db
    .selectFrom("nicknames")
    .select("id")
    .where("changedIn", ">", since.block)
    .limit(limit)
    .execute();
  return rows
    .map(({ id }) => id)
    .sort()
    .map((id) => getAddress(id));
}
