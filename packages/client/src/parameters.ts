import { parseEther } from "viem";

/** What is fixed at deployment. Amounts are in wei and times in seconds; `IArena.sol` explains each. */
export interface ArenaParameters {
  readonly entryFee: bigint;
  readonly starterPrice: bigint;
  readonly keeperShare: bigint;
  readonly bond: bigint;
  readonly slash: bigint;
  readonly spreadStep: number;
  readonly margin: number;
  readonly disputeWindow: number;
  readonly gracePeriod: number;
  readonly cooldownMinute: number;
}

export const PUBLIC_PARAMETERS: ArenaParameters = {
  entryFee: parseEther("0.0005"),
  starterPrice: parseEther("0.001"),
  keeperShare: parseEther("0.0004"),
  bond: parseEther("0.25"),
  slash: parseEther("0.01"),
  spreadStep: 3600,
  margin: 30,
  disputeWindow: 3600,
  gracePeriod: 900,
  cooldownMinute: 60,
};

/** The same money, with times short enough to play through in a sitting. */
export const LOCAL_PARAMETERS: ArenaParameters = {
  ...PUBLIC_PARAMETERS,
  spreadStep: 2,
  margin: 2,
  disputeWindow: 30,
  gracePeriod: 20,
  cooldownMinute: 1,
};

export const MAX_STARTERS = 50;
export const VOID_AFTER_SECONDS = 30 * 24 * 3600;
