import type { ArenaEvent, ArenaParameters, ArgsOf } from "#client";
import { priceListOf } from "../queries/prices.ts";
import { overturn, settle, start, voidBattle } from "./battles.ts";
import { addBot, bringOver, forge, transfer } from "./bots.ts";
import type { Draft } from "./draft.ts";
import { enter, leave, switchToNow } from "./tickets.ts";

function recordRound(draft: Draft, { round, randomness, signature }: ArgsOf<"RoundRecorded">): void {
  draft.rounds.put({ id: Number(round), randomness, signature: signature.slice(2) });
}

function announcePrices({ prices }: Draft, args: ArgsOf<"PricesAnnounced">, priceNotice: number): void {
  const announcedAt = args.from - priceNotice;
  for (const { from } of prices.rows()) if (from > announcedAt) prices.remove(from);
  prices.put({ from: args.from, ...priceListOf(args) });
}

/** What one event does to the rows. It reads nothing but the draft. */
export function project(draft: Draft, { eventName, args, block }: ArenaEvent, parameters: ArenaParameters): void {
  switch (eventName) {
    case "PricesAnnounced":
      return announcePrices(draft, args, parameters.priceNotice);
    case "RoundRecorded":
      return recordRound(draft, args);
    case "StarterBought":
      return addBot(draft, args);
    case "BotForged":
      return forge(draft, args);
    case "BotBroughtOver":
      return bringOver(draft, args);
    case "Transfer":
      return transfer(draft, args);
    case "Entered":
      return enter(draft, args, parameters);
    case "SwitchedToNow":
      return switchToNow(draft, args, parameters);
    case "Left":
      return leave(draft, args.ticket);
    case "BattleStarted":
      return start(draft, args, block);
    case "BattleSettled":
      return settle(draft, args, block, parameters);
    case "BattleOverturned":
      return overturn(draft, args, block, parameters.disputeWindow);
    case "BattleVoided":
      return voidBattle(draft, args.battleId, block);
    default:
      // `Batch` writes a league's row, which needs more than its event tells. The store keeps nothing of the rest.
      return;
  }
}
