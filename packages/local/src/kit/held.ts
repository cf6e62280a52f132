// Times decide rounds, and rounds decide winners. So exact gas and repeatable tests need a clock that stands still.
import { custom } from "viem";
import { type DevelopmentChain, openDevelopmentChain } from "./arena.ts";
import type { Provider } from "./errors.ts";

const BUILDS_A_BLOCK = ["eth_sendTransaction", "eth_sendRawTransaction", "eth_estimateGas", "hardhat_mine"];

interface Request {
  readonly method: string;
  readonly params?: readonly unknown[];
}

export interface HeldChain extends DevelopmentChain {
  /** The time of every block, until `passTime` moves it. */
  readonly now: () => number;
  /** Gives a function that puts the chain and its clock back as they are now, any number of times. */
  readonly checkpoint: () => Promise<() => Promise<void>>;
  /** What this work returns. Whatever it did to the chain is undone. */
  readonly tryOut: <Result>(work: () => Promise<Result>) => Promise<Result>;
}

/** Holds the clock for all who use this Hardhat provider, whose chain must allow blocks with the same timestamp. */
export async function openHeldChain(provider: Provider, beginning: number, gasLimit?: bigint): Promise<HeldChain> {
  const forward = provider.request.bind(provider) as (request: Request) => Promise<unknown>;
  let now = beginning;
  async function request({ method, params = [] }: Request): Promise<unknown> {
    if (method === "evm_increaseTime") return (now += Number(params[0]));
    if (BUILDS_A_BLOCK.includes(method)) await forward({ method: "evm_setNextBlockTimestamp", params: [now] });
    return forward({ method, params });
  }
  provider.request = request;
  const chain = await openDevelopmentChain(custom({ request }, { retryCount: 0 }), gasLimit);

  async function checkpoint(): Promise<() => Promise<void>> {
    const moment = now;
    let id = await chain.node.snapshot();
    return async () => {
      if (!(await forward({ method: "evm_revert", params: [id] }))) throw new Error("This checkpoint was undone.");
      [id, now] = [await chain.node.snapshot(), moment];
    };
  }

  async function tryOut<Result>(work: () => Promise<Result>): Promise<Result> {
    const restore = await checkpoint();
    try {
      return await work();
    } finally {
      await restore();
    }
  }
  return { ...chain, now: () => now, checkpoint, tryOut };
}
