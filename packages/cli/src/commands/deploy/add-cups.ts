import { ether } from "#client";
import { addCups, cupLeaguesToDeploy, NeedsPersonError, openWallet, type Rpc, writeRecord } from "#node";
import { confirm, flagOf, listRows, table } from "../../terminal.ts";
import { costOfAddingCups, describeCost, requireFunds } from "./cost.ts";
import { Journal } from "./journal.ts";
import { cupRows, cupSettingsOf, type DeployFlags, knownArenaAt, type Plan } from "./plan.ts";

/** Any other flag sets a term of the arena, which is fixed. */
const FLAGS_OF_CUPS = ["addCups", "runningFee", "forbidStakes", "dryRun", "yes"];
const FLAGS_OF_ACCESS = ["deployment", "dotenv", "rpcUrl", "relay", "keystore", "passwordFile"];

/** Deploys Cups and Names beside the arena of a record, and adds them to it. Any account can: neither has an admin. */
export async function deployCups(rpc: Rpc, path: string, flags: DeployFlags, typed: readonly string[]): Promise<void> {
  const stray = typed.filter((name) => ![...FLAGS_OF_CUPS, ...FLAGS_OF_ACCESS].includes(name));
  if (stray.length > 0) {
    throw new NeedsPersonError(`--add-cups changes nothing of the arena. Leave out ${stray.map(flagOf).join(", ")}.`);
  }
  const deployment = await knownArenaAt(rpc, path, "cannot be given cups");
  const wallet = await openWallet(rpc, flags, "admin");
  const deployer = wallet.account.address;
  const { parameters, drand, relays, contracts } = deployment;
  const plan: Plan = { parameters, drand, relays, keepers: [], cups: cupSettingsOf(flags) };
  const journal = new Journal(path, rpc.chain.id, deployer, plan, contracts.arena);
  const progress = journal.read();
  if (deployment.cups) {
    // A run may have been stopped between writing the record and removing its journal.
    if (progress) journal.remove();
    throw new NeedsPersonError(`The arena of ${path} already has cups, at ${deployment.cups.address}.`);
  }

  const leagues = await cupLeaguesToDeploy(rpc.client, deployment);
  const cost = await costOfAddingCups(rpc.client, deployer, leagues, progress);
  const rows = [
    ["Chain", `${rpc.chain.name} (${rpc.chain.id})`],
    ["Deployer", `${deployer}, with ${ether(cost.balance)}`],
    ["Arena", contracts.arena],
    ...cupRows(plan.cups),
    ...listRows(
      "New Referees",
      leagues.map(({ rules }) => rules),
      "none",
    ),
    ["Record", path],
    ["Cost", describeCost(cost)],
  ] as const;
  console.log(table(rows));
  requireFunds(deployer, cost);
  if (flags.dryRun) return console.log("\nThis was a dry run. Nothing was sent.");
  await confirm(progress ? "Finish adding cups?" : "Add cups and names to this arena?", flags);

  await journal.whileLocked(async () => {
    // Another run may have finished while this one waited for an answer, or for the lock.
    const current = await knownArenaAt(rpc, path, "cannot be given cups");
    const added = await addCups(wallet, current, { cups: plan.cups, ...journal.following() });
    writeRecord(path, added, { replace: true });
    journal.remove();
    console.log(`\nCups are at ${added.cups?.address}, and names at ${added.names}. They are now in ${path}.`);
    console.log("Give the site, each keeper and each watcher this record, and restart them.");
  });
}
