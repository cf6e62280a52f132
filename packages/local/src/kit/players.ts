// Made-up players, who buy and enter as anyone does.
import type { Address } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import {
  arenaCall,
  atPrices,
  buyCall,
  type Deployment,
  enterCall,
  type Entry,
  eventsIn,
  type LeagueListing,
  MAX_STARTERS,
  type QueuedTicket,
  readOverview,
  readPrices,
  readQueue,
  transferCall,
  type Wallet,
} from "#client";
import { playerKey } from "#node/keys/development";
import { defaultTactics, FOURSOME, lookup, waitOf, waitsForLiveRivals } from "#rules";
import { type LocalArena, type Sender } from "./arena.ts";

const RIVALS = new Map(
  Array.from({ length: FOURSOME }, (_, seat) => playerKey(`rival ${seat + 1}`)).map((key) => [
    privateKeyToAddress(key),
    key,
  ]),
);

export function player(arena: LocalArena, name: string | number): Promise<Wallet> {
  return arena.fundedWallet(playerKey(String(name)));
}

/** The record at the prices in force. */
export async function priced({ connection, deployment }: LocalArena): Promise<Deployment> {
  return atPrices(deployment, (await readPrices(connection)).inForce);
}

export async function listingOf({ connection }: LocalArena, league: number): Promise<LeagueListing> {
  return lookup((await readOverview(connection)).leagues, league, "league");
}

/** Buys any number of starters, and returns their ids, ascending. */
export async function buy(arena: LocalArena, owner: Sender, count: number): Promise<number[]> {
  const deployment = await priced(arena);
  const ids: number[] = [];
  for (let lacking = count; lacking > 0; lacking -= MAX_STARTERS) {
    const { logs } = await arena.send(owner, buyCall(deployment, Math.min(lacking, MAX_STARTERS)));
    for (const event of eventsIn(logs, deployment)) if (event.eventName === "StarterBought") ids.push(event.args.id);
  }
  return ids;
}

/** New starters for any address. No receiver hook is called. */
export async function giveBots(arena: LocalArena, to: Address, count: number): Promise<number[]> {
  const dealer = await player(arena, "dealer");
  const ids = await buy(arena, dealer, count);
  for (const id of ids) await arena.send(dealer, transferCall(arena.deployment, dealer.account.address, to, id));
  return ids;
}

/** Enters a squad, of new starters unless one is given. Returns the ticket. */
export async function enter(
  arena: LocalArena,
  owner: Sender,
  entry: Pick<Entry, "league"> & Partial<Entry>,
): Promise<number> {
  const listing = await listingOf(arena, entry.league);
  const { squad = await buy(arena, owner, listing.squadSize), tactics = defaultTactics(listing) } = entry;
  await arena.send(owner, enterCall(await priced(arena), { ...entry, squad, tactics }));
  return lookup(squad, 0, "center");
}

export function waitingTicket(queue: readonly QueuedTicket[], id: number): QueuedTicket {
  const ticket = queue.find((waiting) => waiting.id === id);
  if (!ticket) throw new Error(`Ticket ${id} is not waiting. Enter bot #${id} first, alone or as a squad's center.`);
  return ticket;
}

/** Enters as many rivals as a ticket lacks for a live battle, and returns their tickets. */
export async function addRivals(arena: LocalArena, id: number): Promise<number[]> {
  const queue = await readQueue(arena.connection);
  const ticket = waitingTicket(queue, id);
  if (!waitsForLiveRivals(ticket)) throw new Error(`Ticket ${id} is set to fight echoes now, so it meets no rivals.`);
  const { league, enteredAt } = ticket;
  const wait = waitOf(ticket, queue, { now: enteredAt, spreadStep: arena.deployment.parameters.spreadStep });
  if (wait.for !== "owners") return [];

  const present = queue.filter((other) => other.league === league && waitsForLiveRivals(other));
  const absent = [...RIVALS].filter(([address]) => !present.some(({ owner }) => owner === address));
  const tickets: number[] = [];
  for (const [, key] of absent.slice(0, wait.missing)) {
    tickets.push(await enter(arena, await arena.fundedWallet(key), { league }));
  }
  return tickets;
}

export function isAddedRival({ owner }: QueuedTicket): boolean {
  return RIVALS.has(owner);
}

/** Has those of these tickets leave that `addRivals` entered. */
export async function dismissRivals(arena: LocalArena, tickets: readonly QueuedTicket[]): Promise<void> {
  for (const { id, owner } of tickets) {
    const key = RIVALS.get(owner);
    if (key) await arena.send(await arena.fundedWallet(key), arenaCall(arena.deployment, "leaveQueue", [id, owner]));
  }
}
