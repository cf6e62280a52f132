import type { Address } from "viem";
import {
  allowSuccessorCall,
  arenaCall,
  atPrices,
  type Battle,
  type Bot,
  bringOverCall,
  bundled,
  buyCall,
  type Call,
  type Connection,
  type Deployment,
  enterManyCall,
  forgeCall,
  inPredecessor,
  type Prices,
  setNicknameCall,
  startCall,
  type TicketMode,
  transferCall,
} from "#client";
import { lookup, type ModuleId, type Parents, type Ticket } from "#rules";
import type { Arena, ArenaLeague } from "../chain/arena.ts";
import { ExplainedError } from "../chain/problems.ts";
import { counted, numbersOf, shortAddress } from "../ui/format.ts";
import type { Action } from "./submit.ts";

export function buyStarters(deployment: Deployment, { prices, botCount, time }: Arena, count: number): Action {
  return {
    label: `Buy ${counted(count, "starter")}`,
    goal: { kind: "buy", count, after: botCount, since: time },
    call: () => buyCall(atPrices(deployment, prices), count),
  };
}

/** A ticket's first bot, as a goal names it. */
function ticketOf({ id, wins, losses }: Bot): { readonly bot: number; readonly fought: number } {
  return { bot: id, fought: wins + losses };
}

function ticketsOf(bots: readonly Bot[]): ReturnType<typeof ticketOf> & { readonly others: readonly number[] } {
  return { ...ticketOf(lookup(bots, 0, "ticket")), others: bots.slice(1).map(({ id }) => id) };
}

export interface PlannedTicket {
  readonly league: ArenaLeague;
  /** The center comes first. */
  readonly squad: readonly Bot[];
  readonly tactics: number;
  readonly mode: TicketMode;
}

/** One ticket or several, with one confirmation. */
export function enter(deployment: Deployment, prices: Prices, tickets: readonly PlannedTicket[]): Action {
  const { league, squad } = lookup(tickets, 0, "ticket");
  const center = lookup(squad, 0, "bot");
  const entries = tickets.map((ticket) => ({
    ...ticket,
    league: ticket.league.id,
    squad: ticket.squad.map(({ id }) => id),
  }));
  const what = tickets.length === 1 ? `#${center.id}` : counted(tickets.length, "ticket");
  const where = tickets.every((ticket) => ticket.league.id === league.id) ? ` in ${league.name}` : "";
  return {
    label: `Enter ${what}${where}`,
    goal: { kind: "enter", ...ticketOf(center), others: entries.flatMap((entry) => entry.squad).slice(1) },
    call: () => enterManyCall(atPrices(deployment, prices), entries),
  };
}

/** Several calls need an arena that can bundle them. */
function asOne(deployment: Deployment, calls: readonly Call[]): Call {
  const [call, ...more] = bundled(deployment, calls);
  if (!call || more.length > 0) throw new ExplainedError("This arena takes these one at a time.");
  return call;
}

function whichTickets(bots: readonly Bot[]): string {
  return bots.length === 1 ? numbersOf(bots) : counted(bots.length, "ticket");
}

/** Takes waiting tickets out of the live queue, to fight echoes. */
export function fightNow(deployment: Deployment, bots: readonly Bot[]): Action {
  const callFor = ({ id }: Bot): Call => arenaCall(deployment, "fightNow", [id]);
  return {
    label: `Send ${whichTickets(bots)} against echoes`,
    goal: { kind: "fight now", ...ticketsOf(bots) },
    call: () => asOne(deployment, bots.map(callFor)),
  };
}

export function leave(deployment: Deployment, bots: readonly Bot[]): Action {
  const callFor = ({ id, owner }: Bot): Call => arenaCall(deployment, "leaveQueue", [id, owner]);
  return {
    label: `Take ${whichTickets(bots)} out of the queue`,
    goal: { kind: "leave", ...ticketsOf(bots) },
    call: () => asOne(deployment, bots.map(callFor)),
  };
}

