// Publishes the sources of a deployed arena on a block explorer, through hardhat-verify.
import { verifyContract } from "@nomicfoundation/hardhat-verify/verify";
import { Command, Option } from "commander";
import { createHardhatRuntimeEnvironment } from "hardhat/hre";
import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import type { Address } from "viem";
import {
  arenaCreation,
  beaconCreation,
  type Creation,
  cupsCreation,
  explainFailure,
  keepSecret,
  lensCreation,
  NeedsPersonError,
  type Network,
  type NetworkOptions,
  openNetwork,
  refereeCreation,
  urlsOf,
} from "#node";
import { NEWEST_LEAGUES } from "#rules";
import { readOverview } from "#client";
import config from "../hardhat.config.ts";
import { examples } from "../packages/cli/src/flags.ts";
import { packageRoot } from "#node/package";
import { reportFailure } from "../packages/cli/src/program.ts";
import { addNetworkOptions } from "../packages/cli/src/settings.ts";
import { warn } from "../packages/cli/src/terminal.ts";

interface VerifyFlags extends NetworkOptions {
  readonly explorer: "etherscan" | "blockscout" | "sourcify";
  readonly explorerApi?: string;
}

type Target = readonly [Address, Creation];

/** The Referees come from the chain, so that leagues added since the deployment are among them. */
async function targetsOf({ connection, deployment }: Network): Promise<Target[]> {
  const { arena, bots, beacon, artwork, lens } = deployment.contracts;
  const targets = new Map<Address, Creation>([
    [arena, arenaCreation(deployment, beacon, artwork)],
    ...Object.entries(deployment.libraries ?? {}).map(([name, address]): Target => [address, { name }]),
    [bots, { name: "Bots", args: [artwork] }],
    [beacon, beaconCreation(deployment.drand)],
    [artwork, { name: "Artwork" }],
    [lens, lensCreation(arena)],
  ]);
  const { cups, names } = deployment;
  const { leagues } = await readOverview(connection);
  const ofCups = Object.entries(cups?.referees ?? {}).map(([rules, referee]) => ({ rules, referee }));
  for (const { rules, referee } of [...leagues, ...ofCups]) {
    const league = NEWEST_LEAGUES.find((newest) => newest.rules === rules);
    if (league) targets.set(referee, refereeCreation(league));
    else warn(`This checkout has no source for the Referee at ${referee}.`);
  }
  if (names) targets.set(names, { name: "Names" });
  if (cups) targets.set(cups.address, cupsCreation(arena, cups));
  return [...targets];
}

function apiKeyFor(explorer: VerifyFlags["explorer"]): string | undefined {
  const apiKey = process.env.ARENA_EXPLORER_KEY?.trim() || undefined;
  if (apiKey) keepSecret(apiKey);
  if (apiKey || explorer !== "etherscan") return apiKey;
  throw new NeedsPersonError("Etherscan needs an API key. Set ARENA_EXPLORER_KEY, or choose another --explorer.");
}

/** The project's compiler settings, with this one chain and this one explorer. */
function hardhatFor({ chain, rpcUrls }: Network, flags: VerifyFlags): Promise<HardhatRuntimeEnvironment> {
  const { explorer } = flags;
  const apiKey = apiKeyFor(explorer);
  const [apiUrl] = urlsOf([flags.explorerApi ?? ""], "--explorer-api");
  const own = apiUrl ? { [explorer]: { name: explorer, url: new URL(apiUrl).origin, apiUrl } } : undefined;
  const off = { enabled: false } as const;
  const chosen = explorer === "sourcify" ? { apiUrl } : { apiKey };
  const settings = {
    networks: { arena: { type: "http", url: rpcUrls[0], chainId: chain.id } } as const,
    chainDescriptors: own ? { [chain.id]: { name: chain.name, blockExplorers: own } } : {},
    verify: { etherscan: off, blockscout: off, sourcify: off, [explorer]: { enabled: true, ...chosen } },
  };
  return createHardhatRuntimeEnvironment({ ...config, ...settings }, { network: "arena" }, packageRoot);
}

async function verify(flags: VerifyFlags): Promise<void> {
  const network = await openNetwork(flags);
  if (network.isLocal) throw new NeedsPersonError("No explorer follows the local chain. Check ARENA_RPC_URL.");
  const hardhat = await hardhatFor(network, flags);
  const targets = await targetsOf(network);
  const failed: string[] = [];
  for (const [address, { name, args = [], libraries }] of targets) {
    try {
      const { sourceName } = await hardhat.artifacts.readArtifact(name);
      const contract = `${sourceName}:${name}`;
      await verifyContract(
        { address, contract, constructorArgs: [...args], libraries, provider: flags.explorer },
        hardhat,
      );
    } catch (error) {
      failed.push(name);
      warn(`${name} at ${address}: ${explainFailure(error).message}`);
    }
  }
  if (failed.length === 0) return console.log(`\nAll ${targets.length} contracts are verified.`);
  throw new Error(
    `Not verified: ${failed.join(", ")}.\nCheck that this checkout is the deployed version, and is built. Then run this again.`,
  );
}

const command = new Command("npm run verify --")
  .description("verify every contract of a deployed arena on a block explorer, with the key in ARENA_EXPLORER_KEY")
  .addOption(
    new Option("--explorer <kind>", "where to verify")
      .choices(["etherscan", "blockscout", "sourcify"])
      .default("etherscan"),
  )
  .option("--explorer-api <url>", "the explorer's API, for a chain that Hardhat does not know");
await addNetworkOptions(command)
  .addHelpText("after", examples("npm run verify", "npm run verify -- --explorer blockscout"))
  .action(verify)
  .parseAsync()
  .catch(reportFailure);
