// Version 1 has live battles alone, and fixed prices.
import { type ContractFunctionReturnType, encodeFunctionData, zeroHash } from "viem";
import { readContract } from "viem/actions";
import { type Entrant, type Four, groupOf, lookup, type TicketMode, weightOf } from "#rules";
import { type Connection, targetOf } from "../connection.ts";
import { type Deployment, NO_EXTRAS } from "../deployment.ts";
import { timeOfRound } from "../drand/chain.ts";
import type { beaconAbi, botsAbi } from "../generated/abis.ts";
import { arena1Abi, lens1Abi } from "../generated/released-abis.ts";
import { listingOf, type Overview } from "../model/arena.ts";
import { type Battle, BATTLE_STATUSES, centersOf, seedOf } from "../model/battle.ts";
import type { ArenaEvent } from "../model/events.ts";
import type { QueuedTicket } from "../model/ticket.ts";
import { BATTLES_A_CALL, type PageReader, TICKETS_A_CALL } from "../paging.ts";
import { VOID_AFTER_SECONDS } from "../parameters.ts";
import { askReferee } from "../referee.ts";
import { GAS_2 } from "./gas.ts";
import { battleFinder, findInputs, type Latest } from "./searches.ts";
import type { Emitted, Version } from "./version.ts";
import { botOf, entrantOf, unpackBot, unpackTickets } from "./words.ts";

type BattleView = ContractFunctionReturnType<typeof lens1Abi, "view", "battles">[number];
type TicketView = ContractFunctionReturnType<typeof lens1Abi, "view", "queue">[0][number];
export type Emitted1 = Emitted<[...typeof arena1Abi, ...typeof botsAbi, ...typeof beaconAbi]>;

const abi = arena1Abi;
const arena = (at: Connection) => targetOf("arena", abi, at);
const lens = (at: Connection) => targetOf("lens", lens1Abi, at);

export function ticketOf({ id, owner, squad }: TicketView, mode: TicketMode): QueuedTicket {
  const words = squad.map(unpackBot);
  const { league, enteredAt } = lookup(words, 0, "bot");
  return { id, owner, league, mode, enteredAt, group: groupOf(words.map(weightOf)), ...entrantOf(id, words) };
}

export function battleOf(view: BattleView, deployment: Deployment): Battle {
  const { id, league, startedAt, fingerprint, worker, verdict, reward, settledAt } = view;
  const { disputeWindow, margin, gracePeriod } = deployment.parameters;
  const round = Number(view.round);
  const entrants = view.fighters.length === 0 ? [] : unpackTickets(view.tickets, view.fighters).entrants;
  const inputs = entrants.length === 0 ? undefined : { startedAt, entrants: entrants as unknown as Four<Entrant> };
  return {
    id,
    status: lookup(BATTLE_STATUSES, view.status - 1, "battle status"),
    league,
    startedAt,
    refereeTime: startedAt,
    round,
    tickets: inputs ? centersOf(entrants) : view.tickets,
    entrants,
    resolvableAt: Math.max(startedAt + margin + gracePeriod, timeOfRound(deployment.drand, round)),
    voidableAt: startedAt + VOID_AFTER_SECONDS,
    fingerprint,
    worker,
    seed: view.randomness === zeroHash ? undefined : seedOf(deployment, id, view.randomness),
    result: settledAt === 0 ? undefined : { verdict, reward, settledAt, finalAt: settledAt + disputeWindow },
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

async function readOverview(at: Connection): Promise<Overview> {
  const overview = await readContract(at.client, { ...lens(at), functionName: "overview" });
  const { time, admin, paused, botCount, battleCount, earnings } = overview;
  const leagues = overview.leagues.map(listingOf);
  return { time, admin, paused, botCount, battleCount, openBattleCount: overview.openBattleCount, earnings, leagues };
}

export async function readLatest(at: Connection, bot: number): Promise<Latest> {
  const views = await readContract(at.client, { ...lens(at), functionName: "bots", args: [[bot]] });
  const { entered, enteredAt, finalAt } = unpackBot(lookup(views, 0, "bot").word);
  return { entered, enteredAt, busyUntil: finalAt };
}

async function readBattles(at: Connection, ids: readonly number[]): Promise<Battle[]> {
  const views = await readContract(at.client, { ...lens(at), functionName: "battles", args: [ids] });
  return views.filter(({ status }) => status !== 0).map((view) => battleOf(view, at.deployment));
}

function pagesOf(functionName: "openBattles" | "disputableBattles"): PageReader<Battle> {
  return async (at, cursor) => {
    const args = [cursor, BigInt(BATTLES_A_CALL)] as const;
    const [views, next] = await readContract(at.client, { ...lens(at), functionName, args });
    return [views.map((view) => battleOf(view, at.deployment)), next];
  };
}

export const version1: Version = {
  release: 1,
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

  async readParameters(at) {
    return {
      version: 1,
      ...(await readContract(at.client, { ...arena(at), functionName: "parameters" })),
      ...NO_EXTRAS,
    };
  },
  readOverview,
  async readQueuePage(at, cursor) {
    const args = [cursor, TICKETS_A_CALL] as const;
    const [views, next] = await readContract(at.client, { ...lens(at), functionName: "queue", args });
    return [views.map((view) => ticketOf(view, "live")), next];
  },
  readBattles,
  countOpenBattles: (at) => readContract(at.client, { ...arena(at), functionName: "openBattleCount" }),
  readOpenPage: pagesOf("openBattles"),
  readDisputablePage: pagesOf("disputableBattles"),
  findBattle: battleFinder({
    readLatest,
    readBattles,
    isWaiting: (at, ticket) => readContract(at.client, { ...arena(at), functionName: "isQueued", args: [ticket] }),
  }),
  findInputs,
  async readVerdicts(at, battles) {
    const { leagues } = await readOverview(at);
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
  encodeStarts: (starts) => encodeFunctionData({ abi, functionName: "start", args: [starts as Four<number>[]] }),
  encodeBatch({ rounds, results, starts }) {
    const signed = rounds.map(({ round, signature }) => ({ round: BigInt(round), signature }));
    return starts.length === 0
      ? encodeFunctionData({ abi, functionName: "settle", args: [signed, results] })
      : encodeFunctionData({ abi, functionName: "settleAndStart", args: [signed, results, starts as Four<number>[]] });
  },
  gas: GAS_2,
};