export function leaveOldQueue(connection: Connection, bot: Bot): Action {
  return {
    label: `Take #${bot.id} out of the old queue`,
    goal: { kind: "leave", ...ticketOf(bot), isOld: true },
    call: () => arenaCall(inPredecessor(connection).deployment, "leaveQueue", [bot.id, bot.owner]),
  };
}

/** A ticket of the player's, with its foursome, or with itself alone against echoes. */
export interface OwnStart {
  readonly bot: Bot;
  readonly tickets: readonly Pick<Ticket, "id">[];
}

export function startBattles(deployment: Deployment, starts: readonly OwnStart[]): Action {
  const bots = starts.map(({ bot }) => bot);
  const lineups = starts.map(({ tickets }) => tickets.map(({ id }) => id));
  return {
    label: bots.length === 1 ? `Start the battle of ${numbersOf(bots)}` : `Start ${bots.length} battles`,
    goal: { kind: "start", ...ticketsOf(bots) },
    call: () => startCall(deployment, lineups),
  };
}

export function transfer(deployment: Deployment, { id, owner }: Bot, to: Address): Action {
  return {
    label: `Give #${id} to ${shortAddress(to)}`,
    goal: { kind: "transfer", bot: id, to },
    call: () => transferCall(deployment, owner, to, id),
  };
}

export function forge(
  deployment: Deployment,
  prices: Prices,
  parents: Parents<Bot>,
  modules: readonly ModuleId[],
): Action {
  return {
    label: `Melt ${numbersOf(parents)}`,
    goal: { kind: "forge", bot: parents[0].id, others: [parents[1].id, parents[2].id] },
    call: () => forgeCall(atPrices(deployment, prices), parents, modules),
  };
}

export function allowSuccessor(deployment: Deployment): Action {
  return {
    label: "Allow this arena to take your bots",
    goal: { kind: "allow" },
    call: () => allowSuccessorCall(deployment),
  };
}

export function bringOver(deployment: Deployment, bots: readonly Bot[]): Action {
  const formerIds = bots.map(({ id }) => id);
  return {
    label: `Bring over ${counted(bots.length, "bot")}`,
    goal: { kind: "bring over", formerIds },
    call: () => bringOverCall(deployment, formerIds),
  };
}

export function takeNickname(deployment: Deployment, name: string): Action {
  return {
    label: name ? `Take the name ${name}` : "Give up your nickname",
    goal: { kind: "name", name },
    call: () => setNicknameCall(deployment, name),
  };
}

export function withdraw(deployment: Deployment, to: Address): Action {
  return { label: "Claim your ether", goal: { kind: "withdraw" }, call: () => arenaCall(deployment, "withdraw", [to]) };
}

export function dispute(deployment: Deployment, { id }: Battle): Action {
  return {
    label: `Dispute battle ${id}`,
    goal: { kind: "conclude", battle: id, status: "overturned" },
    call: () => arenaCall(deployment, "dispute", [id]),
  };
}

export function resolve(deployment: Deployment, battles: readonly Battle[]): Action {
  const { id } = lookup(battles, 0, "battle");
  return {
    label: battles.length === 1 ? `Resolve battle ${id}` : `Resolve ${battles.length} battles`,
    goal: { kind: "conclude", battle: id, others: battles.slice(1).map((other) => other.id), status: "resolved" },
    async call() {
      const { signedRoundOf } = await import("./beacon.ts");
      const calls: Call[] = [];
      for (const [round, alike] of Map.groupBy(battles, (battle) => battle.round)) {
        const { signature } = await signedRoundOf(deployment, round);
        calls.push(...alike.map((battle) => arenaCall(deployment, "resolve", [battle.id, signature])));
      }
      return asOne(deployment, calls);
    },
  };
}

export function voidBattle(deployment: Deployment, { id }: Battle): Action {
  return {
    label: `Void battle ${id}`,
    goal: { kind: "conclude", battle: id, status: "voided" },
    call: () => arenaCall(deployment, "voidBattle", [id]),
  };
}
