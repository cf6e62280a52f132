import { setTimeout as sleep } from "node:timers/promises";
import { type Ask, blockNamedBy } from "./rpc-cache.ts";

const LOOK_EVERY_MS = 100;

/**
 * The chain's last block, by which a call about a later one is answered here. Passed on, it would look like a node that
 * lags, and be tried again for seconds.
 */
export class Head {
  readonly #ask: Ask;
  #block = -1;
  #lookedAt = -Infinity;
  #nextLook: Promise<void> | undefined;

  constructor(ask: Ask) {
    this.#ask = ask;
  }

  /** Takes the node's answer to `eth_blockNumber`. */
  note(answer: unknown): void {
    this.#block = Number(answer);
  }

  /** Whether the request names a block that the chain does not have yet. */
  async isBefore(request: Parameters<Ask>[0]): Promise<boolean> {
    const block = blockNamedBy(request);
    if (block === undefined || block <= this.#block) return false;
    await (this.#nextLook ??= this.#look());
    return block > this.#block;
  }

  /** All who wait share one look. It leaves after they came, since a wallet may have told them of a new block. */
  async #look(): Promise<void> {
    await sleep(Math.max(0, this.#lookedAt + LOOK_EVERY_MS - performance.now()));
    this.#lookedAt = performance.now();
    this.#nextLook = undefined;
    this.note(await this.#ask({ method: "eth_blockNumber", params: [] }));
  }
}
