/** A block that seems this much older than expected means that the chain's clock was set back. */
const SET_BACK_SECONDS = 600;

/**
 * How far the chain's clock is ahead of this device's, in seconds. A block is always seen some time after it was made,
 * so the highest reading is the truest, and keeping it stops countdowns from running backwards.
 */
export function skewAfter(known: number | undefined, blockTime: number, deviceTime: number): number {
  const reading = blockTime - deviceTime;
  return known === undefined || known - reading > SET_BACK_SECONDS ? reading : Math.max(known, reading);
}
