import { globalOptions, hooks, network } from "hardhat";

const TRANSACTION_GAS_CAP = 2 ** 24;
const BEGINNING = 1_800_000_000;
const BUILDS_A_BLOCK = ["eth_sendTransaction", "eth_sendRawTransaction", "eth_estimateGas", "evm_mine"];

// A fixed limit saves an estimate for every transaction. Instrumented code needs more gas than a real chain allows.
const gas = globalOptions.coverage ? 100 * TRANSACTION_GAS_CAP : TRANSACTION_GAS_CAP;
const connection = await network.create({ override: { gas, initialDate: new Date((BEGINNING - 3600) * 1000) } });

export const { ethers, provider, networkHelpers } = connection;

let time = BEGINNING;

// The clock moves only when a test moves it, so every run has the same rounds, seeds and winners on any machine.
hooks.registerHandlers("network", {
  async onRequest(context, from, request, next) {
    if (from.id === connection.id && BUILDS_A_BLOCK.includes(request.method)) {
      await provider.request({ method: "evm_setNextBlockTimestamp", params: [time] });
    }
    return next(context, from, request);
  },
});

export function now() {
  return time;
}

export async function waitUntil(moment: number) {
  time = moment;
  await provider.request({ method: "evm_mine" });
}

export function wait(seconds: number) {
  return waitUntil(time + seconds);
}

/** Returns a function that puts the chain and its clock back as they are now, any number of times. */
export async function checkpoint() {
  const [snapshot, moment] = [await networkHelpers.takeSnapshot(), time];
  return async () => {
    await snapshot.restore();
    time = moment;
  };
}

/** What this work returns. Whatever it did to the chain is undone. */
export async function tryOut<Result>(work: () => Promise<Result>) {
  const restore = await checkpoint();
  try {
    return await work();
  } finally {
    await restore();
  }
}

export async function gasOf(sent: Promise<{ wait(): Promise<{ gasUsed: bigint } | null> }>) {
  return (await (await sent).wait())!.gasUsed;
}
