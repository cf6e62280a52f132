// Version 2 answers all that version 1 does, for live tickets and battles. Echoes have functions and events of their own.
import { type ContractFunctionReturnType, encodeFunctionData, type Hex } from "viem";
import { type Four, lookup, TICKET_MODES } from "#rules";
import { targetOf, viewsOf } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import { arena2Abi, lens2Abi } from "../generated/released-abis.ts";
import { type Batch, type Battle, echoPartOf, kindOfStart } from "../model/battle.ts";
import type { ArenaEvent } from "../model/events.ts";
import { entrantOfView, poolEchoOf } from "../model/ticket.ts";
import { readPages, TICKETS_A_CALL } from "../paging.ts";
import type { ArenaParameters } from "../parameters.ts";
import { battleReaders, signedOf } from "./battles.ts";
import { battleOf, type Emitted1, eventOf, readLatest, ticketOf, version1 } from "./version-1.ts";
import type { Emitted, Version } from "./version.ts";
import { botOf, unpackTickets } from "./words.ts";

type BattleView = ContractFunctionReturnType<typeof lens2Abi, "view", "anyBattles">[number];
type Emitted2 = Emitted1 | Emitted<typeof arena2Abi>;

/** Where the word of a ticket's center has its mode. */
const MODE_BIT = 254n;
const IDS_A_CALL = 1000n;

const abi = arena2Abi;
const arena = viewsOf((at) => targetOf("arena", abi, at));
const lens = viewsOf((at) => targetOf("lens", lens2Abi, at));

function battleWithEchoOf(view: BattleView, deployment: Deployment): Battle {
  const battle = battleOf(view.battle, deployment);
  if (view.ticket.squad.length === 0) return battle;
  const entrant = entrantOfView(view.ticket);
  const ticket = { ...entrant, startedAt: battle.startedAt };
  const echo = echoPartOf(ticket, view.poolSize, deployment.parameters, battle.seed && view.origins);
  return { ...battle, entrants: [entrant], echo };
}

/** `Left` is also emitted for a ticket that only leaves the live queue. Its transaction then goes on with that ticket. */
function isFalseLeft(event: Emitted2 | undefined, next: Emitted2 | undefined): boolean {
  if (event?.eventName !== "Left" || event.transactionHash !== next?.transactionHash) return false;
  const goesOn = next.eventName === "EnteredNow" || next.eventName === "EchoBattleStarted";
  return goesOn && next.args.ticket === event.args.ticket;
}

function eventsOf(emitted: readonly Emitted2[], parameters: ArenaParameters): ArenaEvent[] {
  return emitted.flatMap((event, place): ArenaEvent[] => {
    const [previous, next] = [emitted[place - 1], emitted[place + 1]];
    const { block } = event;
    switch (event.eventName) {
      case "BotForged":
      case "BotBroughtOver":
        return [{ ...event, args: { ...event.args, bot: botOf(event.args.word, parameters) } } as ArenaEvent];
      case "Entered": {
        const mode = next?.eventName === "PatienceSet" ? "patient" : "live";
        return [{ eventName: "Entered", args: { ...event.args, mode }, block }];
      }
      case "PatienceSet":
        return [];
      case "EnteredNow": {
        const anew = { ...event.args, mode: "now" } as const;
        if (!isFalseLeft(previous, event)) return [{ eventName: "Entered", args: anew, block }];
        return [{ eventName: "SwitchedToNow", args: { ticket: anew.ticket, anew }, block }];
      }
      case "Left":
      case "NowTicketLeft":
        return isFalseLeft(event, next) ? [] : [{ eventName: "Left", args: event.args, block }];
      case "EchoBattleStarted": {
        const { battleId, round, startedAt, ticket, poolClass, poolSize, squad } = event.args;
        const battle = { battleId, round: Number(round), startedAt, refereeTime: startedAt, tickets: [ticket] };
        const echo = { pool: { class: poolClass, size: poolSize }, echoPlace: poolSize };
        return [{ eventName: "BattleStarted", args: { ...battle, ...unpackTickets([ticket], squad), ...echo }, block }];
      }
      case "TicketSkipped":
        return [
          { eventName: "StartSkipped", args: { tickets: [event.args.ticket], reason: event.args.reason }, block },
        ];
      case "EchoBattleSettled":
        return [{ ...event, eventName: "BattleSettled" }];
      case "EchoBattleOverturned":
        return [{ ...event, eventName: "BattleOverturned" }];
      case "EchoBattleVoided":
        return [{ ...event, eventName: "BattleVoided" }];
      default:
        return eventOf(event as Emitted1);
    }
  });
}

