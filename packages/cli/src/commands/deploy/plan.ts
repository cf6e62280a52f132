import { type Address, numberToHex, pad, size } from "viem";
import { call, getBlock, getCode } from "viem/actions";
import {
  asPredecessor,
  type CupSettings,
  type Deployment,
  DEVELOPMENT_BEACON,
  PUBLIC_PARAMETERS,
  QUICKNET,
  QUICKNET_RELAYS,
  type Terms,
} from "#client";
import {
  addressOf,
  checkRecord,
  type DeployPlan,
  loadRecord,
  NeedsPersonError,
  PUBLIC_CUPS,
  relaysOf,
  requireKnownCode,
  type Rpc,
} from "#node";
import type { SigningFlags } from "../../settings.ts";
import { overridden, publicDanger, unsoundness } from "../../terms.ts";

export interface DeployFlags extends SigningFlags, Partial<Terms> {
  readonly keeper?: readonly string[];
  readonly admin?: string;
  readonly succeeds?: string;
  readonly addCups?: boolean;
  readonly runningFee?: bigint;
  readonly forbidStakes?: boolean;
  readonly beacon: "quicknet" | "development";
}

export interface Plan extends DeployPlan {
  readonly keepers: readonly Address[];
  readonly cups: CupSettings;
}

export function cupSettingsOf({ runningFee = PUBLIC_CUPS.runningFee, forbidStakes }: DeployFlags): CupSettings {
  return { runningFee, allowsStakes: !forbidStakes };
}

/** A record is public, so it takes only relays whose URL has no room for an API key. */
function recordedRelays(flags: DeployFlags): readonly string[] {
  const bare = relaysOf(flags).filter((relay) => new URL(relay).href === `${new URL(relay).origin}/`);
  if (bare.length > 0) return bare;
  if (flags.beacon === "quicknet") return QUICKNET_RELAYS;
  throw new NeedsPersonError(
    "No public relay serves the development beacon. Name a local one with --relay, as a URL with no path.",
  );
}

/** What the flags ask for, unless it is unsafe. */
export function planOf(flags: DeployFlags, isLocal: boolean): Plan {
  if (flags.beacon === "development" && !isLocal) {
    throw new NeedsPersonError(
      "Anyone can foresee the development beacon's rounds, so it is for the local chain only. Leave out --beacon.",
    );
  }
  const parameters = overridden(PUBLIC_PARAMETERS, flags);
  const danger = unsoundness(parameters) ?? (isLocal ? undefined : publicDanger(parameters));
  if (danger) throw new NeedsPersonError(`These parameters are unsafe: ${danger}`);
  return {
    parameters,
    cups: cupSettingsOf(flags),
    drand: flags.beacon === "quicknet" ? QUICKNET : DEVELOPMENT_BEACON,
    relays: recordedRelays(flags),
    keepers: [...new Set(flags.keeper?.map(addressOf))],
    admin: flags.admin === undefined ? undefined : addressOf(flags.admin),
  };
}

/** A successor and Cups believe for good whatever an arena says of a bot, so that must be a known release's code. */
export async function knownArenaAt({ client, chain }: Rpc, place: string, refusal: string): Promise<Deployment> {
  const found = await loadRecord(place);
  await checkRecord(client, chain.id, found);
  await requireKnownCode({ client, deployment: found.deployment }, `The arena of ${found.source} ${refusal}.`);
  return found.deployment;
}

/** What a successor takes over from the arena that this record or site describes. */
export async function successionOf(
  rpc: Rpc,
  place: string,
): Promise<Pick<Plan, "predecessor" | "names" | "namesFirstBlock">> {
  const former = await knownArenaAt(rpc, place, "cannot be succeeded");
  return { predecessor: asPredecessor(former), names: former.names, namesFirstBlock: former.namesFirstBlock };
}

/** The precompiles of EIP-2537 that the Beacon uses, with the sizes of an input and its output. Zeros are valid input. */
const PRECOMPILES = [
  { address: 0x0b, input: 256, output: 128 },
  { address: 0x0f, input: 384, output: 32 },
  { address: 0x10, input: 64, output: 128 },
];

/** A call to an address with no precompile succeeds, and returns nothing. */
export async function requirePrecompiles({ client, chain }: Rpc): Promise<void> {
  for (const { address, input, output } of PRECOMPILES) {
    const { data = "0x" } = await call(client, {
      to: numberToHex(address, { size: 20 }),
      data: pad("0x", { size: input }),
    });
    if (size(data) !== output) {
      throw new NeedsPersonError(
        `Chain ${chain.id} lacks the BLS12-381 precompiles of EIP-2537, so no drand round could be verified on it.\n` +
          "Choose a chain that has them, such as Base, OP Mainnet, Arbitrum One or Sepolia.",
      );
    }
  }
}

/** What is allowed, but seldom meant. */
export async function doubtsAbout(
  { client, isLocal }: Rpc,
  deployer: Address,
  plan: Plan,
  isGasTooDear: boolean,
): Promise<string[]> {
  const doubts: string[] = [];
  const lag = Math.floor(Date.now() / 1000) - Number((await getBlock(client)).timestamp);
  if (!isLocal && lag >= plan.parameters.margin) {
    doubts.push(
      `The newest block is ${lag} s old. If this chain's clock lags so far when it is busy, seeds can be foreseen: raise --margin.`,
    );
  }
  if (plan.admin && !(await getCode(client, { address: plan.admin }))) {
    doubts.push(`${plan.admin} is no contract on this chain. If it is meant to be a multisig, check its network.`);
  }
  if (!isLocal && plan.keepers.includes(deployer)) {
    doubts.push("The admin's key is also a keeper's, and so will sit on a server. Give the keeper a key of its own.");
  }
  if (!isLocal && isGasTooDear) {
    doubts.push("At today's gas price, a keeper loses money on a lone battle. Consider a larger --keeper-share.");
  }
  return doubts;
}
