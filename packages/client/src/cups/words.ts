// How the Cups contract gives its values, turned into the library's.
import { type ContractFunctionArgs, type Hex, zeroAddress } from "viem";
import { battleSeed, lookup, traitsOf } from "#rules";
import type { Deployment } from "../deployment.ts";
import type { cupsAbi } from "../generated/cups-abi.ts";
import { CUP_FAULTS, type CupEntryState, type CupFault } from "./cup.ts";
import { CUP_FORMATS, cupsOf, type CupTerms } from "./terms.ts";

type StoredTerms = ContractFunctionArgs<typeof cupsAbi, "payable", "host">[0];

export function termsFrom({ league: _, format, linkKey, ...rest }: StoredTerms, rules: string): CupTerms {
  const key = linkKey === zeroAddress ? undefined : linkKey;
  return { ...rest, rules, format: lookup(CUP_FORMATS, format, "format"), linkKey: key };
}

export function storedTermsOf(deployment: Deployment, { rules, format, linkKey, ...rest }: CupTerms): StoredTerms {
  const league = Object.keys(cupsOf(deployment).referees).indexOf(rules);
  if (league < 0) throw new RangeError(`This arena holds no cups under the rules ${rules}.`);
  return { ...rest, league, format: CUP_FORMATS.indexOf(format), linkKey: linkKey ?? zeroAddress };
}

/** A `Lineup`, whose layout is in `Lineup.sol`. */
export function openedEntryOf(word: bigint, squadSize: number): CupEntryState {
  const bits = (from: number, count: number): number => Number(BigInt.asUintN(count, word >> BigInt(from)));
  const members = Array.from({ length: squadSize }, (_, place) => ({
    genes: bits(64 * place, 32),
    id: bits(64 * place + 32, 32),
  }));
  const fault = Object.keys(CUP_FAULTS)[bits(208, 8) - 1] as CupFault | undefined;
  if (fault) return { state: "illegal", fault, bots: members.flatMap(({ id }) => id || []) };
  const squad = members.map(({ genes, id }) => ({ ...(id !== 0 && { id }), ...traitsOf(genes) }));
  return { state: "legal", lineup: { squad, tactics: bits(192, 16) } };
}

/** As a battle's, with Cups for the arena. */
export function cupSeedOf(deployment: Deployment, id: number, randomness: Hex): Hex {
  return battleSeed({ randomness, chainId: deployment.chainId, arena: cupsOf(deployment).address, battleId: id });
}