/** A pause makes a batch with echoes revert, but then a keeper has no starts to send. */
function encodeBatch(batch: Required<Batch>): Hex {
  const { rounds, results, starts } = batch;
  const foursomes = starts.filter((start) => kindOfStart(start) === "live") as Four<number>[];
  const echoTickets = starts.filter((start) => kindOfStart(start) === "echo").flat();
  if (echoTickets.length === 0) return version1.encodeBatch(batch);
  return results.length + foursomes.length === 0
    ? encodeFunctionData({ abi, functionName: "startEchoBattles", args: [echoTickets] })
    : encodeFunctionData({ abi, functionName: "runBatch", args: [signedOf(rounds), results, foursomes, echoTickets] });
}

export const version2: Version = {
  ...version1,
  can: { fightEchoes: true, enterMany: true, forge: true, changePrices: true, bundle: false, announceLeagues: false },
  mendedSince: [
    "a dispute window's wait after each battle",
    "ties decided by bots' numbers",
    "ratings that fresh wallets can lift",
    "ways to game the grace period, refunds and War's classes",
    "idle reads that grow with the queue",
  ],
  arenaAbi: arena2Abi,
  lensAbi: lens2Abi,

  eventsOf,
  echoStartTimes({ mode, enteredAt }, { patience, gracePeriod }) {
    const byKeeper = enteredAt + { live: Infinity, patient: patience, now: 0 }[mode];
    return { byKeeper, byAnyone: Math.max(byKeeper, enteredAt + gracePeriod) };
  },

  async readQueuePage(at, cursor) {
    const [views, next] = await lens("waitingTickets")(at, cursor, TICKETS_A_CALL);
    const modeOf = ([center = 0n]: readonly bigint[]) => lookup(TICKET_MODES, Number(center >> MODE_BIT), "mode");
    return [views.map((view) => ticketOf(view, modeOf(view.squad))), next];
  },
  // Its overview counts live battles only.
  readOverview: async (at) => ({ ...(await version1.readOverview(at)), openBattleCount: undefined }),
  async countOpenBattles(connection) {
    const ids = await readPages(connection, (at, cursor) => arena("allOpenBattles")(at, cursor, IDS_A_CALL));
    return ids.length;
  },
  ...battleReaders({
    byIds: lens("anyBattles"),
    open: lens("allOpenBattles"),
    disputable: lens("allDisputableBattles"),
    statusOf: ({ battle }) => battle.status,
    battleOf: battleWithEchoOf,
    readLatest,
    async isWaiting(at, ticket) {
      const [ids] = await arena("waitingTickets")(at, BigInt(ticket), 1n);
      return ids.includes(ticket);
    },
  }),
  readVerdicts(at, battles) {
    const [ids, seeds] = [battles.map(({ battle }) => battle.id), battles.map(({ seed }) => seed)];
    return lens("verdictsOf")(at, ids, seeds);
  },
  async readEchoes(at, pool, places) {
    const views = await lens("echoes")(at, pool.league, pool.class, places);
    return views.map((view, index) => poolEchoOf(view, lookup(places, index, "place")));
  },
  async readPulse(at, { account, withQueue }) {
    const [time, digest] = await lens("pulse")(at, account, withQueue);
    return { time, digest };
  },

  encodeEntries(entries) {
    const tickets = entries.map((entry) => ({ ...entry, mode: TICKET_MODES.indexOf(entry.mode) }));
    if (tickets.length !== 1) return encodeFunctionData({ abi, functionName: "enterMany", args: [tickets] });
    const { mode, league, squad, tactics } = lookup(tickets, 0, "entry");
    if (TICKET_MODES[mode] === "live") return version1.encodeEntries(entries);
    return encodeFunctionData({ abi, functionName: "enterAs", args: [mode, league, squad, tactics] });
  },
  encodeBatch,
};
