import { abilitiesOf, ether, toJson } from "#client";
import { addressOf, EXIT_NEEDS_PERSON, type NetworkOptions, openNetwork } from "#node";
import { version } from "#node/package";
import { DEFAULTS } from "#keeper";
import { figure, listRows, type Row, table, warn } from "../../terminal.ts";
import { breakEvenRows, comingRows, termRows } from "../../terms.ts";
import type { KeeperStatus } from "./keepers.ts";
import { readReport, type Report, type ServiceStatus, warningsOf } from "./report.ts";

export interface StatusFlags extends NetworkOptions {
  readonly keeper?: readonly string[];
  readonly lowBalance?: bigint;
  readonly check?: boolean;
  readonly json?: boolean;
}

function describeKeeper({ address, admitted, bond, credit, balance }: KeeperStatus): string {
  const money = `bond ${ether(bond)}, credit ${ether(credit)}, balance ${ether(balance)}`;
  return `${address}${admitted ? "" : " (not admitted)"}: ${money}`;
}

function describeLeagues(report: Report): string[] {
  const { fightEchoes } = abilitiesOf(report);
  return report.leagues.map(({ id, rules, open, tickets, ticketsByMode: { patient, now } }) => {
    const echoes = fightEchoes ? ` (${figure(patient)} patient), ${figure(now)} to fight echoes now` : "";
    return `${id} ${rules}${open ? "" : " (closed)"}: ${figure(tickets)} in the queue${echoes}`;
  });
}

function describeBattles(report: Report): string {
  const { battles, echoBattles } = report;
  const kinds = abilitiesOf(report).fightEchoes
    ? ` (${figure(battles.open)} live, ${figure(echoBattles.open)} against echoes)`
    : "";
  return `${figure(battles.total)}, with ${figure(battles.open + echoBattles.open)} open${kinds}`;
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
