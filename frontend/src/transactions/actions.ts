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
import { fullNameOf, lookup, type ModuleId, type Parents, type Ticket } from "#rules";
import type { Arena, ArenaLeague } from "../chain/arena.ts";
import { ExplainedError } from "../chain/problems.ts";
import { counted, fullNamesOf, shortAddress } from "../ui/format.ts";
import type { Action } from "./submit.ts";

export function buyStarters({ prices, botCount, time }: Arena, count: number): Action {
  return {
    label: `Buy ${counted(count, "starter")}`,
    goal: { kind: "buy", count, after: botCount, since: time },
    call: ({ deployment }) => buyCall(atPrices(deployment, prices), count),
  };
}

/** These bots, as a goal names them. */
function subjectOf(bots: readonly Bot[]): { bot: number; fought: number; others: number[] } {
  const { id, wins, losses } = lookup(bots, 0, "bot");
  return { bot: id, fought: wins + losses, others: bots.slice(1).map((other) => other.id) };
}

interface PlannedTicket {
  readonly league: ArenaLeague;
  /** The center comes first. */
  readonly squad: readonly Bot[];
  readonly tactics: number;
  readonly mode: TicketMode;
}

/** One ticket or several, with one confirmation. */
export function enter(prices: Prices, tickets: readonly PlannedTicket[]): Action {
  const { league, squad } = lookup(tickets, 0, "ticket");
  const center = lookup(squad, 0, "bot");
  const entries = tickets.map((ticket) => ({
    ...ticket,
    league: ticket.league.id,
    squad: ticket.squad.map(({ id }) => id),
  }));
  const what = tickets.length === 1 ? fullNameOf(center) : counted(tickets.length, "ticket");
  const where = tickets.every((ticket) => ticket.league.id === league.id) ? ` in ${league.name}` : "";
  return {
    label: `Enter ${what}${where}`,
    goal: { kind: "enter", ...subjectOf(tickets.flatMap((ticket) => ticket.squad)) },
    call: ({ deployment }) => enterManyCall(atPrices(deployment, prices), entries),
  };
}

/** Several calls need an arena that can bundle them. */
function asOne(deployment: Deployment, calls: readonly Call[]): Call {
  const [call, ...more] = bundled(deployment, calls);
  if (!call || more.length > 0) throw new ExplainedError("This arena takes these one at a time.");
  return call;
}

function whichTickets(bots: readonly Bot[]): string {
  return bots.length === 1 ? fullNamesOf(bots) : counted(bots.length, "ticket");
}

/** Takes waiting tickets out of the live queue, to fight echoes. */
export function fightNow(bots: readonly Bot[]): Action {
  return {
    label: `Send ${whichTickets(bots)} against echoes`,
    goal: { kind: "fight now", ...subjectOf(bots) },
    call: ({ deployment }) =>
      asOne(
        deployment,
        bots.map(({ id }) => arenaCall(deployment, "fightNow", [id])),
      ),
  };
}

/** With `isOld`, they wait in the arena that this one succeeds. */
export function leave(bots: readonly Bot[], { isOld = false } = {}): Action {
  return {
    label: `Take ${whichTickets(bots)} out of the ${isOld ? "old queue" : "queue"}`,
    goal: { kind: "leave", ...subjectOf(bots), ...(isOld && { isOld }) },
    call(connection) {
      const { deployment } = isOld ? inPredecessor(connection) : connection;
      const calls = bots.map(({ id, owner }) => arenaCall(deployment, "leaveQueue", [id, owner]));
      return asOne(deployment, calls);
    },
  };
}

/** A ticket of the player's, with its foursome, or with itself alone against echoes. */
export interface OwnStart {
  readonly bot: Bot;
  readonly tickets: readonly Pick<Ticket, "id">[];
}

export function startBattles(starts: readonly OwnStart[]): Action {
  const bots = starts.map(({ bot }) => bot);
  const lineups = starts.map(({ tickets }) => tickets.map(({ id }) => id));
  return {
    label: bots.length === 1 ? `Start the battle of ${fullNamesOf(bots)}` : `Start ${bots.length} battles`,
    goal: { kind: "start", ...subjectOf(bots) },
    call: ({ deployment }) => startCall(deployment, lineups),
  };
}

export function transfer(bot: Bot, to: Address): Action {
  return {
    label: `Give ${fullNameOf(bot)} to ${shortAddress(to)}`,
    goal: { kind: "transfer", bot: bot.id, to },
    call: ({ deployment }) => transferCall(deployment, bot.owner, to, bot.id),
  };
}

export function forge(prices: Prices, parents: Parents<Bot>, modules: readonly ModuleId[]): Action {
  return {
    label: `Melt ${fullNamesOf(parents)}`,
    goal: { kind: "forge", bot: parents[0].id, others: [parents[1].id, parents[2].id] },
    call: ({ deployment }) => forgeCall(atPrices(deployment, prices), parents, modules),
  };
}

export function allowSuccessor(): Action {
  return {
    label: "Allow this arena to take your bots",
    goal: { kind: "allow" },
    call: ({ deployment }) => allowSuccessorCall(deployment),
  };
}

export function bringOver(bots: readonly Bot[]): Action {
  const formerIds = bots.map(({ id }) => id);
  return {
    label: `Bring over ${counted(bots.length, "bot")}`,
    goal: { kind: "bring over", formerIds },
    call: ({ deployment }) => bringOverCall(deployment, formerIds),
  };
}

export function takeNickname(name: string): Action {
  return {
    label: name ? `Take the name ${name}` : "Give up your nickname",
    goal: { kind: "name", name },
    call: ({ deployment }) => setNicknameCall(deployment, name),
  };
}

export function withdraw(to: Address): Action {
  return {
    label: "Claim your ether",
    goal: { kind: "withdraw" },
    call: ({ deployment }) => arenaCall(deployment, "withdraw", [to]),
  };
}

export function dispute({ id }: Battle): Action {
  return {
    label: `Dispute battle ${id}`,
    goal: { kind: "conclude", battle: id, status: "overturned" },
    call: ({ deployment }) => arenaCall(deployment, "dispute", [id]),
  };
}

export function resolve(battles: readonly Battle[]): Action {
  const { id } = lookup(battles, 0, "battle");
  return {
    label: battles.length === 1 ? `Resolve battle ${id}` : `Resolve ${battles.length} battles`,
    goal: { kind: "conclude", battle: id, others: battles.slice(1).map((other) => other.id), status: "resolved" },
    async call({ deployment }) {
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

export function voidBattle({ id }: Battle): Action {
  return {
    label: `Void battle ${id}`,
    goal: { kind: "conclude", battle: id, status: "voided" },
    call: ({ deployment }) => arenaCall(deployment, "voidBattle", [id]),
  };
}
