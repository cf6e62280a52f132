import type { Address, ContractFunctionReturnType } from "viem";
import { readContract } from "viem/actions";
import { type Entrant, groupOf, lookup, oldestFirst, type Ticket, weightOf } from "#rules";
import type { Connection } from "../connection.ts";
import type { lensAbi } from "../generated/abis.ts";
import { entrantOf, modeOf, type TicketMode, unpackBot } from "../words.ts";
import { onLens } from "./contracts.ts";
import { readPages } from "./paging.ts";

const TICKETS_A_CALL = 250n;

export interface QueuedTicket extends Ticket, Entrant {
  readonly owner: Address;
}

export interface WaitingTicket extends QueuedTicket {
  readonly mode: TicketMode;
}

type TicketView = ContractFunctionReturnType<typeof lensAbi, "view", "queue">[0][number];

function ticketOf({ id, owner, squad }: TicketView): QueuedTicket {
  const words = squad.map(unpackBot);
  const { league, enteredAt } = lookup(words, 0, "bot");
  return { id, owner, league, enteredAt, group: groupOf(words.map(weightOf)), ...entrantOf(id, words) };
}

function readViews(connection: Connection, functionName: "queue" | "waitingTickets"): Promise<TicketView[]> {
  return readPages(connection, (page, cursor) =>
    readContract(page.client, { ...onLens(page), functionName, args: [cursor, TICKETS_A_CALL] }),
  );
}

/** The live queue, oldest first: every waiting ticket but those that want to fight echoes now. */
export async function readQueue(connection: Connection): Promise<QueuedTicket[]> {
  return (await readViews(connection, "queue")).map(ticketOf).sort(oldestFirst);
}

/** The waiting tickets of every mode, oldest first. */
export async function readWaitingTickets(connection: Connection): Promise<WaitingTicket[]> {
  const { extras } = connection.deployment;
  const views = await readViews(connection, extras ? "waitingTickets" : "queue");
  const modeOfView = ({ squad }: TicketView): TicketMode => (extras ? modeOf(lookup(squad, 0, "bot")) : "live");
  return views.map((view) => ({ ...ticketOf(view), mode: modeOfView(view) })).sort(oldestFirst);
}
