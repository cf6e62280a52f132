// One ticket from the queue to its result, which may be chosen.
import type { Hex } from "viem";
import {
  arenaCall,
  type Battle,
  type BattleSetup,
  echoPartOf,
  echoStartTimes,
  type QueuedTicket,
  readBattles,
  readOpenBattles,
  readOverview,
  readPool,
  readQueue,
  seedOf,
  type TicketResult,
  ticketsOf,
  waitForResult,
} from "#client";
import { classOf, foursomeWith, lookup, luckOf, refereeTimeOf, waitOf, waitsForLiveRivals } from "#rules";
import { hireKeeper, keeperWallet, type LocalArena } from "./arena.ts";
import { fight, lieAgainst, settle, startBattles, type Truth, truthsOf } from "./keeping.ts";
import { addRivals, dismissRivals, isAddedRival, waitingTicket } from "./players.ts";
import { aimNextBlock, chainTime, passUntil } from "./time.ts";

/** In Classic the seating is the only luck, so where the rivals can be changed, that helps more than another seed. */
const SEARCH = { seeds: 200, setsOfRivals: 40, seedsForEachSet: 12 };

export type Outcome = "win" | "lose";
export type PlayedTicket = Extract<TicketResult, { status: "decided" }>;

/** Moves the clock to when a keeper could start the ticket, and gives whom it starts with: itself first, or alone. */
async function awaitMatch(arena: LocalArena, id: number): Promise<readonly QueuedTicket[]> {
  const queue = await readQueue(arena.connection);
  const ticket = waitingTicket(queue, id);
  const clock = { now: await chainTime(arena), spreadStep: arena.deployment.parameters.spreadStep };
  const wait = waitsForLiveRivals(ticket) ? waitOf(ticket, queue, clock) : undefined;
  const liveAt = wait?.for === "keeper" ? clock.now : wait?.for === "spreads" ? wait.until : Infinity;
  const now = Math.max(clock.now, Math.min(liveAt, echoStartTimes(ticket, arena.deployment).byKeeper));
  await passUntil(arena, now);
  return foursomeWith(ticket, queue, { ...clock, now }) ?? [ticket];
}

/** Whether the first of these tickets would win, if they started at a time that binds them to this randomness. */
async function foresee(
  arena: LocalArena,
  tickets: readonly QueuedTicket[],
): Promise<(randomness: Hex, time: number) => Promise<boolean>> {
  const { deployment, connection } = arena;
  const { parameters } = deployment;
  const { league, squad, tactics } = lookup(tickets, 0, "ticket");
  const { leagues, battleCount } = await readOverview(connection);
  const poolClass = classOf(squad, parameters);
  const pool = tickets.length === 1 ? await readPool(connection, { league, class: poolClass }, { most: 0 }) : undefined;
  const entryTimes = tickets.map(({ enteredAt }) => enteredAt);

  return async (randomness, time) => {
    const refereeTime = refereeTimeOf(time, entryTimes, parameters);
    const echo = pool && echoPartOf({ squad, tactics, startedAt: refereeTime }, pool.size, parameters);
    const battle: BattleSetup = { league, entrants: tickets, refereeTime, ...(echo && { echo }) };
    const seed = seedOf(deployment, battleCount + 1, randomness);
    return (await fight(arena, lookup(leagues, league, "league"), battle, seed)).champion === 0;
  };
}

/** Finds rivals and a time that give the ticket this outcome. Nothing, if none do. */
async function arrange(arena: LocalArena, id: number, outcome?: Outcome): Promise<readonly QueuedTicket[] | undefined> {
  const { mode } = waitingTicket(await readQueue(arena.connection), id);
  for (let set = 0; set < SEARCH.setsOfRivals; set++) {
    if (mode === "live" || set > 0) await addRivals(arena, id);
    const tickets = await awaitMatch(arena, id);
    if (!outcome) return tickets;

    const [wins, rivals] = [await foresee(arena, tickets), tickets.slice(1)];
    const suits = async (randomness: Hex, time: number): Promise<boolean> =>
      (await wins(randomness, time)) === (outcome === "win");
    const canChangeRivals = rivals.some(isAddedRival);
    if (await aimNextBlock(arena, canChangeRivals ? SEARCH.seedsForEachSet : SEARCH.seeds, suits)) return tickets;
    if (!canChangeRivals) break;
    await dismissRivals(arena, rivals);
  }
  return undefined;
}

async function openBattleOf({ connection }: LocalArena, id: number): Promise<Battle | undefined> {
  return (await readOpenBattles(connection)).find((battle) => ticketsOf(battle).includes(id));
}

/** Starts the ticket unless it has started, and gives its true result. Nothing, if that cannot be this outcome. */
async function bringToRound(arena: LocalArena, id: number, outcome?: Outcome): Promise<Truth | undefined> {
  if (!(await openBattleOf(arena, id))) {
    await hireKeeper(arena, "keeper");
    const tickets = await arrange(arena, id, outcome);
    if (!tickets) return undefined;
    await startBattles(arena, [tickets.map((ticket) => ticket.id)]);
  }
  const battle = await openBattleOf(arena, id);
  if (!battle) throw new Error(`The arena did not start ticket ${id}. Is it paused, or is another keeper at work?`);
  const truth = lookup(await truthsOf(arena, [battle]), 0, "battle");
  const wins = truth.champion === battle.tickets.indexOf(id);
  return !outcome || wins === (outcome === "win") ? truth : undefined;
}

async function resultOf({ connection }: LocalArena, id: number): Promise<PlayedTicket> {
  const result = await waitForResult(connection, id);
  if (result.status !== "decided") throw new Error(`Ticket ${id} has no result: its status is ${result.status}.`);
  return result;
}

/** Starts and settles a ticket as an honest keeper does. A chosen outcome is its true one, which no dispute overturns. */
export async function play(arena: LocalArena, id: number, outcome?: Outcome): Promise<PlayedTicket> {
  const truth = await bringToRound(arena, id, outcome);
  if (!truth) {
    throw new Error(
      `Ticket ${id} does not ${outcome} under any seed that was tried, or its battle had its seed already. Give it other rivals, or have \`lie\` report that outcome.`,
    );
  }
  await settle(arena, await hireKeeper(arena, "keeper"), [truth]);
  return resultOf(arena, id);
}

/** Has a bonded keeper report the opposite of the truth about a ticket. `outcome` is what it reports. */
export async function lie(arena: LocalArena, id: number, outcome?: Outcome): Promise<PlayedTicket> {
  const truth = await bringToRound(arena, id, outcome && (outcome === "win" ? "lose" : "win"));
  if (!truth)
    throw new Error(`Ticket ${id} does ${outcome} under every seed that was tried, so that is no lie. Use \`play\`.`);
  const verdict = lieAgainst(luckOf(truth.seed).seating, truth.verdict, truth.battle.tickets.indexOf(id));
  await settle(arena, await hireKeeper(arena, "cheat"), [{ ...truth, verdict }]);
  return resultOf(arena, id);
}

/** Has a watcher dispute a battle, and gives it as it then stands. */
export async function dispute(arena: LocalArena, battleId: number): Promise<Battle> {
  await arena.send(await keeperWallet(arena, "watcher"), arenaCall(arena.deployment, "dispute", [battleId]));
  return lookup(await readBattles(arena.connection, [battleId]), 0, "battle");
}
