import type { Address } from "viem";
import { leagueByRules } from "#rules";
import {
  type ArenaParameters,
  type CodeReport,
  type Deployment,
  ether,
  type LeagueListing,
  pinned,
  readCodeReport,
  readOpenBattles,
  readOverview,
  readPendingAdmin,
  readQueue,
  timeOfRound,
  unknownCodeWarning,
} from "#client";
import type { Network } from "#client/node";
import { type KeeperList, listKeepers } from "./keepers.ts";
import { probeEndpoint, probeRelay, type ServiceStatus } from "./services.ts";

/** What `arena status --json` prints, with its warnings. Later releases may add to it, and take nothing away. */
export interface Report extends KeeperList {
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
