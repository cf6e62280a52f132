import type { Address } from "viem";
import { type ArenaParameters, DEVELOPMENT_BEACON, ether, PUBLIC_PARAMETERS, QUICKNET, QUICKNET_RELAYS } from "#client";
import {
  addressOf,
  type DeployPlan,
  type KeyOptions,
  NeedsPersonError,
  type NetworkOptions,
  relaysOf,
} from "#client/node";
import { flagOf, type Row } from "../terminal.ts";

export interface DeployFlags extends NetworkOptions, KeyOptions, Partial<ArenaParameters> {
  readonly keeper?: readonly string[];
  readonly admin?: string;
  readonly beacon: "quicknet" | "development";
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

export interface Plan extends DeployPlan {
  readonly keepers: readonly Address[];
}

const TICKETS_A_BATTLE = 4n;

const LEAST_PUBLIC_SECONDS = [
  ["margin", 15, "a block's time can be a 12-second slot old, and the keeper could then see a seed before it starts"],
  ["disputeWindow", 600, "a wrong result could be final before a watcher's dispute is mined"],
  ["gracePeriod", 60, "strangers would pick foursomes before a keeper on cron has had its turn"],
] as const;

/** The contract refuses these too, but only after the contracts before it have been paid for. */
function unsoundness({ entryFee, keeperShare, starterPrice, slash, bond }: ArenaParameters): string | undefined {
  if (TICKETS_A_BATTLE * entryFee <= keeperShare + starterPrice) {
    return "four wallets could win bots for less than a starter costs.\nFour times --entry-fee must exceed --keeper-share plus --starter-price.";
  }
  if (slash === 0n || slash > bond) return "a lie could go unpunished.\n--slash must be above 0 and at most --bond.";
  return undefined;
}

function publicDanger(parameters: ArenaParameters): string | undefined {
  const fees = TICKETS_A_BATTLE * parameters.entryFee;
  if (parameters.slash < fees) {
    return `a lie would cost less than its battle is worth.\nRaise --slash to at least four fees, ${ether(fees)}.`;
  }
  const short = LEAST_PUBLIC_SECONDS.find(([name, least]) => parameters[name] < least);
  return short && `${short[2]}.\nRaise ${flagOf(short[0])} to at least ${short[1]}.`;
}

function parametersOf(flags: DeployFlags, isLocal: boolean): ArenaParameters {
  const names = Object.keys(PUBLIC_PARAMETERS) as (keyof ArenaParameters)[];
  const given = names.filter((name) => flags[name] !== undefined).map((name) => [name, flags[name]] as const);
  const parameters = { ...PUBLIC_PARAMETERS, ...Object.fromEntries(given) };
  const danger = unsoundness(parameters) ?? (isLocal ? undefined : publicDanger(parameters));
  if (danger) throw new NeedsPersonError(`These parameters are unsafe: ${danger}`);
  return parameters;
}

/** A record is public, so it takes only relays whose URL has no room for an API key. */
function recordedRelays(flags: DeployFlags): readonly string[] {
  const bare = relaysOf(flags).filter((relay) => new URL(relay).href === `${new URL(relay).origin}/`);
  if (bare.length > 0) return bare;
  if (flags.beacon === "quicknet") return QUICKNET_RELAYS;
  throw new NeedsPersonError("No public relay serves the development beacon. Name a local one with --relay.");
}

/** What the flags ask for, unless it is unsafe. */
export function planOf(flags: DeployFlags, isLocal: boolean): Plan {
  if (flags.beacon === "development" && !isLocal) {
    throw new NeedsPersonError(
      "Anyone can foresee the development beacon's rounds, so it is for the local chain only. Leave out --beacon.",
    );
  }
  return {
    parameters: parametersOf(flags, isLocal),
    drand: flags.beacon === "quicknet" ? QUICKNET : DEVELOPMENT_BEACON,
    relays: recordedRelays(flags),
    keepers: [...new Set(flags.keeper?.map(addressOf))],
    admin: flags.admin === undefined ? undefined : addressOf(flags.admin),
  };
}

export function parameterRows(parameters: ArenaParameters): Row[] {
  return (Object.entries(parameters) as [string, bigint | number][]).map(([name, value]) => [
    name.charAt(0).toUpperCase() + flagOf(name).slice(3).replace("-", " "),
    typeof value === "bigint" ? ether(value) : `${value} s`,
  ]);
}
