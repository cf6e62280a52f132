import { existsSync } from "node:fs";
import { type Deployment, ether, QUICKNET, stringifyDeployment } from "#client";
import {
  addCups,
  cupLeaguesToDeploy,
  deployArena,
  NeedsPersonError,
  openRpc,
  openWallet,
  readSettingsFile,
  recordPath,
  redact,
  type Rpc,
  type RunOptions,
  type SigningWallet,
  rpcUrlsOf,
  writeRecord,
} from "#node";
import { breakEvenOf } from "#keeper";
import { confirm, flagOf, listRows, type Row, table, warn } from "../../terminal.ts";
import { breakEvenRows, termRows } from "../../terms.ts";
import { type Cost, costOf, describeCost, requireFunds } from "./cost.ts";
import { Journal, journalPath } from "./journal.ts";
import {
  cupSettingsOf,
  type DeployFlags,
  doubtsAbout,
  knownArenaAt,
  type Plan,
  planOf,
  requirePrecompiles,
  successionOf,
} from "./plan.ts";

/** The flags that were typed, rather than set in the environment, which later commands would read too. */
type TypedFlags = Partial<DeployFlags> & { readonly dotenv?: string };

/** Any other flag sets a term of the arena, which is fixed. */
const FLAGS_OF_CUPS = ["addCups", "runningFee", "forbidStakes", "dryRun", "yes"];
const FLAGS_OF_ACCESS = ["deployment", "dotenv", "rpcUrl", "relay", "keystore", "passwordFile"];

interface Target {
  readonly rpc: Rpc;
  readonly wallet: SigningWallet;
  /** Of the record. */
  readonly path: string;
}

/** All that tells deploying an arena from adding cups to one. */
interface Job {
  readonly plan: Plan;
  readonly journal: Journal;
  readonly rows: readonly Row[];
  readonly question: string;
  readonly doubts?: (cost: Cost) => Promise<string[]>;
  /** Another run may have finished since the job was made, so this looks at the record again. */
  readonly send: (options: RunOptions) => Promise<Deployment>;
  /** Writes the record, and gives what to tell. */
  readonly finish: (deployment: Deployment) => string;
}

