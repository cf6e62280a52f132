import {
  type Abi,
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  encodeFunctionData,
  type Hex,
} from "viem";
import {
  defaultTactics,
  forgeTraits,
  genesOf,
  leagueByRules,
  LEAGUES,
  type ModuleId,
  type Parents,
  type Traits,
} from "#rules";
import type { Deployment } from "./deployment.ts";
import { type arenaAbi, botsAbi } from "./generated/abis.ts";
import type { Batch, Start } from "./model/battle.ts";
import type { Entry } from "./model/ticket.ts";
import { refuseOwnContract } from "./recipient.ts";
import { abilitiesOf, versionOf } from "./versions/index.ts";

/** A transaction without its sender, nonce and fees, which any wallet or sender can take as it is. */
export interface Call {
  readonly to: Address;
  readonly data: Hex;
  readonly value: bigint;
}

/** A call, or with no `to` a contract's creation. */
export type Request = Partial<Call> & Pick<Call, "data">;

export type Writing = "nonpayable" | "payable";

/** Any function of the arena, with its arguments type-checked against the newest ABI. */
export function arenaCall<Name extends ContractFunctionName<typeof arenaAbi, Writing>>(
  deployment: Pick<Deployment, "contracts" | "parameters">,
  functionName: Name,
  args: ContractFunctionArgs<typeof arenaAbi, Writing, Name>,
  value = 0n,
): Call {
  const abi = versionOf(deployment).arenaAbi;
  const data = encodeFunctionData<Abi, string>({ abi, functionName, args: args as unknown[] });
  return { to: deployment.contracts.arena, data, value };
}

export function buyCall(deployment: Deployment, count: number): Call {
  return arenaCall(deployment, "buyStarters", [BigInt(count)], BigInt(count) * deployment.parameters.starterPrice);
}

/** The record lists the leagues that the arena opened with, by id. Of a later league, only the squad's size is known. */
function defaultTacticsOf({ referees }: Deployment, { league, squad }: Entry): number {
  const recorded = leagueByRules(Object.keys(referees)[league] ?? "");
  const candidates = recorded ? [recorded] : LEAGUES.filter(({ squadSize }) => squadSize === squad.length);
  const [tactics, other] = new Set(candidates.map(defaultTactics));
  if (tactics !== undefined && other === undefined) return tactics;
  throw new RangeError(`tactics must be given for league ${league}, whose rules the deployment record does not tell.`);
}

/** One transaction for up to 50 tickets, which are entered all or not at all. */
export function enterManyCall(deployment: Deployment, entries: readonly Entry[]): Call {
  const { can, encodeEntries } = versionOf(deployment);
  if (entries.length > 1 && !can.enterMany) throw new Error("This arena takes one ticket at a time.");
  const whole = entries.map((entry) => {
    const { league, squad, mode = "live", tactics = defaultTacticsOf(deployment, entry) } = entry;
    if (mode !== "live" && !can.fightEchoes)
      throw new Error("This arena has no echoes, so it takes only live tickets.");
    return { league, squad, mode, tactics };
  });
  const value = BigInt(entries.length) * deployment.parameters.entryFee;
  return { to: deployment.contracts.arena, data: encodeEntries(whole), value };
}

export function enterCall(deployment: Deployment, entry: Entry): Call {
  return enterManyCall(deployment, [entry]);
}

/** Enters a ticket that fights echoes at once. */
export function fightEchoesCall(deployment: Deployment, entry: Omit<Entry, "mode">): Call {
  return enterCall(deployment, { ...entry, mode: "now" });
}

/** Melts three bots into one with these modules. It throws, with the reason, if they cannot make it. */
export function forgeCall(
  deployment: Deployment,
  parents: Parents<Traits & { readonly id: number }>,
  modules: readonly ModuleId[],
): Call {
  if (!abilitiesOf(deployment).forge) throw new Error("This arena has no Forge.");
  const ids = [parents[0].id, parents[1].id, parents[2].id] as const;
  if (new Set(ids).size < ids.length)
    throw new RangeError(`parents must be three different bots, not ${ids.join(", ")}.`);
  const genes = genesOf(forgeTraits(parents, modules));
  return arenaCall(deployment, "forge", [ids, genes], deployment.parameters.forgePrice);
}

/** Gives a free bot away. No receiver hook is called, so ask `checkRecipient` first. */
export function transferCall(deployment: Deployment, from: Address, to: Address, id: number): Call {
  refuseOwnContract(deployment, to);
  const data = encodeFunctionData({ abi: botsAbi, functionName: "transferFrom", args: [from, to, BigInt(id)] });
  return { to: deployment.contracts.bots, data, value: 0n };
}

/** The one transaction that settles these results and starts these battles. Either list may be empty. */
export function batchCall(deployment: Deployment, { starts = [], ...settled }: Batch): Call {
  return { to: deployment.contracts.arena, data: versionOf(deployment).encodeBatch({ ...settled, starts }), value: 0n };
}

/** Starts these battles. A keeper may at once, and anyone after the grace period. */
export function startCall(deployment: Deployment, starts: readonly Start[]): Call {
  return batchCall(deployment, { rounds: [], results: [], starts });
}

/**
 * The same calls to the arena in as few transactions as it allows: one, or else one each. They must send no ether, as
 * leaving, switching, resolving and withdrawing do not. In one transaction they succeed or fail together.
 */
export function bundled(deployment: Deployment, calls: readonly Call[]): readonly Call[] {
  if (calls.some(({ to, value }) => to !== deployment.contracts.arena || value !== 0n))
    throw new RangeError("calls must all go to the arena, and send no ether.");
  if (calls.length < 2 || !abilitiesOf(deployment).bundle) return calls;
  return [arenaCall(deployment, "multicall", [calls.map(({ data }) => data)])];
}
