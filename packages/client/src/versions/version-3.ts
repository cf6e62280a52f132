// Version 3 has one pipeline for both kinds of battle, so its views and events are nearly the model itself.
import { type ContractFunctionReturnType, encodeFunctionData, zeroHash } from "viem";
import { readContract } from "viem/actions";
import { classOf, type Entrant, type Four, groupOf, lookup, refereeTimeOf, TICKET_MODES, weightOf } from "#rules";
import { type Connection, targetOf } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import { timeOfRound } from "../drand/chain.ts";
import { arenaAbi, type beaconAbi, type botsAbi, lensAbi } from "../generated/abis.ts";
import { listingOf } from "../model/arena.ts";
import { type Battle, BATTLE_STATUSES, centersOf, seedOf, type Start } from "../model/battle.ts";
import type { ArenaEvent, ArgsOf } from "../model/events.ts";
import { entrantOfView, poolEchoOf, type QueuedTicket, withRealIds } from "../model/ticket.ts";
import { BATTLES_A_CALL, type PageReader, TICKETS_A_CALL } from "../paging.ts";
import { type ArenaParameters, VOID_AFTER_SECONDS } from "../parameters.ts";
import { GAS_3 } from "./gas.ts";
import { battleFinder } from "./searches.ts";
import { version1 } from "./version-1.ts";
import { version2 } from "./version-2.ts";
import type { Emitted, Version } from "./version.ts";
import { botOf, entrantOf, unpackBot3 } from "./words.ts";

type BattleView = ContractFunctionReturnType<typeof lensAbi, "view", "battles">[number];
type TicketView = ContractFunctionReturnType<typeof lensAbi, "view", "queue">[0][number];
type Emitted3 = Emitted<[...typeof arenaAbi, ...typeof botsAbi, ...typeof beaconAbi]>;
type Started = Extract<Emitted3, { eventName: "BattleStarted" }>["args"];

const abi = arenaAbi;
const arena = (at: Connection) => targetOf("arena", abi, at);
const lens = (at: Connection) => targetOf("lens", lensAbi, at);

/** A waiting ticket, from the words of its squad. */
function unpackTicket(id: number, squad: readonly bigint[]): Omit<QueuedTicket, "owner"> {
  const words = squad.map(unpackBot3);
  const [{ role, enteredAt }, { league, tactics }] = [lookup(words, 0, "bot"), lookup(words, words.length - 1, "bot")];
  const [mode, group] = [lookup(TICKET_MODES, role, "mode"), groupOf(words.map(weightOf))];
  return { id, league, mode, enteredAt, group, squad: entrantOf(id, words).squad, tactics };
}

function ticketOf({ id, owner, graceFrom, squad }: TicketView): QueuedTicket {
  return { ...unpackTicket(id, squad), owner, graceFrom };
}

function battleOf(view: BattleView, deployment: Deployment): Battle {
  const { id, record, fingerprint, time: refereeTime } = view;
  const { league, startedAt, worker, verdict, reward, settledAt } = record;
  const { disputeWindow, poolFloor, version } = deployment.parameters;
  const seed = view.randomness === zeroHash ? undefined : seedOf(deployment, id, view.randomness);
  const known = view.entrants.map(entrantOfView);
  const entrants = known.slice(0, record.tickets.filter(Boolean).length).map(withRealIds);
  const round = Number(record.round);
  const battle: Battle = {
    id,
    league,
    startedAt,
    refereeTime,
    round,
    entrants,
    fingerprint,
    worker,
    seed,
    status: lookup(BATTLE_STATUSES, record.status - 1, "battle status"),
    tickets: centersOf(known),
    resolvableAt: Math.max(record.resolvableAt, timeOfRound(deployment.drand, round)),
    // With its round on record, only a Referee that gives no verdict lets it be voided.
    voidableAt: seed ? Infinity : startedAt + VOID_AFTER_SECONDS,
    result: settledAt === 0 ? undefined : { verdict, reward, settledAt, finalAt: settledAt + disputeWindow },
    inputs: known.length === 1 ? undefined : { startedAt: refereeTime, entrants: known as unknown as Four<Entrant> },
  };
  if (entrants.length > 1) return battle;

  const ticket = { ...lookup(entrants, 0, "ticket"), startedAt: refereeTime };
  const [a, b, c] = view.origins.map((origin) => origin || undefined);
  const pool = { class: record.poolClass, poolSize: record.poolSize, poolFloor, version };
  return { ...battle, echo: { ticket, ...pool, origins: seed && [a, b, c] } };
}

function startedOf(started: Started, parameters: ArenaParameters): ArgsOf<"BattleStarted"> {
  const { battleId, startedAt, fighters, poolSize } = started;
  const tickets = started.tickets.filter(Boolean);
  const size = fighters.length / tickets.length;
  const paid = tickets.map((id, place) => unpackTicket(id, fighters.slice(place * size, (place + 1) * size)));
  const first = lookup(paid, 0, "ticket");
  const entryTimes = paid.map(({ enteredAt }) => enteredAt);
  return {
    battleId,
    league: first.league,
    round: Number(started.round),
    startedAt,
    tickets,
    refereeTime: refereeTimeOf(startedAt, entryTimes, parameters),
    entrants: paid.map(({ squad, tactics }) => ({ squad, tactics })),
    ...(tickets.length === 1 && { pool: { class: classOf(first.squad, parameters), size: poolSize } }),
  };
}

