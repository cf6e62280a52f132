import { setTimeout as sleep } from "node:timers/promises";
import { type Client, numberToHex } from "viem";
import { type Connection, type LogFilter, logFilterOf } from "#client";
import type { RawLog, Segment } from "../projection/batch.ts";
import type { Cursor } from "../store/cursor.ts";
import { fetchHeader, fetchLogs, type Header, UnsteadyNodeError } from "./node.ts";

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
  readonly to: Header;
  /** It is empty, and too old to be asked for again. Only the audit can tell whether that is right. */
  readonly isUnproven: boolean;
}

/** An earlier answer left out a log of this block. */
export interface Omission {
  readonly missed: number;
}

/** Recent blocks for which the node gave no logs. */
interface QuietSpan {
  from: number;
  readonly to: number;
  /** An answer from this time on is the last word. */
  readonly dueAt: number;
}

/**
 * Fetches the logs after the cursor, by ranges. A node that lags answers with the logs that it has, and no error, and
 * behind a balancer the node that gave the header may be another. So an answer proves only the blocks up to its last
 * log, and a segment either ends with a log or is empty. An empty one is asked for again until the lag must be over: as
 * part of later ranges, which costs no request, or by itself if the node allows no range so long.
 */
export class SegmentFetcher {
  readonly #client: Client;
  readonly #firstBlock: number;
  readonly #filter: LogFilter;
  readonly #lagSeconds: number;
  readonly #rangeSize = new RangeSize();
  /** Oldest first. */
  #quiet: QuietSpan[] = [];

  constructor({ client, deployment }: Connection, lagSeconds: number) {
    this.#client = client;
    this.#firstBlock = deployment.firstBlock;
    this.#filter = logFilterOf(deployment);
    this.#lagSeconds = lagSeconds;
  }

  /** With the cursor at the head, the segment has no blocks. Whether it follows from `after` is not checked. */
  async next(after: Cursor | undefined, head: Header): Promise<FetchedSegment | Omission> {
    const [from, now] = [after ? after.block + 1 : this.#firstBlock, Date.now()];
    this.#quiet = this.#quiet.filter(({ to }) => to < from);
    const { start, end, logs } = await this.#fetchOverlapping(from, head);
    const missed = (await this.#fetchOverdue(start, now)) ?? logs.find((log) => this.#wasQuiet(log));
    if (missed) return { missed: Number(missed.blockNumber) };

    const fresh = logs.filter(({ blockNumber }) => Number(blockNumber) >= from);
    const last = fresh.at(-1);
    this.#quiet = this.#quiet.filter((span) => span.from < start || (!last && span.dueAt > now));
    if (last) return { after, to: await this.#headerOf(last, end), logs: fresh, isUnproven: false };
    const isOld = head.time - end.time > this.#lagSeconds;
    if (!isOld && from <= end.block) this.#quiet.push({ from, to: end.block, dueAt: now + this.#lagSeconds * 1000 });
    return { after, to: end, logs: [], isUnproven: isOld };
  }

  /** The blocks from `from` on, and as many quiet ones before them as the range has room for. */
  async #fetchOverlapping(from: number, head: Header): Promise<{ start: number; end: Header; logs: RawLog[] }> {
    for (;;) {
      const { blocks } = this.#rangeSize;
      const start = Math.min(from, Math.max(this.#quiet[0]?.from ?? from, head.block - blocks + 1));
      const end = await this.#header(Math.min(start + blocks - 1, head.block), head);
      const logs = start > end.block ? [] : await this.#tryRange(start, end.block);
      if (logs) return { start, end, logs };
    }
  }

  /** Asks for the spans that are due and begin before `start`. Gives the first log that they turn out to have. */
  async #fetchOverdue(start: number, now: number): Promise<RawLog | undefined> {
    for (let span = this.#quiet[0]; span && span.from < start && span.dueAt <= now; span = this.#quiet[0]) {
      const to = Math.min(span.to, span.from + this.#rangeSize.blocks - 1);
      const logs = await this.#tryRange(span.from, to);
      if (logs?.[0]) return logs[0];
      if (logs) span.from = to + 1;
      if (span.from > span.to) this.#quiet.shift();
    }
    return undefined;
  }

  /** Gives nothing if a shorter range may fare better. */
  async #tryRange(from: number, to: number): Promise<RawLog[] | undefined> {
    const range = { fromBlock: numberToHex(from), toBlock: numberToHex(to) };
    try {
      const logs = await fetchLogs(this.#client, { ...this.#filter, ...range });
      this.#rangeSize.succeeded(to - from + 1, logs.length);
      return logs;
    } catch (error) {
      if (from === to) throw error;
      this.#rangeSize.failed(to - from + 1);
      return sleep(PAUSE_AFTER_FAILURE_MS, undefined);
    }
  }

  #wasQuiet({ blockNumber }: RawLog): boolean {
    return this.#quiet.some(({ from, to }) => from <= Number(blockNumber) && Number(blockNumber) <= to);
  }

  /** The block of an answer's last log. Its hash shows that the answer came from our chain. */
  async #headerOf(log: RawLog, known: Header): Promise<Header> {
    const header = await this.#header(Number(log.blockNumber), known);
    if (header.hash !== log.blockHash) throw new UnsteadyNodeError(`The logs of block ${header.block} are a fork's.`);
    return header;
  }

  async #header(block: number, known: Header): Promise<Header> {
    return block === known.block ? known : fetchHeader(this.#client, block);
  }
}
