import type { ArgsOf } from "#client";
import { type CooldownTimes, type Fighter, groupOf, heatAt, traitsOf, weightOf } from "#rules";
import { botIdsIn, packEntrants } from "../store/entrants.ts";
import { OVERALL } from "../store/tables.ts";
import { BrokenHistoryError, type Draft } from "./draft.ts";
import { NO_TALLY } from "./records.ts";

export function release(draft: Draft, entrants: string): void {
  for (const id of botIdsIn(entrants)) draft.bots.update(id, { entered: 0 });
}

function groupOfBots(draft: Draft, ids: readonly number[]): number {
  return groupOf(ids.map((id) => weightOf(draft.botRecords.find(id, OVERALL) ?? NO_TALLY)));
}

/** A dispute has changed the records of these bots, which may have entered again since. */
export function regroup(draft: Draft, entrants: string): void {
  const changed = botIdsIn(entrants);
  for (const { id, entrant } of draft.tickets.rows()) {
    const squad = botIdsIn(entrant);
    if (squad.some((bot) => changed.includes(bot))) draft.tickets.update(id, { group: groupOfBots(draft, squad) });
  }
}

export function enter(draft: Draft, args: ArgsOf<"Entered">, times: CooldownTimes): void {
  const { ticket: id, tactics, enteredAt, wings, mode } = args;
  const enlist = (botId: number): Fighter => {
    const bot = draft.bots.get(botId);
    if (bot.entered) throw new BrokenHistoryError(`Bot ${botId} entered twice.`);
    draft.bots.update(botId, { entered: 1 });
    const { generation, modules } = traitsOf(bot.genes);
    return { id: botId, generation, modules, bornAt: bot.bornAt, heat: heatAt(bot, enteredAt, times) };
  };
  draft.tickets.put({
    id,
    league: draft.leagues.get(args.league).id,
    owner: draft.bots.get(id).owner,
    mode,
    enteredAt,
    group: groupOfBots(draft, [id, ...wings]),
    entrant: packEntrants([{ squad: [enlist(id), ...wings.map(enlist)], tactics }]),
  });
}

export function leave(draft: Draft, ticket: number): void {
  release(draft, draft.tickets.take(ticket).entrant);
}

export function switchToNow(draft: Draft, { ticket, anew }: ArgsOf<"SwitchedToNow">, times: CooldownTimes): void {
  if (!anew) return draft.tickets.update(ticket, { mode: "now" });
  leave(draft, ticket);
  enter(draft, anew, times);
}