function eventOf(event: Emitted3, parameters: ArenaParameters): ArenaEvent {
  switch (event.eventName) {
    case "BotForged":
    case "BotBroughtOver":
      return { ...event, args: { ...event.args, bot: botOf(event.args.word, parameters) } } as ArenaEvent;
    case "Entered":
      return { ...event, args: { ...event.args, mode: lookup(TICKET_MODES, event.args.mode, "mode") } };
    case "BattleStarted":
      return { ...event, args: startedOf(event.args, parameters) };
    case "StartSkipped":
      return { ...event, args: { ...event.args, tickets: event.args.tickets.filter(Boolean) } };
    case "BattleSettled":
      return { ...event, args: { ...event.args, echoPlace: event.args.poolPlace } };
    default:
      return event as ArenaEvent;
  }
}

async function readBattles(at: Connection, ids: readonly number[]): Promise<Battle[]> {
  const views = await readContract(at.client, { ...lens(at), functionName: "battles", args: [ids] });
  return views.filter(({ record }) => record.status !== 0).map((view) => battleOf(view, at.deployment));
}

function pagesOf(functionName: "openBattles" | "disputableBattles"): PageReader<Battle> {
  return async (at, cursor) => {
    const args = [cursor, BigInt(BATTLES_A_CALL)] as const;
    const [views, next] = await readContract(at.client, { ...lens(at), functionName, args });
    return [views.map((view) => battleOf(view, at.deployment)), next];
  };
}

function matchesOf(starts: readonly Start[]): Four<number>[] {
  return starts.map(([a = 0, b = 0, c = 0, d = 0]) => [a, b, c, d]);
}

export const version3: Version = {
  release: 3,
  can: { fightEchoes: true, enterMany: true, forge: true, changePrices: true, bundle: true, announceLeagues: true },
  mendedSince: [],
  arenaAbi,
  lensAbi,

  botOf,
  eventsOf: (emitted: readonly Emitted3[], parameters) => emitted.map((event) => eventOf(event, parameters)),

  echoStartTimes({ mode, enteredAt, graceFrom = enteredAt }, { patience, gracePeriod }) {
    const byKeeper = enteredAt + { live: Infinity, patient: patience, now: 0 }[mode];
    return { byKeeper, byAnyone: Math.max(byKeeper, graceFrom) + gracePeriod };
  },
  strangersClock: (now, { gracePeriod }) => now - gracePeriod,

  // These views have not changed.
  readParameters: async (at) => ({ ...(await version2.readParameters(at)), version: 3 }),
  countOpenBattles: version1.countOpenBattles,
  readVerdicts: version2.readVerdicts,
  readPulse: version2.readPulse,

  async readOverview(at) {
    const overview = await readContract(at.client, { ...lens(at), functionName: "overview" });
    const { time, admin, paused, botCount, battleCount, openBattleCount, earnings } = overview;
    const leagues = overview.leagues.map((view, id) => {
      const { opensAt } = view.league;
      return { ...listingOf(view, id), ...(opensAt > time && { opensAt }) };
    });
    return { time, admin, paused, botCount, battleCount, openBattleCount, earnings, leagues };
  },
  async readQueuePage(at, cursor) {
    const args = [cursor, TICKETS_A_CALL] as const;
    const [views, next] = await readContract(at.client, { ...lens(at), functionName: "queue", args });
    return [views.map(ticketOf), next];
  },
  readBattles,
  readOpenPage: pagesOf("openBattles"),
  readDisputablePage: pagesOf("disputableBattles"),
  findBattle: battleFinder({
    async readLatest(at, bot) {
      const views = await readContract(at.client, { ...lens(at), functionName: "bots", args: [[bot]] });
      const { entered, enteredAt, finalAt, battle } = unpackBot3(lookup(views, 0, "bot").word);
      return { entered, enteredAt, battle, busyUntil: finalAt - at.deployment.parameters.disputeWindow };
    },
    readBattles,
    isWaiting: (at, ticket) => readContract(at.client, { ...arena(at), functionName: "isQueued", args: [ticket] }),
  }),
  async readEchoes(at, pool, places) {
    const args = [pool.league, pool.class, places] as const;
    const views = await readContract(at.client, { ...lens(at), functionName: "echoes", args });
    return views.map((view, index) => poolEchoOf({ ...view, startedAt: view.time }, lookup(places, index, "place")));
  },

  encodeEntries(entries) {
    const [only] = entries;
    if (entries.length === 1 && only?.mode === "live")
      return encodeFunctionData({ abi, functionName: "enter", args: [only.league, only.squad, only.tactics] });
    const tickets = entries.map((entry) => ({ ...entry, mode: TICKET_MODES.indexOf(entry.mode) }));
    return encodeFunctionData({ abi, functionName: "enterMany", args: [tickets] });
  },
  encodeStarts: (starts) => encodeFunctionData({ abi, functionName: "start", args: [matchesOf(starts)] }),
  encodeBatch({ rounds, results, starts }) {
    const { fingerprint } = lookup(results, 0, "result");
    if (results.some((result) => result.fingerprint !== fingerprint))
      throw new RangeError("The results of one batch must be of battles that were read in one block.");
    const signed = rounds.map(({ round, signature }) => ({ round: BigInt(round), signature }));
    return starts.length === 0
      ? encodeFunctionData({ abi, functionName: "settle", args: [fingerprint, signed, results] })
      : encodeFunctionData({ abi, functionName: "runBatch", args: [fingerprint, signed, results, matchesOf(starts)] });
  },
  gas: GAS_3,
};
