import { overturn, settle, startEchoBattle, startLiveBattle, voidBattle } from "./battles.ts";
import { addBot, bringOver, forge, transfer } from "./bots.ts";
import type { Draft } from "./draft.ts";
import type { ArenaEvent, ArgsOf, FixedTerms } from "./events.ts";
import { enter, leave } from "./tickets.ts";

function recordRound(draft: Draft, { round, randomness, signature }: ArgsOf<"RoundRecorded">): void {
  draft.rounds.put({ id: Number(round), randomness, signature: signature.slice(2) });
}

function announcePrices({ prices }: Draft, args: ArgsOf<"PricesAnnounced">, { priceNotice }: FixedTerms): void {
  const announcedAt = args.from - priceNotice;
  for (const { from } of prices.rows()) if (from > announcedAt) prices.remove(from);
  prices.put({
    from: args.from,
    entryFee: String(args.entryFee),
    starterPrice: String(args.starterPrice),
    forgePrice: String(args.forgePrice),
    keeperShare: String(args.keeperShare),
  });
}

/** What one event does to the rows. It reads nothing but the draft. */
export function project(draft: Draft, { eventName, args, block }: ArenaEvent, terms: FixedTerms): void {
  switch (eventName) {
    case "LeagueAdded":
      // `Batch` writes its row, which needs more than the event tells.
      return;
    case "PricesAnnounced":
      return announcePrices(draft, args, terms);
    case "RoundRecorded":
      return recordRound(draft, args);
    case "StarterBought":
      return addBot(draft, args);
    case "BotForged":
      return forge(draft, args, terms);
    case "BotBroughtOver":
      return bringOver(draft, args, terms);
    case "Transfer":
      return transfer(draft, args);
    case "Entered":
      return enter(draft, args, "live", terms);
    case "EnteredNow":
      return enter(draft, args, "now", terms);
    case "PatienceSet":
      return draft.tickets.update(args.ticket, { mode: "patient" });
    case "Left":
    case "NowTicketLeft":
      return leave(draft, args.ticket);
    case "BattleStarted":
      return startLiveBattle(draft, args, block);
    case "EchoBattleStarted":
      return startEchoBattle(draft, args, block);
    case "BattleSettled":
    case "EchoBattleSettled":
      return settle(draft, args, block, terms);
    case "BattleOverturned":
    case "EchoBattleOverturned":
      return overturn(draft, args, block, terms);
    case "BattleVoided":
    case "EchoBattleVoided":
      return voidBattle(draft, args.battleId, block);
  }
}
