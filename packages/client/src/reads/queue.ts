import type { Address } from "viem";
import { readContract } from "viem/actions";
import { type Entrant, groupOf, lookup, oldestFirst, type Ticket, weightOf } from "#rules";
import type { Connection } from "../connection.ts";
import { entrantOf, unpackBot } from "../words.ts";
import { onLens } from "./contracts.ts";
import { readPages } from "./paging.ts";

const TICKETS_A_CALL = 250n;

export interface QueuedTicket extends Ticket, Entrant {
  readonly owner: Address;
}

/** Every waiting ticket, oldest first. */
export async function readQueue(connection: Connection): Promise<QueuedTicket[]> {
  const views = await readPages(connection, (page, cursor) =>
    readContract(page.client, { ...onLens(page), functionName: "queue", args: [cursor, TICKETS_A_CALL] }),
  );
  const tickets = views.map(({ id, owner, squad }) => {
    const words = squad.map(unpackBot);
    const { league, enteredAt } = lookup(words, 0, "bot");
    return { id, owner, league, enteredAt, group: groupOf(words.map(weightOf)), ...entrantOf(id, words) };
  });
  return tickets.sort(oldestFirst);
}
