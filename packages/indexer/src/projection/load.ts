import type { Hex } from "viem";
import type { ArenaEvent } from "#client";
import { botIdsIn, unpackOwners } from "../store/entrants.ts";
import type { HeldPlayers } from "../store/held-players.ts";
import { loadRows } from "../store/rows.ts";
import { type BattleRow, type Database, type EchoBattleRow, eraOf } from "../store/tables.ts";
import { type Draft, emptyDraft } from "./draft.ts";
import { echoIdsDrawn, type PoolAtStart } from "./echoes.ts";

function namedBy(events: readonly ArenaEvent[]) {
  const named = {
    bots: [] as number[],
    tickets: [] as number[],
    battles: [] as number[],
    overturned: new Set<number>(),
    rounds: [] as number[],
    owners: [] as string[],
    /** By the id of each echo battle. */
    pools: new Map<number, PoolAtStart>(),
    /** By the id of each battle that is settled. */
    seeds: new Map<number, Hex>(),
  };
  for (const { eventName, args } of events) {
    switch (eventName) {
      case "Transfer":
        named.bots.push(Number(args.tokenId));
        named.owners.push(args.to);
        break;
      case "Entered":
        named.bots.push(args.ticket, ...args.wings);
        break;
      case "SwitchedToNow":
        named.tickets.push(args.ticket);
        named.bots.push(...(args.anew?.wings ?? []));
        break;
      case "Left":
        named.tickets.push(args.ticket);
        break;
      case "BattleStarted": {
        const { battleId, league, tickets, round, pool } = args;
        named.tickets.push(...tickets);
        named.rounds.push(round);
        if (pool) named.pools.set(battleId, { league, class: pool.class, poolSize: pool.size });
        break;
      }
      case "BattleSettled":
        named.battles.push(args.battleId);
        named.seeds.set(args.battleId, args.seed);
        break;
      case "BattleOverturned":
        named.battles.push(args.battleId);
        named.overturned.add(args.battleId);
        break;
      case "BattleVoided":
        named.battles.push(args.battleId);
        break;
      default:
    }
  }
  return named;
}

/** What a dispute of this battle would correct. */
function echoResultsIn(db: Database, { id, entrants }: BattleRow): Promise<EchoBattleRow[]> {
  const inBattle = db.selectFrom("battlesOfEchoes").where("era", "=", eraOf(id)).where("battle", "=", id);
  return inBattle.where("bot", "in", botIdsIn(entrants)).selectAll().execute();
}

/** Among these are the tickets with which the battles' fighters wait again. */
async function ticketsOfOwnersIn(db: Database, battles: readonly BattleRow[]): Promise<number[]> {
  if (battles.length === 0) return [];
  const owners = [...new Set(battles.flatMap(({ owners }) => unpackOwners(owners)))];
  const tickets = await db.selectFrom("tickets").select("id").where("owner", "in", owners).execute();
  return tickets.map(({ id }) => id);
}

/** Every stored row that these events can read or change, in a few queries, so that projecting needs none. */
export async function loadDraft(
  db: Database,
  held: HeldPlayers,
  events: readonly ArenaEvent[],
  poolFloor: number,
): Promise<Draft> {
  const draft = emptyDraft();
  if (events.length === 0) return draft;
  const named = namedBy(events);
  const battles = await loadRows(db, "battles", named.battles);
  const disputed = battles.filter(({ id }) => named.overturned.has(id));
  const tickets = await loadRows(db, "tickets", named.tickets.concat(await ticketsOfOwnersIn(db, disputed)));
  const squads = [...tickets.map(({ entrant }) => entrant), ...battles.map(({ entrants }) => entrants)];
  const bots = await loadRows(db, "bots", named.bots.concat(squads.flatMap(botIdsIn)));
  const botIds = bots.map(({ id }) => id);
  // A bot cannot move while its battle can change, so a battle's owners are among those of its bots.
  const players = named.owners.concat(bots.map(({ owner }) => owner)).map((owner) => owner.toLowerCase());

  draft.leagues.load(await db.selectFrom("leagues").selectAll().execute());
  draft.prices.load(await db.selectFrom("prices").selectAll().execute());
  draft.tickets.load(tickets);
  draft.battles.load(battles);
  draft.bots.load(bots);
  draft.rounds.load(await loadRows(db, "rounds", named.rounds.concat(battles.map(({ round }) => round))));
  draft.botRecords.load(await loadRows(db, "botRecords", botIds));
  draft.tiers.load(await db.selectFrom("tiers").selectAll().execute());
  draft.playerRecords.load(await held.load(players));

  for (const battle of battles) if (battle.echo) named.pools.set(battle.id, battle);
  const drawn = [...named.seeds].flatMap(([id, seed]) => {
    const pool = named.pools.get(id);
    return pool ? echoIdsDrawn(pool, seed, poolFloor) : [];
  });
  draft.echoes.load(await loadRows(db, "echoes", drawn));
  for (const battle of battles) if (battle.origins) draft.battlesOfEchoes.load(await echoResultsIn(db, battle));
  return draft;
}
