import { setTimeout as sleep } from "node:timers/promises";
import { getBlock } from "viem/actions";
import type { World } from "#local";
import type { Crowd } from "./crowd.ts";

const BLOCK_MS = 100;
/** Five minutes and more: whatever is awaited for this long will never come. */
const MOST_BLOCKS = 3000;

/** The only miner of a node with a mempool. Each block is a second later than the last, also across a reorg. */
export class Miner {
  /** For how many battles the crowd has entered. */
  entered = 0;
  /** Base fees that the next blocks must have. */
  readonly baseFees: bigint[] = [];
  readonly #world: World;
  readonly #crowd: Crowd;
  #time = 0n;

  constructor(world: World, crowd: Crowd) {
    this.#world = world;
    this.#crowd = crowd;
  }

  async takeOver(): Promise<void> {
    await this.#world.node.request({ method: "evm_setAutomine", params: [false] });
    this.#time = (await getBlock(this.#world.node)).timestamp;
  }

  /** One block, with no pause. */
  async mine(): Promise<void> {
    const { node } = this.#world;
    const baseFeePerGas = this.baseFees.shift();
    if (baseFeePerGas !== undefined) await node.setNextBlockBaseFeePerGas({ baseFeePerGas });
    await node.setNextBlockTimestamp({ timestamp: ++this.#time });
    await node.mine({ blocks: 1 });
  }

  /** Lets the crowd enter and blocks come, until the condition holds. */
  async until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
    for (let blocks = 0; !(await holds()); blocks++) {
      if (blocks === MOST_BLOCKS) throw new Error(`Gave up waiting for ${what}.`);
      await this.#crowd.enter(this.entered);
      await this.mine();
      await sleep(BLOCK_MS);
    }
  }

  async pass(blocks: number): Promise<void> {
    await this.until("blocks", () => blocks-- === 0);
  }
}
