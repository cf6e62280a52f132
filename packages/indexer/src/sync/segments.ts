import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "viem";
import type { LogFilter } from "#client";
import type { RawLog } from "../logs.ts";
import type { Segment } from "../projection/batch.ts";
import type { Cursor } from "../store/tables.ts";
import { fetchHeader, fetchLogs, type Header, headerOfLog, isPruned, type LogSources } from "./node.ts";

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

  /** The logs of a range, or nothing if a shorter one may fare better. */
  async tryRange(client: Client, filter: LogFilter, from: number, to: number): Promise<RawLog[] | undefined> {
    try {
      const logs = await fetchLogs(client, filter, from, to);
      this.succeeded(to - from + 1, logs.length);
      return logs;
    } catch (error) {
      if (from === to || isPruned(error)) throw error;
      this.failed(to - from + 1);
      return sleep(PAUSE_AFTER_FAILURE_MS, undefined);
    }
  }

  /** The logs of as much of a range as the node gives at once, and the last block of that. */
  async readFrom(client: Client, filter: LogFilter, from: number, upTo: number): Promise<[RawLog[], to: number]> {
    for (;;) {
      const to = Math.min(from + this.#blocks - 1, upTo);
      const logs = await this.tryRange(client, filter, from, to);
      if (logs) return [logs, to];
    }
  }
}

export interface FetchedSegment extends Segment {
  readonly to: Header;
  /** It is empty, though the chain has long moved on. */
  readonly isUnproven: boolean;
}

/** An earlier answer left out a log of this block. */
export interface Omission {
  readonly missed: number;
}

/** Recent blocks for which the node gave no logs. */
interface QuietSpan {
  readonly from: number;
  readonly to: number;
  /** It is asked for again up to this time. */
  readonly dueAt: number;
}

export interface SegmentSettings {
  readonly client: Client;
  readonly sources: LogSources;
  readonly filter: LogFilter;
  readonly firstBlock: number;
  readonly lagSeconds: number;
}

/**
 * Fetches the logs after the cursor, by ranges. A node that lags answers with the logs that it has, and no error, and
 * behind a balancer the node that gave the header may be another. So an answer proves only the blocks up to its last
 * log, and a segment either ends with a log or is empty. An empty one is asked for again as part of later ranges, which
 * costs no request, and finds such a log before any that builds on it is taken.
 */
export class SegmentFetcher {
  readonly #settings: SegmentSettings;
  readonly #rangeSize = new RangeSize();
  /** Oldest first. */
  #quiet: QuietSpan[] = [];

  constructor(settings: SegmentSettings) {
    this.#settings = settings;
  }

  /** With the cursor at the head, the segment has no blocks. Whether it follows from `after` is not checked. */
  async next(after: Cursor | undefined, head: Header): Promise<FetchedSegment | Omission> {
    const { client, firstBlock, lagSeconds } = this.#settings;
    const [from, now] = [after ? after.block + 1 : firstBlock, Date.now()];
    this.#quiet = this.#quiet.filter(({ to }) => to < from);
    const { end, logs } = await this.#fetchOverlapping(from, head);
    const missed = logs.find((log) => this.#wasQuiet(log));
    if (missed) return { missed: Number(missed.blockNumber) };

    const fresh = logs.filter(({ blockNumber }) => Number(blockNumber) >= from);
    const last = fresh.at(-1);
    this.#quiet = this.#quiet.filter(({ dueAt }) => !last && dueAt > now);
    if (last) return { after, to: await headerOfLog(client, last, end), logs: fresh, isUnproven: false };
    const isOld = head.time - end.time > lagSeconds;
    if (!isOld && from <= end.block) this.#quiet.push({ from, to: end.block, dueAt: now + lagSeconds * 1000 });
    return { after, to: end, logs: [], isUnproven: isOld };
  }

  /** The blocks from `from` on, and as many quiet ones before them as the range has room for. */
  async #fetchOverlapping(from: number, head: Header): Promise<{ end: Header; logs: RawLog[] }> {
    const { client, sources, filter } = this.#settings;
    for (;;) {
      const { blocks } = this.#rangeSize;
      const start = Math.min(from, Math.max(this.#quiet[0]?.from ?? from, head.block - blocks + 1));
      const end = start + blocks > head.block ? head : await fetchHeader(client, start + blocks - 1);
      const logs = start > end.block ? [] : await this.#rangeSize.tryRange(sources.trusted, filter, start, end.block);
      if (logs) return { end, logs };
    }
  }

  #wasQuiet({ blockNumber }: RawLog): boolean {
    return this.#quiet.some(({ from, to }) => from <= Number(blockNumber) && Number(blockNumber) <= to);
  }
}
