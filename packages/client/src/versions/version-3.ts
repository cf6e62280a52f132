// Version 3 has one pipeline for both kinds of battle, so its views and events are nearly the model itself.
import { type ContractFunctionReturnType, encodeFunctionData } from "viem";
import { classOf, type Entrant, type Four, groupOf, lookup, refereeTimeOf, TICKET_MODES, weightOf } from "#rules";
import { targetOf, viewsOf } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import { timeOfRound } from "../drand/chain.ts";
import { arenaAbi, type beaconAbi, type botsAbi, lensAbi } from "../generated/abis.ts";
import { overviewOf } from "../model/arena.ts";
import { type Battle, centersOf, echoPartOf } from "../model/battle.ts";
import type { ArenaEvent, ArgsOf } from "../model/events.ts";
import { entrantOfView, poolEchoOf, type QueuedTicket, withRealIds } from "../model/ticket.ts";
import { TICKETS_A_CALL } from "../paging.ts";
import { type ArenaParameters, VOID_AFTER_SECONDS } from "../parameters.ts";
import { battleReaders, progressOf, signedOf } from "./battles.ts";
import { GAS_3 } from "./gas.ts";
import { version1 } from "./version-1.ts";
import { version2 } from "./version-2.ts";
import type { Emitted, Version } from "./version.ts";
import { botOf, entrantOf, unpackBot3 } from "./words.ts";

type BattleView = ContractFunctionReturnType<typeof lensAbi, "view", "battles">[number];
type TicketView = ContractFunctionReturnType<typeof lensAbi, "view", "queue">[0][number];
type Emitted3 = Emitted<[...typeof arenaAbi, ...typeof botsAbi, ...typeof beaconAbi]>;
type Started = Extract<Emitted3, { eventName: "BattleStarted" }>["args"];

const abi = arenaAbi;
const arena = viewsOf((at) => targetOf("arena", abi, at));
const lens = viewsOf((at) => targetOf("lens", lensAbi, at));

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
  const { record, time: refereeTime } = view;
  const progress = progressOf({ ...record, ...view }, deployment);
  const { seed, round, startedAt } = progress;
  const known = view.entrants.map(entrantOfView);
  const entrants = known.slice(0, record.tickets.filter(Boolean).length).map(withRealIds);
  const battle: Battle = {
    ...progress,
    refereeTime,
    entrants,
    tickets: centersOf(known),
    resolvableAt: Math.max(record.resolvableAt, timeOfRound(deployment.drand, round)),
    // With its round on record, only a Referee that gives no verdict lets it be voided.
    voidableAt: seed ? Infinity : startedAt + VOID_AFTER_SECONDS,
    inputs: known.length === 1 ? undefined : { startedAt: refereeTime, entrants: known as unknown as Four<Entrant> },
  };
  if (entrants.length > 1) return battle;

  const ticket = { ...lookup(entrants, 0, "ticket"), startedAt: refereeTime };
  return { ...battle, echo: echoPartOf(ticket, record.poolSize, deployment.parameters, seed && view.origins) };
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

export const version3: Version = {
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
  countOpenBattles: version1.countOpenBattles,
  readVerdicts: version2.readVerdicts,
  readPulse: version2.readPulse,

  readOverview: async (at) => overviewOf(await lens("overview")(at)),
  async readQueuePage(at, cursor) {
    const [views, next] = await lens("queue")(at, cursor, TICKETS_A_CALL);
    return [views.map(ticketOf), next];
  },
  ...battleReaders({
    byIds: lens("battles"),
    open: lens("openBattles"),
    disputable: lens("disputableBattles"),
    statusOf: ({ record }) => record.status,
    battleOf,
    async readLatest(at, bot) {
      const views = await lens("bots")(at, [bot]);
      const { entered, enteredAt, finalAt, battle } = unpackBot3(lookup(views, 0, "bot").word);
      return { entered, enteredAt, battle, busyUntil: finalAt - at.deployment.parameters.disputeWindow };
    },
    isWaiting: arena("isQueued"),
  }),
  async readEchoes(at, pool, places) {
    const views = await lens("echoes")(at, pool.league, pool.class, places);
    return views.map((view, index) => poolEchoOf({ ...view, startedAt: view.time }, lookup(places, index, "place")));
  },

  encodeEntries(entries) {
    const [only] = entries;
    if (entries.length === 1 && only?.mode === "live")
      return encodeFunctionData({ abi, functionName: "enter", args: [only.league, only.squad, only.tactics] });
    const tickets = entries.map((entry) => ({ ...entry, mode: TICKET_MODES.indexOf(entry.mode) }));
    return encodeFunctionData({ abi, functionName: "enterMany", args: [tickets] });
  },
  encodeBatch({ rounds, results, starts }) {
    const [signed, matches] = [signedOf(rounds), starts.map(([a = 0, b = 0, c = 0, d = 0]) => [a, b, c, d] as const)];
    if (results.length === 0) return encodeFunctionData({ abi, functionName: "start", args: [matches] });
    const { fingerprint } = lookup(results, 0, "result");
    if (results.some((result) => result.fingerprint !== fingerprint))
      throw new RangeError("The results of one batch must be of battles that were read in one block.");
    return starts.length === 0
      ? encodeFunctionData({ abi, functionName: "settle", args: [fingerprint, signed, results] })
      : encodeFunctionData({ abi, functionName: "runBatch", args: [fingerprint, signed, results, matches] });
  },
  gas: GAS_3,
};
