import { type Address, zeroAddress } from "viem";
import { getBalance, getContractEvents, readContract } from "viem/actions";
import {
  arenaAbi,
  type ArenaParameters,
  type CodeReport,
  type Connection,
  type Deployment,
  type DrandChain,
  ether,
  fetchRound,
  type KeeperStanding,
  latestRound,
  type LeagueListing,
  pinned,
  readCodeReport,
  readCredit,
  readKeeper,
  readOpenBattles,
  readOverview,
  readPendingAdmin,
  readQueue,
  timeOfRound,
  unknownCodeWarning,
} from "#client";
import { explainFailure, guardedEndpoint, hostOf, type Network } from "#client/node";
import { leagueByRules } from "#rules";

/** Anyone can become a worker after the grace period, so that list has no bound of its own. */
const MOST_WORKERS = 50;

export interface KeeperStatus extends KeeperStanding {
  readonly address: Address;
  /** What it has for gas. */
  readonly balance: bigint;
  readonly credit: bigint;
}

/** The contract has no list of keepers. Its events have, where the endpoint serves so long a range. */
async function everAdmitted({ client, deployment, blockNumber }: Connection): Promise<Address[] | undefined> {
  const events = await getContractEvents(client, {
    address: deployment.contracts.arena,
    abi: arenaAbi,
    eventName: "KeeperAdmitted",
    fromBlock: BigInt(deployment.firstBlock),
    toBlock: blockNumber,
    strict: true,
  }).catch(() => undefined);
  return events?.map(({ args }) => args.keeper);
}

/** The first accounts that ever started or settled a battle. */
async function firstWorkers({ client, deployment, blockNumber }: Connection): Promise<Address[]> {
  const arena = { address: deployment.contracts.arena, abi: arenaAbi, blockNumber };
  const workers: Address[] = [];
  while (workers.length < MOST_WORKERS) {
    const worker = await readContract(client, { ...arena, functionName: "workerAt", args: [workers.length + 1] });
    if (worker === zeroAddress) break;
    workers.push(worker);
  }
  return workers;
}

/** The accounts that are admitted or have a bond, and those that were asked for. */
async function listKeepers(
  connection: Connection,
  asked: readonly Address[],
): Promise<Pick<Report, "keepers" | "keepersComplete">> {
  const admitted = await everAdmitted(connection);
  const keepers: KeeperStatus[] = [];
  for (const address of new Set([...asked, ...(admitted ?? (await firstWorkers(connection)))])) {
    const standing = await readKeeper(connection, address);
    if (!standing.admitted && standing.bond === 0n && !asked.includes(address)) continue;
    const balance = await getBalance(connection.client, { address, blockNumber: connection.blockNumber });
    keepers.push({ address, ...standing, balance, credit: await readCredit(connection, address) });
  }
  return { keepers, keepersComplete: admitted !== undefined };
}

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

/** What `arena status --json` prints, with its warnings. Later releases may add to it, and take nothing away. */
export interface Report {
  readonly chainId: number;
  readonly block: number;
  readonly time: number;
  readonly contracts: Deployment["contracts"];
  readonly code: CodeReport;
  readonly parameters: ArenaParameters;
  readonly admin: Address;
  readonly pendingAdmin: Address | null;
  readonly paused: boolean;
  readonly earnings: bigint;
  readonly bots: number;
  /** `overdue` are the open ones that keepers have left for longer than the grace period. */
  readonly battles: { readonly total: number; readonly open: number; readonly overdue: number };
  readonly leagues: readonly (LeagueListing & { readonly known: boolean; readonly tickets: number })[];
  readonly keepers: readonly KeeperStatus[];
  /** Whether every keeper that was ever admitted has been looked at. */
  readonly keepersComplete: boolean;
  readonly endpoints: readonly ServiceStatus[];
  readonly relays: readonly ServiceStatus[];
}

export async function readReport(network: Network, askedKeepers: readonly Address[]): Promise<Report> {
  const { chainId, contracts, parameters, drand } = network.deployment;
  const connection = await pinned(network.connection);
  const { time, admin, paused, earnings, botCount, battleCount, leagues } = await readOverview(connection);
  const [code, queue, open, pendingAdmin, keeperList, endpoints, relays] = await Promise.all([
    readCodeReport(connection),
    readQueue(connection),
    readOpenBattles(connection),
    readPendingAdmin(connection),
    listKeepers(connection, askedKeepers),
    Promise.all(network.rpcUrls.map((url) => probeEndpoint(url, chainId))),
    Promise.all(network.relays.map((url) => probeRelay(url, drand, time))),
  ]);
  const overdue = open.filter(({ round }) => time >= timeOfRound(drand, round) + parameters.gracePeriod);
  return {
    chainId,
    block: Number(connection.blockNumber),
    time,
    contracts,
    code,
    parameters,
    admin,
    pendingAdmin: pendingAdmin ?? null,
    paused,
    earnings,
    bots: botCount,
    battles: { total: battleCount, open: open.length, overdue: overdue.length },
    leagues: leagues.map((league) => ({
      ...league,
      known: leagueByRules(league.rules) !== undefined,
      tickets: queue.filter((ticket) => ticket.league === league.id).length,
    })),
    ...keeperList,
    endpoints,
    relays,
  };
}

function keeperWarnings({ keepers, keepersComplete, parameters }: Report): string[] {
  const warnings = keepers.flatMap(({ address, admitted, bond, balance }) => {
    if (!admitted) return [];
    if (bond < parameters.bond) {
      return [
        `The bond of ${address} lacks ${ether(parameters.bond - bond)}. Run \`arena admin bond post ${address}\`.`,
      ];
    }
    return balance === 0n ? [`${address} has no ether for gas. Send it some.`] : [];
  });
  const hasNone = keepersComplete && !keepers.some(({ admitted }) => admitted);
  return hasNone ? ["There is no keeper. Admit one with `arena admin keeper admit`."] : warnings;
}

/** What needs a person. */
export function warningsOf(report: Report): string[] {
  const { pendingAdmin, battles, leagues, endpoints, relays } = report;
  const unknownCode = unknownCodeWarning(report.code);
  return [
    ...(unknownCode ? [unknownCode] : []),
    ...keeperWarnings(report),
    ...(battles.overdue > 0 ? [`Open battles past the grace period: ${battles.overdue}. Check the keeper's log.`] : []),
    ...leagues
      .filter(({ known, open, tickets }) => !known && (open || tickets > 0))
      .map(({ id }) => `This version of Botarena cannot play league ${id}. Upgrade it.`),
    ...(pendingAdmin ? [`${pendingAdmin} has yet to accept the admin role: \`arena admin handover accept\`.`] : []),
    ...endpoints.flatMap(({ problem }) => (problem ? [`The RPC endpoint ${problem}.`] : [])),
    ...relays.flatMap(({ problem }) => problem ?? []),
    ...(relays.length === 0 ? ["There is no drand relay. Name one in ARENA_RELAY or --relay."] : []),
  ];
}
