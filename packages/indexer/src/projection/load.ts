import { botIdsIn } from "../store/entrants.ts";
import type { HeldPlayers } from "../store/held-players.ts";
import { loadRows } from "../store/rows.ts";
import type { Database } from "../store/tables.ts";
import { type Draft, emptyDraft } from "./draft.ts";
import type { ArenaEvent } from "./events.ts";

interface Named {
  readonly bots: number[];
  readonly tickets: number[];
  readonly battles: number[];
  readonly rounds: number[];
  readonly owners: string[];
}

function namedBy(events: readonly ArenaEvent[]): Named {
  const named: Named = { bots: [], tickets: [], battles: [], rounds: [], owners: [] };
  for (const { eventName, args } of events) {
    if (eventName === "Transfer") {
      named.bots.push(Number(args.tokenId));
      named.owners.push(args.to);
    } else if (eventName === "Entered") {
      named.bots.push(args.ticket, ...args.wings);
    } else if (eventName === "Left") {
      named.tickets.push(args.ticket);
    } else if (eventName === "BattleStarted") {
      named.tickets.push(...args.tickets);
      named.rounds.push(Number(args.round));
    } else if ("battleId" in args) {
      named.battles.push(args.battleId);
    }
  }
  return named;
}

/** Every stored row that these events can read or change, in a few queries, so that projecting needs none. */
export async function loadDraft(db: Database, held: HeldPlayers, events: readonly ArenaEvent[]): Promise<Draft> {
  const draft = emptyDraft();
  if (events.length === 0) return draft;
  const named = namedBy(events);
  const tickets = await loadRows(db, "tickets", named.tickets);
  const battles = await loadRows(db, "battles", named.battles);
  const squads = [...tickets.map(({ entrant }) => entrant), ...battles.map(({ entrants }) => entrants)];
  const bots = await loadRows(db, "bots", named.bots.concat(squads.flatMap(botIdsIn)));
  const botIds = bots.map(({ id }) => id);
  // A bot cannot move while its battle can change, so a battle's owners are among those of its bots.
  const players = named.owners.concat(bots.map(({ owner }) => owner)).map((owner) => owner.toLowerCase());

  draft.leagues.load(await db.selectFrom("leagues").selectAll().execute());
  draft.tickets.load(tickets);
  draft.battles.load(battles);
  draft.bots.load(bots);
  draft.rounds.load(await loadRows(db, "rounds", named.rounds.concat(battles.map(({ round }) => round))));
  draft.botRecords.load(await loadRows(db, "botRecords", botIds));
  draft.tiers.load(await db.selectFrom("tiers").selectAll().execute());
  draft.playerRecords.load(await held.load(players));
  return draft;
}
