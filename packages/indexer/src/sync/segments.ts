import { setTimeout as sleep } from "node:timers/promises";
import * as Bloom from "ox/Bloom";
import { type Client, numberToHex, zeroHash } from "viem";
import type { Connection } from "#client";
import { type LogFilter, logFilter, matchesFilter, type RawLog } from "../projection/events.ts";
import type { Segment } from "../projection/batch.ts";
import type { Cursor } from "../store/cursor.ts";
import { fetchHeader, fetchLogs, type Header, isOnChain, UnsteadyNodeError } from "./node.ts";

const BLOCKS_A_WALK = 8;
const PAUSE_AFTER_FAILURE_MS = 50;
const FIRST_RANGE = 2000;
const LONGEST_RANGE = 100_000;
/** About this many logs are fetched and projected at once, which bounds memory and how long the API waits. */
export const LOGS_A_STEP = 2000;
const SUCCESSES_BEFORE_GROWING = 8;

/** How many blocks to ask for at once. Nodes word their limits in many ways, so any failure halves it. */
export class RangeSize {
  #blocks = FIRST_RANGE;
  #successesOwed = 0;

  get blocks(): number {
    return this.#blocks;
  }

  failed(asked: number): void {
    this.#blocks = Math.ceil(asked / 2);
    this.#successesOwed = SUCCESSES_BEFORE_GROWING;
  }

  succeeded(asked: number, logs: number): void {
    if (logs > LOGS_A_STEP) this.#blocks = Math.ceil((asked * LOGS_A_STEP) / logs);
    else if (this.#successesOwed > 0) this.#successesOwed--;
    else if (asked === this.#blocks && logs < LOGS_A_STEP / 2) this.#blocks = Math.min(2 * asked, LONGEST_RANGE);
  }
}

export interface FetchedSegment extends Segment {
  /** Whether the answers themselves show that no log is missing. */
  readonly proven: boolean;
}

/**
 * Fetches the logs after the cursor. A node that lags answers a range with the logs that it has, and no error, and
 * behind a balancer the node that gave the header may be another. So an answer proves only the blocks up to its last
 * log. Recent blocks beyond that are proven one by one, by their blooms or their hashes. For old blocks that would take
 * too long: they are marked as unproven, for the audit.
 */
export class SegmentFetcher {
  readonly #client: Client;
  readonly #firstBlock: number;
  readonly #filter: LogFilter;
  readonly #recentBlocks: number;
  readonly #rangeSize = new RangeSize();

  constructor({ client, deployment }: Connection, recentBlocks: number) {
    this.#client = client;
    this.#firstBlock = deployment.firstBlock;
    this.#filter = logFilter(deployment);
    this.#recentBlocks = recentBlocks;
  }

  /** Gives `undefined` if the chain no longer has the cursor's block. */
  async next(after: Cursor | undefined, head: Header): Promise<FetchedSegment | undefined> {
    const from = after ? after.block + 1 : this.#firstBlock;
    const fetched = await this.#fetchFrom(from, head);
    // Checked last, so that a reorg during the fetch cannot go unnoticed.
    const follows = !after || fetched.parentHash === after.hash || (await isOnChain(this.#client, after));
    return follows ? { after, ...fetched } : undefined;
  }

  async #fetchFrom(from: number, head: Header): Promise<Omit<FetchedSegment, "after"> & { parentHash?: string }> {
    const lastOld = head.block - this.#recentBlocks;
    if (head.block - from >= BLOCKS_A_WALK || from <= lastOld) {
      const { end, logs } = await this.#fetchRange(from, from <= lastOld ? lastOld : head.block, head);
      const last = await this.#headerOfLast(logs, end);
      if (from <= lastOld) return { to: end, logs, proven: last === end };
      if (last) return { to: last, logs, proven: true };
    }
    return { ...(await this.#walk(from, head)), proven: true };
  }

  async #fetchRange(from: number, most: number, head: Header): Promise<{ end: Header; logs: RawLog[] }> {
    for (;;) {
      const blocks = Math.min(this.#rangeSize.blocks, most - from + 1);
      const end = await this.#header(from + blocks - 1, head);
      try {
        const range = { fromBlock: numberToHex(from), toBlock: numberToHex(end.block) };
        const logs = await fetchLogs(this.#client, { ...this.#filter, ...range });
        this.#rangeSize.succeeded(blocks, logs.length);
        return { end, logs };
      } catch (error) {
        if (blocks === 1) throw error;
        this.#rangeSize.failed(blocks);
        await sleep(PAUSE_AFTER_FAILURE_MS);
      }
    }
  }

  /** The block of an answer's last log. Its hash shows that the answer came from our chain. */
  async #headerOfLast(logs: readonly RawLog[], end: Header): Promise<Header | undefined> {
    const log = logs.at(-1);
    if (!log) return undefined;
    const header = await this.#header(Number(log.blockNumber), end);
    if (header.hash !== log.blockHash) throw new UnsteadyNodeError(`The logs of block ${header.block} are a fork's.`);
    return header;
  }

  async #walk(from: number, head: Header): Promise<{ to: Header; logs: RawLog[]; parentHash: string }> {
    const first = await this.#header(from, head);
    const logs = await this.#logsOf(first);
    let to = first;
    while (to.block < Math.min(head.block, from + BLOCKS_A_WALK - 1)) {
      const next = await this.#header(to.block + 1, head);
      // Blocks that Hardhat mines in bulk name no parent.
      if (next.parentHash !== to.hash && next.parentHash !== zeroHash) break;
      logs.push(...(await this.#logsOf(next)));
      to = next;
    }
    return { to, logs, parentHash: first.parentHash };
  }

  /** Asks for all of the block's logs: its bloom says that it has some, so an empty answer is a wrong one. */
  async #logsOf({ block, hash, logsBloom }: Header): Promise<RawLog[]> {
    const mayHold = (wanted: readonly `0x${string}`[]): boolean => wanted.some((one) => Bloom.contains(logsBloom, one));
    if (!mayHold(this.#filter.address) || !mayHold(this.#filter.topics[0])) return [];
    const logs = await fetchLogs(this.#client, { blockHash: hash });
    if (logs.length === 0) throw new UnsteadyNodeError(`The node lacks the logs of block ${block}.`);
    return logs.filter((log) => matchesFilter(this.#filter, log));
  }

  async #header(block: number, known: Header): Promise<Header> {
    return block === known.block ? known : fetchHeader(this.#client, block);
  }
}
