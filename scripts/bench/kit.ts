import { createHardhatRuntimeEnvironment } from "hardhat/hre";
import { packageRoot } from "#node/package";
import { cpuSecondsOf, rounded } from "./figures.ts";

const LATER_RUNS = 5;

interface Timing {
  readonly seconds: number;
  /** Of all threads, the chain's included. */
  readonly cpuSeconds: number;
}

async function timed(work: () => Promise<unknown>): Promise<Timing> {
  const [began, usedBefore] = [performance.now(), process.cpuUsage()];
  await work();
  const cpuSeconds = rounded(cpuSecondsOf(process.cpuUsage(usedBefore)));
  return { seconds: rounded((performance.now() - began) / 1000), cpuSeconds };
}

/** `deployArena` on Hardhat's default chain in this process, as a test calls it: the first time, and the median later. */
export async function kitBenchmark(): Promise<Record<"first" | "later", Timing>> {
  const { deployArena } = await import("#local/public");
  // A user's project has no artifacts of ours, which Hardhat would hold each new contract against.
  const hardhat = await createHardhatRuntimeEnvironment(
    { paths: { artifacts: ".cache/no-artifacts" } },
    {},
    packageRoot,
  );
  const timings: Timing[] = [];
  for (let run = 0; run <= LATER_RUNS; run++) {
    const { provider } = await hardhat.network.create();
    timings.push(await timed(() => deployArena(provider)));
  }
  const [first, ...later] = timings as [Timing, ...Timing[]];
  return { first, later: later.sort((a, b) => a.cpuSeconds - b.cpuSeconds)[LATER_RUNS >> 1] ?? first };
}
