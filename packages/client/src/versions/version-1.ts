// Version 1 has live battles alone, and fixed prices.
import { type ContractFunctionReturnType, encodeFunctionData } from "viem";
import { type Entrant, type Four, groupOf, lookup, type TicketMode, weightOf } from "#rules";
import { type Connection, targetOf, viewsOf } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import { timeOfRound } from "../drand/chain.ts";
import type { beaconAbi, botsAbi } from "../generated/abis.ts";
import { arena1Abi, lens1Abi } from "../generated/released-abis.ts";
import { overviewOf } from "../model/arena.ts";
import { type Battle, centersOf } from "../model/battle.ts";
import type { ArenaEvent } from "../model/events.ts";
import type { QueuedTicket } from "../model/ticket.ts";
import { TICKETS_A_CALL } from "../paging.ts";
import { VOID_AFTER_SECONDS } from "../parameters.ts";
import { askReferee } from "../referee.ts";
import { battleReaders, findInputs, type Latest, progressOf, signedOf } from "./battles.ts";
import { GAS_2 } from "./gas.ts";
import type { Emitted, Version } from "./version.ts";
import { botOf, entrantOf, unpackBot, unpackTickets } from "./words.ts";

type BattleView = ContractFunctionReturnType<typeof lens1Abi, "view", "battles">[number];
type TicketView = ContractFunctionReturnType<typeof lens1Abi, "view", "queue">[0][number];
export type Emitted1 = Emitted<[...typeof arena1Abi, ...typeof botsAbi, ...typeof beaconAbi]>;

const abi = arena1Abi;
const arena = viewsOf((at) => targetOf("arena", abi, at));
const lens = viewsOf((at) => targetOf("lens", lens1Abi, at));

export function ticketOf({ id, owner, squad }: TicketView, mode: TicketMode): QueuedTicket {
  const words = squad.map(unpackBot);
  const { league, enteredAt } = lookup(words, 0, "bot");
  return { id, owner, league, mode, enteredAt, group: groupOf(words.map(weightOf)), ...entrantOf(id, words) };
}

export function battleOf(view: BattleView, deployment: Deployment): Battle {
  const { startedAt, round } = view;
  const { margin, gracePeriod } = deployment.parameters;
  const entrants = view.fighters.length === 0 ? [] : unpackTickets(view.tickets, view.fighters).entrants;
  const inputs = entrants.length === 0 ? undefined : { startedAt, entrants: entrants as unknown as Four<Entrant> };
  return {
    ...progressOf(view, deployment),
    refereeTime: startedAt,
    tickets: inputs ? centersOf(entrants) : view.tickets,
    entrants,
    resolvableAt: Math.max(startedAt + margin + gracePeriod, timeOfRound(deployment.drand, Number(round))),
    voidableAt: startedAt + VOID_AFTER_SECONDS,
    inputs,
  };
}

export function eventOf(event: Emitted1): ArenaEvent[] {
  const { block } = event;
  switch (event.eventName) {
    case "Entered":
      return [{ eventName: "Entered", args: { ...event.args, mode: "live" }, block }];
    case "BattleStarted": {
      const { battleId, round, startedAt, tickets, fighters } = event.args;
      const battle = { battleId, round: Number(round), startedAt, refereeTime: startedAt, tickets };
      return [{ eventName: "BattleStarted", args: { ...battle, ...unpackTickets(tickets, fighters) }, block }];
    }
    case "FoursomeSkipped":
      return [{ eventName: "StartSkipped", args: event.args, block }];
    default:
      return [event as ArenaEvent];
  }
}

export async function readLatest(at: Connection, bot: number): Promise<Latest> {
  const views = await lens("bots")(at, [bot]);
  const { entered, enteredAt, finalAt } = unpackBot(lookup(views, 0, "bot").word);
  return { entered, enteredAt, busyUntil: finalAt };
}

export const version1: Version = {
  can: {
    fightEchoes: false,
    enterMany: false,
    forge: false,
    changePrices: false,
    bundle: false,
    announceLeagues: false,
  },
  mendedSince: [
    "no echo battles, Forge or price changes",
    "a dispute window's wait after each battle",
    "ties decided by bots' numbers",
    "ratings that fresh wallets can lift",
    "ways to game the grace period and refunds",
  ],
  arenaAbi: arena1Abi,
  lensAbi: lens1Abi,

  botOf,
  eventsOf: (emitted: readonly Emitted1[]) => emitted.flatMap(eventOf),

  echoStartTimes: () => ({ byKeeper: Infinity, byAnyone: Infinity }),
  strangersClock: (now) => now,

  readOverview: async (at) => overviewOf(await lens("overview")(at)),
  async readQueuePage(at, cursor) {
    const [views, next] = await lens("queue")(at, cursor, TICKETS_A_CALL);
    return [views.map((view) => ticketOf(view, "live")), next];
  },
  countOpenBattles: arena("openBattleCount"),
  ...battleReaders({
    byIds: lens("battles"),
    open: lens("openBattles"),
    disputable: lens("disputableBattles"),
    statusOf: ({ status }) => status,
    battleOf,
    readLatest,
    isWaiting: arena("isQueued"),
  }),
  findInputs,
  async readVerdicts(at, battles) {
    const { leagues } = await version1.readOverview(at);
    const verdicts: number[] = [];
    for (const { battle, seed } of battles) {
      const { referee } = lookup(leagues, battle.league, "league");
      verdicts.push(await askReferee(at, referee, battle.inputs ?? (await findInputs(at, battle)), seed));
    }
    return verdicts;
  },
  readEchoes: () => Promise.resolve([]),

  encodeEntries(entries) {
    const { league, squad, tactics } = lookup(entries, 0, "entry");
    return encodeFunctionData({ abi, functionName: "enter", args: [league, squad, tactics] });
  },
  encodeBatch({ rounds, results, starts }) {
    const foursomes = starts as Four<number>[];
    if (results.length === 0) return encodeFunctionData({ abi, functionName: "start", args: [foursomes] });
    return starts.length === 0
      ? encodeFunctionData({ abi, functionName: "settle", args: [signedOf(rounds), results] })
      : encodeFunctionData({ abi, functionName: "settleAndStart", args: [signedOf(rounds), results, foursomes] });
  },
  gas: GAS_2,
};
