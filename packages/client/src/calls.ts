import {
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  encodeFunctionData,
  type EncodeFunctionDataParameters,
  type Hex,
} from "viem";
import {
  defaultTactics,
  forgeTraits,
  type Four,
  genesOf,
  leagueByRules,
  type ModuleId,
  type Parents,
  type Traits,
  type Verdict,
} from "#rules";
import type { Deployment } from "./deployment.ts";
import type { SignedRound } from "./drand/signature.ts";
import { arenaAbi, botsAbi } from "./generated/abis.ts";
import { TICKET_MODES, type TicketMode } from "./words.ts";

/** A transaction without its sender, nonce and fees, which any wallet or sender can take as it is. */
export interface Call {
  readonly to: Address;
  readonly data: Hex;
  readonly value: bigint;
}

type Writing = "nonpayable" | "payable";

/** Any function of the arena, with its arguments type-checked against the ABI. */
export function arenaCall<Name extends ContractFunctionName<typeof arenaAbi, Writing>>(
  deployment: Pick<Deployment, "contracts">,
  functionName: Name,
  args: ContractFunctionArgs<typeof arenaAbi, Writing, Name>,
  value = 0n,
): Call {
  const data = encodeFunctionData({ abi: arenaAbi, functionName, args } as EncodeFunctionDataParameters);
  return { to: deployment.contracts.arena, data, value };
}

export function buyCall(deployment: Deployment, count: number): Call {
  return arenaCall(deployment, "buyStarters", [BigInt(count)], BigInt(count) * deployment.parameters.starterPrice);
}

export interface Entry {
  readonly league: number;
  /** The center comes first. */
  readonly squad: readonly number[];
  /** Left out, they are 0 in `enterCall`, which in Gauntlet never flees or defends. Other calls use `defaultTactics`. */
  readonly tactics?: number;
  /** "live" unless it is named. A release-1 arena has no other. */
  readonly mode?: TicketMode;
}

function modeNumber({ extras }: Deployment, mode: TicketMode): number {
  if (!TICKET_MODES.includes(mode))
    throw new RangeError(`mode must be ${TICKET_MODES.join(", ")} or left out, not ${mode}.`);
  if (!extras) throw new Error("This arena is of release 1: it has no echoes, and takes one live ticket at a time.");
  return TICKET_MODES.indexOf(mode);
}

export function enterCall(deployment: Deployment, { league, squad, tactics = 0, mode = "live" }: Entry): Call {
  const { entryFee } = deployment.parameters;
  if (mode === "live") return arenaCall(deployment, "enter", [league, squad, tactics], entryFee);
  return arenaCall(deployment, "enterAs", [modeNumber(deployment, mode), league, squad, tactics], entryFee);
}

/** The record lists the leagues that the arena opened with, in the order of their ids. */
function tacticsOf({ referees }: Deployment, { league, tactics }: Entry): number {
  if (tactics !== undefined) return tactics;
  const rules = leagueByRules(Object.keys(referees)[league] ?? "");
  if (rules) return defaultTactics(rules);
  throw new RangeError(`tactics must be given for league ${league}, whose rules the deployment record does not tell.`);
}

/** One transaction for up to 50 tickets, which are entered all or not at all. */
export function enterManyCall(deployment: Deployment, entries: readonly Entry[]): Call {
  const [only] = entries;
  if (only && entries.length === 1) return enterCall(deployment, { ...only, tactics: tacticsOf(deployment, only) });
  const tickets = entries.map((entry) => ({
    mode: modeNumber(deployment, entry.mode ?? "live"),
    league: entry.league,
    squad: entry.squad,
    tactics: tacticsOf(deployment, entry),
  }));
  return arenaCall(deployment, "enterMany", [tickets], BigInt(entries.length) * deployment.parameters.entryFee);
}

/** Enters a ticket that fights echoes at once. */
export function fightEchoesCall(deployment: Deployment, entry: Omit<Entry, "mode">): Call {
  return enterManyCall(deployment, [{ ...entry, mode: "now" }]);
}

/** Melts three bots into one with these modules. It throws, with the reason, if they cannot make it. */
export function forgeCall(
  deployment: Deployment,
  parents: Parents<Traits & { readonly id: number }>,
  modules: readonly ModuleId[],
): Call {
  if (!deployment.extras) throw new Error("This arena is of release 1: it has no Forge.");
  const ids = [parents[0].id, parents[1].id, parents[2].id] as const;
  if (new Set(ids).size < ids.length)
    throw new RangeError(`parents must be three different bots, not ${ids.join(", ")}.`);
  return arenaCall(deployment, "forge", [ids, genesOf(forgeTraits(parents, modules))], deployment.extras.forgePrice);
}

/** Gives a free bot away. No receiver hook is called. */
export function transferCall(deployment: Deployment, from: Address, to: Address, id: number): Call {
  const data = encodeFunctionData({ abi: botsAbi, functionName: "transferFrom", args: [from, to, BigInt(id)] });
  return { to: deployment.contracts.bots, data, value: 0n };
}

export interface BatchResult {
  readonly battleId: number;
  readonly fingerprint: Hex;
  readonly verdict: Verdict;
}

export interface Batch {
  readonly rounds: readonly SignedRound[];
  readonly results: readonly BatchResult[];
  readonly foursomes: readonly Four<number>[];
  /** Tickets to start against echoes. */
  readonly echoTickets?: readonly number[];
}

/** The one transaction that settles these results and starts these battles. Any list may be empty. */
export function batchCall(deployment: Deployment, { rounds, results, foursomes, echoTickets = [] }: Batch): Call {
  const signed = rounds.map(({ round, signature }) => ({ round: BigInt(round), signature }));
  if (echoTickets.length > 0) {
    if (results.length + foursomes.length === 0) return arenaCall(deployment, "startEchoBattles", [echoTickets]);
    return arenaCall(deployment, "runBatch", [signed, results, foursomes, echoTickets]);
  }
  if (results.length === 0) return arenaCall(deployment, "start", [foursomes]);
  if (foursomes.length === 0) return arenaCall(deployment, "settle", [signed, results]);
  return arenaCall(deployment, "settleAndStart", [signed, results, foursomes]);
}
