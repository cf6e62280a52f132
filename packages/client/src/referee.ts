import type { Address, Hex } from "viem";
import { readContract } from "viem/actions";
import {
  type BattleInputs,
  type Bracket,
  type Entrant,
  genesOf,
  type League,
  luckOf,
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

/** Has a league's Referee replay a battle, in a free call. */
export async function askReferee(
  { client, blockNumber }: Connection,
  referee: Address,
  { startedAt, entrants: [a, b, c, d] }: BattleInputs,
  seed: Hex,
): Promise<Verdict> {
  const [verdict] = await readContract(client, {
    address: referee,
    abi: refereeAbi,
    functionName: "replay",
    args: [{ seed, startedAt, entrants: [argumentOf(a), argumentOf(b), argumentOf(c), argumentOf(d)] }],
    blockNumber,
  });
  return verdict;
}
