import { parseEther } from "viem";
import { POOL_FLOOR } from "#rules";

/** An arena's terms. Only the prices can change. Amounts are in wei and times in seconds; `IArena.sol` explains each. */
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

/** What release 2 adds to them. */
export interface ExtraParameters {
  readonly forgePrice: bigint;
  readonly patience: number;
  readonly poolFloor: number;
  readonly priceNotice: number;
}

export type Prices = Pick<
  ArenaParameters & ExtraParameters,
  "entryFee" | "starterPrice" | "forgePrice" | "keeperShare"
>;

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

export const PUBLIC_EXTRAS: ExtraParameters = {
  forgePrice: parseEther("0.0005"),
  patience: 300,
  poolFloor: POOL_FLOOR,
  priceNotice: 7 * 24 * 3600,
};

/** The floor is low, so that real echoes are met within a sitting. */
export const LOCAL_EXTRAS: ExtraParameters = { ...PUBLIC_EXTRAS, patience: 15, poolFloor: 4, priceNotice: 60 };

export const MAX_STARTERS = 50;
export const MAX_ENTRIES = 50;
export const MAX_BROUGHT_OVER = 100;
export const VOID_AFTER_SECONDS = 30 * 24 * 3600;
