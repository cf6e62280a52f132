import { ether } from "#client";
import { addressOf, type NetworkOptions, openNetwork } from "#client/node";
import { parameterRows } from "../deploy/plan.ts";
import { figure, listRows, table, toJson, warn } from "../terminal.ts";
import { type KeeperStatus, readReport, type Report, type ServiceStatus, warningsOf } from "./report.ts";

export interface StatusFlags extends NetworkOptions {
  readonly keeper?: readonly string[];
  readonly json?: boolean;
}

function describeKeeper({ address, admitted, bond, credit, balance }: KeeperStatus): string {
  const money = `bond ${ether(bond)}, credit ${ether(credit)}, balance ${ether(balance)}`;
  return `${address}${admitted ? "" : " (not admitted)"}: ${money}`;
}

function describeLeague({ id, rules, open, tickets }: Report["leagues"][number]): string {
  return `${id} ${rules}${open ? "" : " (closed)"}: ${figure(tickets)} in the queue`;
}

function describeCode({ code }: Report): string[] {
  return Object.entries(code).map(([name, { release }]) => `${name}: ${release ? `release ${release}` : "UNKNOWN"}`);
}

function describeService({ host, problem }: ServiceStatus): string {
  return `${host} ${problem ? "fails" : "works"}`;
}

function describe(report: Report, chainName: string): string {
  const partial = report.keepersComplete
    ? []
    : ["(perhaps more: the endpoint limits logs, so name them with --keeper)"];
  return table([
    ["Chain", `${chainName} (${report.chainId}), at block ${figure(report.block)}`],
    ["Arena", `${report.contracts.arena}${report.paused ? " (paused)" : ""}`],
    ...listRows("Code", describeCode(report)),
    ["Admin", report.admin],
    ["Earnings", ether(report.earnings)],
    ["Bots", figure(report.bots)],
    ["Battles", `${figure(report.battles.total)}, with ${figure(report.battles.open)} open`],
    ...listRows("Leagues", report.leagues.map(describeLeague)),
    ...listRows("Keepers", [...report.keepers.map(describeKeeper), ...partial]),
    ...listRows("RPC endpoints", report.endpoints.map(describeService)),
    ...listRows("Relays", report.relays.map(describeService)),
    ...parameterRows(report.parameters),
  ]);
}

export async function status(flags: StatusFlags): Promise<void> {
  const askedKeepers = (flags.keeper ?? []).map(addressOf);
  const network = await openNetwork(flags);
  const report = await readReport(network, askedKeepers);
  const warnings = warningsOf(report);
  if (flags.json) return console.log(toJson({ ...report, warnings }));
  console.log(describe(report, network.chain.name));
  warnings.forEach(warn);
}
