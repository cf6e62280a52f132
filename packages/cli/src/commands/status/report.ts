import type { Address } from "viem";
import {
  type ArenaParameters,
  atPrices,
  type Battle,
  type BattleKind,
  type CodeReport,
  type Deployment,
  type DrandChain,
  fetchRound,
  isServed,
  kindOf,
  kindOfStart,
  latestRound,
  type LeagueListing,
  mendedBySuccessor,
  pinned,
  type PriceSchedule,
  readCodeReport,
  readOpenBattles,
  readOverview,
  readPendingAdmin,
  readPrices,
  readQueue,
  type TicketMode,
  unknownCodeWarning,
  unservedAdvice,
} from "#client";
import { explainFailure, guardedEndpoint, hostOf, type Network } from "#node";
import { type BreakEven, breakEvenOf, countOverdueCups, overdueWork } from "#keeper";
import { comingPrices } from "../../terms.ts";
import { type KeeperList, keeperWarnings, listKeepers } from "./keepers.ts";

const PROBE_TIMEOUT_MS = 5000;
/** Relays take a moment to publish a round, and clocks differ. */
const RELAY_SLACK_SECONDS = 15;

export interface ServiceStatus {
  readonly host: string;
  /** Nothing, if it works. */
  readonly problem: string | null;
}

async function probe(url: string, check: () => Promise<unknown>): Promise<ServiceStatus> {
  const problem = await check().then(
    () => null,
    (error: unknown) => explainFailure(error).message,
  );
  return { host: hostOf(url), problem };
}

/** A fallback is otherwise first tried on the day that it is needed. */
function probeEndpoint(url: string, chainId: number): Promise<ServiceStatus> {
  return probe(url, () => guardedEndpoint(url, { id: chainId })({ method: "eth_blockNumber" }, PROBE_TIMEOUT_MS));
}

/** Fetches and verifies a recent round. */
function probeRelay(url: string, drand: DrandChain, time: number): Promise<ServiceStatus> {
  const round = latestRound(drand, time - RELAY_SLACK_SECONDS);
  return probe(url, async () => {
    if (!(await fetchRound(drand, url, round))) throw new Error(`The drand relay ${hostOf(url)} lacks round ${round}.`);
  });
}

interface LeagueStatus extends LeagueListing {
  readonly known: boolean;
  /** In the live queue, which the patient ones are in too. */
  readonly tickets: number;
  readonly ticketsByMode: Readonly<Record<TicketMode, number>>;
}

/** What `arena status --json` prints, with its warnings. Later releases may add to it, and take nothing away. */
export interface Report extends KeeperList {
  readonly chainId: number;
  readonly block: number;
  readonly time: number;
  readonly contracts: Deployment["contracts"];
  readonly code: CodeReport;
  /** Empty for an arena of the newest version. It is no warning, since an older arena may be kept on purpose. */
  readonly successorWouldMend: readonly string[];
  /** Both have the prices in force, and `extras` is as in the record. */
  readonly parameters: ArenaParameters;
  readonly extras: NonNullable<Deployment["extras"]> | null;
  readonly comingPrices: NonNullable<PriceSchedule["coming"]> | null;
  readonly breakEven: BreakEven;
  readonly admin: Address;
  readonly pendingAdmin: Address | null;
  readonly paused: boolean;
  readonly earnings: bigint;
  readonly bots: number;
  /** `total` counts both kinds, and the rest live ones. `overdue` work was left for longer than the grace period. */
  readonly battles: { readonly total: number; readonly open: number; readonly overdue: number };
  readonly echoBattles: { readonly open: number; readonly overdue: number };
  readonly overdueStarts: { readonly foursomes: number; readonly echoTickets: number };
  readonly overdueCups: number;
  readonly leagues: readonly LeagueStatus[];
  readonly endpoints: readonly ServiceStatus[];
  readonly relays: readonly ServiceStatus[];
}

export async function readReport(network: Network, askedKeepers: readonly Address[]): Promise<Report> {
  const { chainId, contracts, drand } = network.deployment;
  const connection = await pinned(network.connection);
  const { time, admin, paused, earnings, botCount, battleCount, leagues } = await readOverview(connection);
  const [code, prices, queue, open, pendingAdmin, keeperList, endpoints, relays] = await Promise.all([
    readCodeReport(connection),
    readPrices(connection),
    readQueue(connection),
    readOpenBattles(connection),
    readPendingAdmin(connection),
    listKeepers(connection, askedKeepers),
    Promise.all(network.rpcUrls.map((url) => probeEndpoint(url, chainId))),
    Promise.all(network.relays.map((url) => probeRelay(url, drand, time))),
  ]);
  const deployment = atPrices(network.deployment, prices.inForce);
  const overdue = overdueWork({ deployment, overview: { time, paused, leagues }, queue, open });
  const { live = [], echo = [] } = Object.groupBy(overdue.starts, kindOfStart);
  const counts = (kind: BattleKind): Report["echoBattles"] => {
    const count = (battles: readonly Battle[]): number => battles.filter((battle) => kindOf(battle) === kind).length;
    return { open: count(open), overdue: count(overdue.battles) };
  };
  return {
    chainId,
    block: Number(connection.blockNumber),
    time,
    contracts,
    code,
    successorWouldMend: mendedBySuccessor(deployment),
    parameters: deployment.parameters,
    extras: deployment.extras ?? null,
    comingPrices: comingPrices(prices) ?? null,
    breakEven: breakEvenOf(deployment),
    admin,
    pendingAdmin: pendingAdmin ?? null,
    paused,
    earnings,
    bots: botCount,
    battles: { total: battleCount, ...counts("live") },
    echoBattles: counts("echo"),
    overdueStarts: { foursomes: live.length, echoTickets: echo.length },
    overdueCups: await countOverdueCups(connection, time),
    leagues: leagues.map((league) => {
      const count = (mode: TicketMode): number =>
        queue.filter((it) => it.league === league.id && it.mode === mode).length;
      const ticketsByMode = { live: count("live"), patient: count("patient"), now: count("now") };
      const known = isServed(league);
      return { ...league, known, tickets: ticketsByMode.live + ticketsByMode.patient, ticketsByMode };
    }),
    ...keeperList,
    endpoints,
    relays,
  };
}

function overdueWarnings({ battles, echoBattles, overdueStarts, overdueCups }: Report): string[] {
  const counts = {
    "Open battles": battles.overdue + echoBattles.overdue,
    "Foursomes waiting": overdueStarts.foursomes,
    "Tickets waiting for echoes": overdueStarts.echoTickets,
    "Cups waiting": overdueCups,
  };
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${what} past the grace period: ${count}. Check the keeper's log.`);
}

/** What needs a person. */
export function warningsOf(report: Report, lowBalance: bigint): string[] {
  const { pendingAdmin, leagues, endpoints, relays } = report;
  const unknownCode = unknownCodeWarning(report.code);
  return [
    ...(unknownCode ? [unknownCode] : []),
    ...keeperWarnings(report, { bond: report.parameters.bond, balance: lowBalance }),
    ...overdueWarnings(report),
    ...leagues.filter(({ known, open, opensAt }) => !known && (open || opensAt)).map(unservedAdvice),
    ...(pendingAdmin ? [`${pendingAdmin} has yet to accept the admin role: \`arena admin handover accept\`.`] : []),
    ...endpoints.flatMap(({ problem }) => (problem ? [`The RPC endpoint ${problem}.`] : [])),
    ...relays.flatMap(({ problem }) => problem ?? []),
    ...(relays.length === 0 ? ["There is no drand relay. Name one in ARENA_RELAY or --relay."] : []),
  ];
}
