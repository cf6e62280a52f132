import { existsSync } from "node:fs";
import type { Address } from "viem";
import { type Deployment, ether, QUICKNET, stringifyDeployment } from "#client";
import {
  deployArena,
  NeedsPersonError,
  openRpc,
  openWallet,
  readSettingsFile,
  recordPath,
  redact,
  type Rpc,
  rpcUrlsOf,
  type SigningWallet,
  writeRecord,
} from "#node";
import { breakEvenOf } from "#keeper";
import { confirm, flagOf, listRows, table, warn } from "../../terminal.ts";
import { breakEvenRows, termRows } from "../../terms.ts";
import { deployCups } from "./add-cups.ts";
import { type Cost, costOf, describeCost, requireFunds } from "./cost.ts";
import { Journal, journalPath } from "./journal.ts";
import { cupRows, type DeployFlags, doubtsAbout, type Plan, planOf, requirePrecompiles, successionOf } from "./plan.ts";

/** The flags that were typed, rather than set in the environment, which later commands would read too. */
type TypedFlags = Partial<DeployFlags> & { readonly dotenv?: string };

/** A record beside a journal is that of a run which was stopped between writing the one and removing the other. */
function requireNoRecord(path: string): void {
  if (existsSync(path) && !existsSync(journalPath(path))) {
    throw new NeedsPersonError(
      `${path} already records an arena, and is never overwritten.\nFor a second arena, name a new file with --deployment.`,
    );
  }
}

function describePlan({ chain }: Rpc, deployer: Address, plan: Plan, cost: Cost, path: string): string {
  return table([
    ["Chain", `${chain.name} (${chain.id})`],
    ["Deployer", `${deployer}, with ${ether(cost.balance)}`],
    ["Admin", plan.admin ? `the deployer, until ${plan.admin} accepts the role` : "the deployer"],
    ...listRows("Keepers", plan.keepers, "none yet"),
    ["Beacon", plan.drand === QUICKNET ? "drand quicknet" : "development"],
    ...listRows("Relays", plan.relays),
    ...(plan.predecessor ? [["Succeeds", plan.predecessor.arena] as const] : []),
    ...termRows(plan),
    ...cupRows(plan.cups),
    ...breakEvenRows(breakEvenOf(plan)),
    ["Record", path],
    ["Cost", describeCost(cost)],
  ]);
}

function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function spelled(flags: TypedFlags): string {
  const values = Object.entries(flags).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => [name, String(each)] as const),
  );
  // An endpoint's API key is never printed.
  return values
    .map(([name, value]) => ` ${flagOf(name)} ${redact(value) === value ? shellWord(value) : "URL"}`)
    .join("");
}

/** Each names its arena, since without that it would act on whichever one the settings name. */
export function nextCommands(
  plan: Plan,
  path: string,
  { dotenv, rpcUrl, keystore, passwordFile }: TypedFlags,
): string[] {
  const lines = [
    ...(plan.keepers.length === 0 ? [`arena admin keeper admit ADDRESS${spelled({ keystore, passwordFile })}`] : []),
    ...(plan.keepers.length === 0 ? ["ADDRESS"] : plan.keepers).map((keeper) => `arena admin bond post ${keeper}`),
    ...(plan.admin ? ["arena admin handover accept --print-call"] : []),
    "arena status",
  ];
  return lines.map((line) => line + spelled({ deployment: path, dotenv, rpcUrl }));
}

function describeResult({ contracts }: Deployment, path: string, next: readonly string[]): string {
  const done = `The arena is at ${contracts.arena}. Keep a copy of its record, ${path}.`;
  return `\n${done}\nNext:\n${next.map((line) => `  ${line}`).join("\n")}`;
}

async function carryOut(wallet: SigningWallet, plan: Plan, journal: Journal, path: string): Promise<Deployment> {
  // Another run may have finished while this one waited for an answer, or for the lock.
  requireNoRecord(path);
  const deployment = await deployArena(wallet, { ...plan, ...journal.following() }).catch((error: unknown) => {
    if (journal.read()) console.error("Stopped. Nothing is lost: the same command goes on from here.");
    throw error;
  });
  const isWritten = existsSync(path) && readSettingsFile(path, "The record") === stringifyDeployment(deployment);
  if (!isWritten) writeRecord(path, deployment);
  journal.remove();
  return deployment;
}

export async function deploy(flags: DeployFlags, typed: TypedFlags): Promise<void> {
  const rpc = await openRpc(rpcUrlsOf(flags));
  const path = flags.deployment ?? recordPath(rpc.chain.id);
  if (path.includes("://")) {
    throw new NeedsPersonError("Here, --deployment or ARENA_DEPLOYMENT names the file to write. Give it a path.");
  }
  if (flags.addCups) return deployCups(rpc, path, flags, Object.keys(typed));
  requireNoRecord(path);
  const succession = flags.succeeds === undefined ? {} : await successionOf(rpc, flags.succeeds);
  const plan = { ...planOf(flags, rpc.isLocal), ...succession };
  await requirePrecompiles(rpc);
  const wallet = await openWallet(rpc, flags, "admin");
  const deployer = wallet.account.address;
  const journal = new Journal(path, rpc.chain.id, deployer, plan);
  await journal.refuseOlder(rpc.client);
  const progress = journal.read();
  const cost = await costOf(rpc.client, deployer, plan, progress);

  console.log(describePlan(rpc, deployer, plan, cost, path));
  (await doubtsAbout(rpc, deployer, plan)).forEach(warn);
  if (!rpc.isLocal && cost.gasPrice > breakEvenOf(plan).live.alone) {
    warn("At today's gas price, a keeper loses money on a lone battle. Consider a larger --keeper-share.");
  }
  requireFunds(deployer, cost);
  if (flags.dryRun) return console.log("\nThis was a dry run. Nothing was sent.");
  await confirm(progress ? "Finish the interrupted deployment?" : "Deploy this arena?", flags);
  const deployment = await journal.whileLocked(() => carryOut(wallet, plan, journal, path));
  console.log(describeResult(deployment, path, nextCommands(plan, path, typed)));
}
