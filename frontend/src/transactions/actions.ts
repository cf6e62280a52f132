import type { Address } from "viem";
import { arenaCall, type Battle, type Bot, buyCall, type Deployment, enterCall, transferCall } from "#client";
import type { Four, Ticket } from "#rules";
import type { ArenaLeague } from "../chain/arena.ts";
import { counted, shortAddress } from "../ui/format.ts";
import type { Action } from "./submit.ts";

export function buyStarters(deployment: Deployment, count: number, owned: number): Action {
  return {
    label: `Buy ${counted(count, "starter")}`,
    goal: { kind: "buy", total: owned + count },
    call: () => buyCall(deployment, count),
  };
}

export function enter(
  deployment: Deployment,
  league: ArenaLeague,
  squad: readonly [Bot, ...Bot[]],
  tactics: number,
): Action {
  const [{ id, wins, losses }] = squad;
  return {
    label: `Enter #${id} in ${league.name}`,
    goal: { kind: "enter", bot: id, fought: wins + losses },
    call: () => enterCall(deployment, { league: league.id, squad: squad.map((bot) => bot.id), tactics }),
  };
}

export function leave(deployment: Deployment, { id, wins, losses, owner }: Bot): Action {
  return {
    label: `Take #${id} out of the queue`,
    goal: { kind: "leave", bot: id, fought: wins + losses },
    call: () => arenaCall(deployment, "leaveQueue", [id, owner]),
  };
}

export function startBattle(deployment: Deployment, ticket: number, [a, b, c, d]: Four<Ticket>): Action {
  return {
    label: `Start the battle of #${ticket}`,
    goal: { kind: "start", ticket },
    call: () => arenaCall(deployment, "start", [[[a.id, b.id, c.id, d.id]]]),
  };
}

export function transfer(deployment: Deployment, { id, owner }: Bot, to: Address): Action {
  return {
    label: `Give #${id} to ${shortAddress(to)}`,
    goal: { kind: "transfer", bot: id, to },
    call: () => transferCall(deployment, owner, to, id),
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

export function resolve(deployment: Deployment, { id, round }: Battle): Action {
  return {
    label: `Resolve battle ${id}`,
    goal: { kind: "conclude", battle: id, status: "resolved" },
    async call() {
      const { signatureOf } = await import("./beacon.ts");
      return arenaCall(deployment, "resolve", [id, await signatureOf(deployment, round)]);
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
