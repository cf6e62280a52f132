import { parseEther } from "viem";
import { FOURSOME, NEWEST_VERSION, POOL_FLOOR } from "#rules";

export { NEWEST_VERSION } from "#rules";

export interface Prices {
  readonly entryFee: bigint;
  readonly starterPrice: bigint;
  readonly forgePrice: bigint;
  readonly keeperShare: bigint;
}

/** What a keeper earns from so many paying tickets. Half is for starting their battles, and half for settling them. */
export function keeperPayOf({ keeperShare }: Pick<Prices, "keeperShare">, tickets: number): bigint {
  return (keeperShare * BigInt(tickets)) / BigInt(FOURSOME);
}

/** The disputer's part of what is taken from a keeper's bond. */
export function bountyFrom(slashed: bigint): bigint {
  return slashed / 2n;
}

/**
 * An arena's terms, of which only the prices can change. Amounts are in wei and times in seconds, and `IArena.sol`
 * explains each. A term of something that the arena cannot do is 0.
 */
export interface Terms extends Prices {
  readonly bond: bigint;
  readonly slash: bigint;
  readonly spreadStep: number;
  readonly margin: number;
  readonly disputeWindow: number;
  readonly gracePeriod: number;
  readonly cooldownMinute: number;
  readonly patience: number;
  readonly poolFloor: number;
  readonly priceNotice: number;
}

export interface ArenaParameters extends Terms {
  /** The version of the arena's contracts, and so of its rules. */
  readonly version: number;
}

export const PUBLIC_PARAMETERS: ArenaParameters = {
  version: NEWEST_VERSION,
  entryFee: parseEther("0.0005"),
  // Farming pays if entryFee / starterPrice of all battles can be won, and a shaped pool gives about 60%.
  starterPrice: parseEther("0.0006"),
  forgePrice: parseEther("0.0005"),
  keeperShare: parseEther("0.0004"),
  bond: parseEther("0.25"),
  slash: parseEther("0.01"),
  spreadStep: 3600,
  margin: 30,
  disputeWindow: 3600,
  gracePeriod: 900,
  cooldownMinute: 60,
  patience: 300,
  poolFloor: POOL_FLOOR,
  priceNotice: 7 * 24 * 3600,
};

/** The same money, with times short enough to play through in a sitting. */
export const LOCAL_PARAMETERS: ArenaParameters = {
  ...PUBLIC_PARAMETERS,
  spreadStep: 2,
  margin: 2,
  disputeWindow: 30,
  gracePeriod: 20,
  cooldownMinute: 1,
  patience: 15,
  // Low, so that real echoes are met within a sitting.
  poolFloor: 4,
  priceNotice: 60,
};

export const MAX_STARTERS = 50;
export const MAX_ENTRIES = 50;
export const MAX_BROUGHT_OVER = 100;
export const VOID_AFTER_SECONDS = 30 * 24 * 3600;
