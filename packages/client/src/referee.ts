import type { Address, ContractFunctionArgs, ContractFunctionReturnType, Hex } from "viem";
import { readContract } from "viem/actions";
import {
  type BattleInputs,
  type Bracket,
  type Entrant,
  genesOf,
  type League,
  luckOf,
  type Pair,
  playBracket,
  type Verdict,
} from "#rules";
import type { Connection } from "./connection.ts";
import { refereeAbi } from "./generated/abis.ts";
import type { EntrantView } from "./model/ticket.ts";

function argumentOf({ squad, tactics }: Entrant): EntrantView {
  return {
    squad: squad.map((bot) => ({ id: bot.id, genes: genesOf(bot), bornAt: bot.bornAt, heat: bot.heat })),
    tactics,
  };
}

/** A battle by this version's own rules. Nothing, if they refuse its inputs: then only the Referee can say. */
export function ownBracket(
  league: League,
  inputs: BattleInputs,
  seed: Hex,
  options?: { readonly log: boolean },
): Bracket | undefined {
  try {
    return playBracket(league, inputs, luckOf(seed), options);
  } catch {
    return undefined;
  }
}

/** A battle as its Referee tells it. */
export interface RefereeReplay {
  readonly verdict: Verdict;
  readonly bouts: readonly {
    readonly entrants: Pair<number>;
    readonly scores: Pair<bigint>;
    readonly winner: number;
  }[];
}

interface ReplayRequest {
  readonly address: Address;
  readonly abi: typeof refereeAbi;
  readonly functionName: "replay";
  readonly args: ContractFunctionArgs<typeof refereeAbi, "view", "replay">;
}

export function replayRequest(
  referee: Address,
  { startedAt, entrants: [a, b, c, d] }: BattleInputs,
  seed: Hex,
): ReplayRequest {
  const entrants = [argumentOf(a), argumentOf(b), argumentOf(c), argumentOf(d)] as const;
  return { address: referee, abi: refereeAbi, functionName: "replay", args: [{ seed, startedAt, entrants }] };
}

export function replayOf([verdict, bouts]: ContractFunctionReturnType<
  typeof refereeAbi,
  "view",
  "replay"
>): RefereeReplay {
  return { verdict, bouts };
}

/** Has a league's Referee replay a battle, in a free call. */
export async function readReplay(
  { client, blockNumber }: Connection,
  referee: Address,
  inputs: BattleInputs,
  seed: Hex,
): Promise<RefereeReplay> {
  return replayOf(await readContract(client, { ...replayRequest(referee, inputs, seed), blockNumber }));
}

export async function askReferee(
  connection: Connection,
  referee: Address,
  inputs: BattleInputs,
  seed: Hex,
): Promise<Verdict> {
  return (await readReplay(connection, referee, inputs, seed)).verdict;
}