/** A record beside a journal is that of a run which was stopped between writing the one and removing the other. */
function requireNoRecord(path: string): void {
  if (existsSync(path) && !existsSync(journalPath(path))) {
    throw new NeedsPersonError(
      `${path} already records an arena, and is never overwritten.\nFor a second arena, name a new file with --deployment.`,
    );
  }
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

async function arenaJob({ rpc, wallet, path }: Target, flags: DeployFlags, typed: TypedFlags): Promise<Job> {
  requireNoRecord(path);
  const succession = flags.succeeds === undefined ? {} : await successionOf(rpc, flags.succeeds);
  const plan: Plan = { ...planOf(flags, rpc.isLocal), ...succession };
  await requirePrecompiles(rpc);
  const deployer = wallet.account.address;
  const journal = new Journal(path, rpc.chain.id, deployer, plan);
  await journal.refuseOlder(rpc.client);
  const breakEven = await breakEvenOf(plan, rpc);
  return {
    plan,
    journal,
    rows: [
      ["Admin", plan.admin ? `the deployer, until ${plan.admin} accepts the role` : "the deployer"],
      ...listRows("Keepers", plan.keepers, "none yet"),
      ["Beacon", plan.drand === QUICKNET ? "drand quicknet" : "development"],
      ...listRows("Relays", plan.relays),
      ...(plan.predecessor ? [["Succeeds", plan.predecessor.arena] as const] : []),
      ...termRows(plan),
      ...breakEvenRows(breakEven),
    ],
    question: "Deploy this arena?",
    doubts: ({ gasPrice }) => doubtsAbout(rpc, deployer, plan, gasPrice > breakEven.live.alone),
    send(options) {
      requireNoRecord(path);
      return deployArena(wallet, { ...plan, ...options });
    },
    finish(deployment) {
      const isWritten = existsSync(path) && readSettingsFile(path, "The record") === stringifyDeployment(deployment);
      if (!isWritten) writeRecord(path, deployment);
      const done = `The arena is at ${deployment.contracts.arena}. Keep a copy of its record, ${path}.`;
      return [`${done}\nNext:`, ...nextCommands(plan, path, typed)].join("\n  ");
    },
  };
}

/** Cups and Names, beside the arena of a record. Any account can deploy them, since neither has an admin. */
async function cupsJob({ rpc, wallet, path }: Target, flags: DeployFlags, typed: TypedFlags): Promise<Job> {
  const stray = Object.keys(typed).filter((name) => ![...FLAGS_OF_CUPS, ...FLAGS_OF_ACCESS].includes(name));
  if (stray.length > 0) {
    throw new NeedsPersonError(`--add-cups changes nothing of the arena. Leave out ${stray.map(flagOf).join(", ")}.`);
  }
  const readRecord = (): Promise<Deployment> => knownArenaAt(rpc, path, "cannot be given cups");
  const deployment = await readRecord();
  const { parameters, drand, relays, contracts } = deployment;
  const plan: Plan = { parameters, drand, relays, keepers: [], cups: cupSettingsOf(flags) };
  const journal = new Journal(path, rpc.chain.id, wallet.account.address, plan, contracts.arena);
  if (deployment.cups) {
    // A run may have been stopped between writing the record and removing its journal.
    if (journal.read()) journal.remove();
    throw new NeedsPersonError(`The arena of ${path} already has cups, at ${deployment.cups.address}.`);
  }
  const leagues = await cupLeaguesToDeploy(rpc.client, deployment);
  const newReferees = leagues.map(({ rules }) => rules);
  return {
    plan,
    journal,
    rows: [["Arena", contracts.arena], ...listRows("New Referees", newReferees)],
    question: "Add cups and names to this arena?",
    send: async (options) => addCups(wallet, await readRecord(), { cups: plan.cups, ...options }),
    finish(added) {
      writeRecord(path, added, { replace: true });
      const done = `Cups are at ${added.cups?.address}, and names at ${added.names}. They are now in ${path}.`;
      return `${done}\nGive the site, each keeper and each watcher this record, and restart them.`;
    },
  };
}

function describeJob({ rpc: { chain }, wallet, path }: Target, { rows, plan: { cups } }: Job, cost: Cost): string {
  return table([
    ["Chain", `${chain.name} (${chain.id})`],
    ["Deployer", `${wallet.account.address}, with ${ether(cost.balance)}`],
    ...rows,
    ["Running fee", `${ether(cups.runningFee)} for each place in a cup`],
    ["Stakes", cups.allowsStakes ? "allowed in cups (--forbid-stakes forbids them for good)" : "forbidden"],
    ["Record", path],
    ["Cost", describeCost(cost)],
  ]);
}

export async function deploy(flags: DeployFlags, typed: TypedFlags): Promise<void> {
  const rpc = await openRpc(rpcUrlsOf(flags));
  const path = flags.deployment ?? recordPath(rpc.chain.id);
  if (path.includes("://")) {
    throw new NeedsPersonError("Here, --deployment or ARENA_DEPLOYMENT names the file to write. Give it a path.");
  }
  const target = { rpc, path, wallet: await openWallet(rpc, flags, "admin") };
  const job = await (flags.addCups ? cupsJob : arenaJob)(target, flags, typed);
  const { journal } = job;
  const progress = journal.read();
  const cost = await costOf(target.wallet, job.send, progress);

  console.log(describeJob(target, job, cost));
  (await job.doubts?.(cost))?.forEach(warn);
  requireFunds(target.wallet.account.address, cost);
  if (flags.dryRun) return console.log("\nThis was a dry run. Nothing was sent.");
  await confirm(progress ? "Finish the interrupted deployment?" : job.question, flags);
  const outcome = await journal.follow(async (options) => job.finish(await job.send(options)));
  console.log(`\n${outcome}`);
}
