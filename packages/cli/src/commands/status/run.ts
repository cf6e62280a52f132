import type { Address } from "viem";
import {
  abilitiesOf,
  atPrices,
  type DrandChain,
  ether,
  fetchRound,
  isEchoBattle,
  isServed,
  kindOfStart,
  latestRound,
  mendedBySuccessor,
  pinned,
  readCodeReport,
  readOpenBattles,
  readOverview,
  readPendingAdmin,
  readPrices,
  readQueue,
  type TicketMode,
  toJson,
  unknownCodeWarning,
  unservedAdvice,
} from "#client";
import {
  addressOf,
  EXIT_NEEDS_PERSON,
  explainFailure,
  guardedEndpoint,
  hostOf,
  type Network,
  openNetwork,
} from "#node";
import { version } from "#node/package";
import { breakEvenOf, countOverdueCups, DEFAULTS, overdueWork } from "#keeper";
import type { ReadingFlags } from "../../settings.ts";
import { figure, listRows, type Row, table, warn } from "../../terminal.ts";
import { breakEvenRows, comingPrices, comingRows, termRows } from "../../terms.ts";
import { type KeeperStatus, keeperWarnings, listKeepers } from "./keepers.ts";

const PROBE_TIMEOUT_MS = 5000;
/** Relays take a moment to publish a round, and clocks differ. */
const RELAY_SLACK_SECONDS = 15;

interface ServiceStatus {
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

/** What `arena status --json` prints, with its warnings. Later releases may add to it, and take nothing away. */
type Report = Awaited<ReturnType<typeof readReport>>;

async function readReport(network: Network, askedKeepers: readonly Address[]) {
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
  return {
    chainId,
    block: Number(connection.blockNumber),
    time,
    contracts,
    code,
    // Empty for an arena of the newest version. It is no warning, since an older arena may be kept on purpose.
    successorWouldMend: mendedBySuccessor(deployment),
    // Both have the prices in force, and `extras` is as in the record.
    parameters: deployment.parameters,
    extras: deployment.extras ?? null,
    comingPrices: comingPrices(prices) ?? null,
    // A site's /rpc lets no call about a rollup's charges through, or not all of them.
    breakEven: await breakEvenOf(deployment, connection).catch(() => breakEvenOf(deployment)),
    admin,
    pendingAdmin: pendingAdmin ?? null,
    paused,
    earnings,
    bots: botCount,
    // Overdue work was left for longer than the grace period. The echo battles are among `battles` too.
    battles: { total: battleCount, open: open.length, overdue: overdue.battles.length },
    echoBattles: { open: open.filter(isEchoBattle).length, overdue: overdue.battles.filter(isEchoBattle).length },
    overdueStarts: { foursomes: live.length, echoTickets: echo.length },
    overdueCups: await countOverdueCups(connection, time),
    leagues: leagues.map((league) => {
      const waiting = queue.filter((ticket) => ticket.league === league.id);
      const count = (mode: TicketMode): number => waiting.filter((ticket) => ticket.mode === mode).length;
      const ticketsByMode = { live: count("live"), patient: count("patient"), now: count("now") };
      return { ...league, known: isServed(league), tickets: waiting.length, ticketsByMode };
    }),
    ...keeperList,
    endpoints,
    relays,
  };
}

function overdueWarnings({ battles, overdueStarts, overdueCups }: Report): string[] {
  const counts = {
    "Open battles": battles.overdue,
    "Foursomes waiting": overdueStarts.foursomes,
    "Tickets waiting for echoes": overdueStarts.echoTickets,
    "Cups waiting": overdueCups,
  };
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${what} past the grace period: ${count}. Check the keeper's log.`);
}

/** What needs a person. */
function warningsOf(report: Report, lowBalance: bigint): string[] {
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

export interface StatusFlags extends ReadingFlags {
  readonly keeper?: readonly string[];
  readonly lowBalance?: bigint;
  readonly check?: boolean;
}

function describeKeeper({ address, admitted, bond, credit, balance }: KeeperStatus): string {
  const money = `bond ${ether(bond)}, credit ${ether(credit)}, balance ${ether(balance)}`;
  return `${address}${admitted ? "" : " (not admitted)"}: ${money}`;
}

function describeLeagues(report: Report): string[] {
  const { fightEchoes } = abilitiesOf(report);
  return report.leagues.map(({ id, rules, open, tickets, ticketsByMode: { patient, now } }) => {
    const echoes = fightEchoes ? ` (${figure(patient)} patient, ${figure(now)} to fight echoes now)` : "";
    return `${id} ${rules}${open ? "" : " (closed)"}: ${figure(tickets)} in the queue${echoes}`;
  });
}

function describeBattles(report: Report): string {
  const { battles, echoBattles } = report;
  const kinds = abilitiesOf(report).fightEchoes ? ` (${figure(echoBattles.open)} against echoes)` : "";
  return `${figure(battles.total)}, with ${figure(battles.open)} open${kinds}`;
}

function describeCode({ code }: Report): string[] {
  return Object.entries(code).map(([name, { release }]) => `${name}: ${release ? `version ${release}` : "UNKNOWN"}`);
}

function successorRows({ successorWouldMend }: Report): Row[] {
  if (successorWouldMend.length === 0) return [];
  return [["Successor", `\`arena deploy --succeeds\` would mend: ${successorWouldMend.join("; ")}`]];
}

function describeService({ host, problem }: ServiceStatus): string {
  return `${host} ${problem ? "fails" : "works"}`;
}

function describe(report: Report, chainName: string): string {
  const partial = report.keepersComplete
    ? []
    : ["(perhaps more: the endpoint limits logs, so name them with --keeper)"];
  return table([
    ["Botarena", `release ${version}`],
    ["Chain", `${chainName} (${report.chainId}), at block ${figure(report.block)}`],
    ["Arena", `${report.contracts.arena}${report.paused ? " (paused)" : ""}`],
    ...listRows("Contracts", describeCode(report)),
    ...successorRows(report),
    ["Admin", report.admin],
    ["Earnings", ether(report.earnings)],
    ["Bots", figure(report.bots)],
    ["Battles", describeBattles(report)],
    ...listRows("Leagues", describeLeagues(report)),
    ...listRows("Keepers", [...report.keepers.map(describeKeeper), ...partial]),
    ...listRows("RPC endpoints", report.endpoints.map(describeService)),
    ...listRows("Relays", report.relays.map(describeService)),
    ...termRows(report),
    ...comingRows(report.parameters, report.comingPrices ?? undefined),
    ...breakEvenRows(report.breakEven),
  ]);
}

export async function status(flags: StatusFlags): Promise<void> {
  const askedKeepers = (flags.keeper ?? []).map(addressOf);
  const network = await openNetwork(flags);
  const report = await readReport(network, askedKeepers);
  const warnings = warningsOf(report, flags.lowBalance ?? DEFAULTS.lowBalance);
  if (flags.check && warnings.length > 0) process.exitCode = EXIT_NEEDS_PERSON;
  if (flags.json) return console.log(toJson({ release: version, ...report, warnings }));
  // Cron mails whatever is printed.
  if (!flags.check) console.log(describe(report, network.chain.name));
  warnings.forEach(warn);
}
