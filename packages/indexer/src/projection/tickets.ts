import type { TicketMode } from "#client";
import { type CooldownTimes, type Fighter, groupOf, heatAt, traitsOf, weightOf } from "#rules";
import { botIdsIn, packEntrants } from "../store/entrants.ts";
import { type BotRow, OVERALL } from "../store/tables.ts";
import { BrokenHistoryError, type Draft } from "./draft.ts";
import type { ArgsOf } from "./events.ts";
import { NO_TALLY } from "./records.ts";

export function markEntered(draft: Draft, id: number): BotRow {
  const bot = draft.bots.get(id);
  if (bot.entered) throw new BrokenHistoryError(`Bot ${id} entered twice.`);
  draft.bots.update(id, { entered: 1 });
  return bot;
}

export function release(draft: Draft, entrants: string): void {
  for (const id of botIdsIn(entrants)) draft.bots.update(id, { entered: 0 });
}

export function enter(draft: Draft, args: ArgsOf<"Entered">, mode: TicketMode, times: CooldownTimes): void {
  const { ticket: id, tactics, enteredAt, wings } = args;
  const enlist = (botId: number): Fighter => {
    const bot = markEntered(draft, botId);
    const { generation, modules } = traitsOf(bot.genes);
    return { id: botId, generation, modules, bornAt: bot.bornAt, heat: heatAt(bot, enteredAt, times) };
  };
  const weights = [id, ...wings].map((botId) => weightOf(draft.botRecords.find(botId, OVERALL) ?? NO_TALLY));
  draft.tickets.put({
    id,
    league: draft.leagues.get(args.league).id,
    owner: draft.bots.get(id).owner,
    mode,
    enteredAt,
    group: groupOf(weights),
    entrant: packEntrants([{ squad: [enlist(id), ...wings.map(enlist)], tactics }]),
  });
}

export function leave(draft: Draft, ticket: number): void {
  release(draft, draft.tickets.take(ticket).entrant);
}
