import type { Hex } from "viem";
import { type BotRecord, championOf, luckOf, recordOf } from "#rules";
import type { Connection } from "../connection.ts";
import type { Battle, BattleResult } from "../model/battle.ts";
import { NoTicketError } from "../model/ticket.ts";
import { type PollOptions, pollUntil } from "../polling.ts";
import { versionOf } from "../versions/index.ts";
import type { Sighting } from "../versions/version.ts";
import { readOverview } from "./arena.ts";

/** How a ticket ended. One that left, or whose battle was voided, has its fee back or as credit. */
export type TicketResult =
  | { readonly status: "left" }
  | { readonly status: "voided"; readonly battle: Battle }
  | {
      readonly status: "decided";
      readonly battle: Battle & { readonly seed: Hex; readonly result: BattleResult };
      readonly won: boolean;
      /** What the battle added to the record of each of the ticket's bots. */
      readonly record: BotRecord;
      /** The bot that the ticket won. */
      readonly reward: number | undefined;
      /** The dispute window has closed. Until then a keeper's result may be overturned. */
      readonly isFinal: boolean;
    };

export interface WaitOptions extends PollOptions {
  /** Also wait until the result is final. */
  readonly final?: boolean | undefined;
}

/** How a ticket ended. It gives nothing while the ticket waits or fights. */
async function readResult(atBlock: Connection, ticket: number, seen: Sighting): Promise<TicketResult | undefined> {
  const battle = await versionOf(atBlock.deployment).findBattle(atBlock, ticket, seen);
  if (battle === "waiting") return undefined;
  if (battle === "left") return { status: "left" };
  if (battle.status === "voided") return { status: "voided", battle };
  const { seed, result } = battle;
  if (!seed || !result) return undefined;
  const { seating } = luckOf(seed);
  const place = battle.tickets.indexOf(ticket);
  const won = championOf(seating, result.verdict) === place;
  return {
    status: "decided",
    battle: { ...battle, seed, result },
    won,
    record: recordOf(seating, result.verdict, place),
    reward: won ? result.reward : undefined,
    isFinal: (await readOverview(atBlock)).time >= result.finalAt,
  };
}

/**
 * Waits for the end of a bot's latest ticket, live or against echoes. Call it once the entry is mined, or at any later
 * time. It polls at the client's `pollingInterval`, whatever block the connection is pinned to, and needs no logs.
 */
export function waitForResult(
  connection: Connection,
  ticket: number,
  options: WaitOptions = {},
): Promise<TicketResult> {
  const seen: Sighting = {};
  const look = async (atBlock: Connection): Promise<TicketResult | undefined> => {
    const result = await readResult(atBlock, ticket, seen);
    return options.final && result?.status === "decided" && !result.isFinal ? undefined : result;
  };
  return pollUntil(connection, look, (error) => error instanceof NoTicketError, options);
}
