import type { Address, ContractFunctionArgs, Hex } from "viem";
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

type RefereeBattle = ContractFunctionArgs<typeof refereeAbi, "view", "replay">[0];

/** A battle as a Referee's `replay` takes it. */
export function refereeBattleOf({ startedAt, entrants: [a, b, c, d] }: BattleInputs, seed: Hex): RefereeBattle {
  return { seed, startedAt, entrants: [argumentOf(a), argumentOf(b), argumentOf(c), argumentOf(d)] };
}

/** Has a league's Referee replay a battle, in a free call. */
export async function readReplay(
  { client, blockNumber }: Connection,
  referee: Address,
  inputs: BattleInputs,
  seed: Hex,
): Promise<RefereeReplay> {
  const request = { address: referee, abi: refereeAbi, functionName: "replay", blockNumber } as const;
  const [verdict, bouts] = await readContract(client, { ...request, args: [refereeBattleOf(inputs, seed)] });
  return { verdict, bouts };
}

export async function askReferee(
  connection: Connection,
  referee: Address,
  inputs: BattleInputs,
  seed: Hex,
): Promise<Verdict> {
  return (await readReplay(connection, referee, inputs, seed)).verdict;
}
