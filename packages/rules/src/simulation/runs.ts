import { SeededRolls } from "../rolls.ts";

export interface SimulationOptions {
  readonly runs: number;
  /** Any 32 bits. The same seed gives the same result. */
  readonly seed: number;
  /** Called after each hundredth of the runs, with the number that are done. */
  readonly onProgress?: ((done: number) => void) | undefined;
}

/** A share of the runs. With 95% confidence, the true share is within the margin of it. */
export interface Estimate {
  readonly rate: number;
  readonly margin: number;
}

const Z_95 = 1.96;

/** The margin reaches the far end of Wilson's interval, which stays honest at rates of 0 and 1. */
export function estimate(count: number, runs: number): Estimate {
  const rate = count / runs;
  const middle = (count + Z_95 ** 2 / 2) / (runs + Z_95 ** 2);
  const half = (Z_95 * Math.sqrt(count * (1 - rate) + Z_95 ** 2 / 4)) / (runs + Z_95 ** 2);
  return { rate, margin: half + Math.abs(middle - rate) };
}

export function repeatRuns({ runs, seed, onProgress }: SimulationOptions, run: (source: SeededRolls) => void): void {
  if (!Number.isSafeInteger(runs) || runs < 1) throw new RangeError(`Runs must be a whole number from 1, not ${runs}.`);
  const source = new SeededRolls(seed);
  const stride = Math.ceil(runs / 100);
  for (let done = 1; done <= runs; done++) {
    run(source);
    if (done % stride === 0 || done === runs) onProgress?.(done);
  }
}
