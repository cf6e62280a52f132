import type { Logger } from "pino";
import { getChainId } from "viem/actions";
import { type Connection, LOCAL_CHAIN_ID } from "#client";
import { summaryOf } from "../faults.ts";
import { Batch } from "../projection/batch.ts";
import { BrokenHistoryError } from "../projection/draft.ts";
import { type Cursor, cursorOf, noteHead, readCheckpoints, rewind } from "../store/cursor.ts";
import type { Store } from "../store/store.ts";
import { auditPage } from "./audit.ts";
import { fetchHeader, fetchRules, type Header, isOnChain, UnsteadyNodeError } from "./node.ts";
import { SegmentFetcher } from "./segments.ts";

export interface SyncLimits {
  /** A reorg of up to this many blocks is undone. A deeper one has the store built again. */
  readonly undoDepth: number;
  /** Within this many blocks of the head, an empty answer must be proven. */
  readonly recentBlocks: number;
  /** How long a chain that is shorter than the store is taken for a node that lags. */
  readonly patienceMs: number;
  /** A backlog is committed once this many events are held in memory. */
  readonly eventsABatch: number;
  /** Or after fetching for this long, so that the store moves with a slow node too. */
  readonly batchMs: number;
}

export const SYNC_LIMITS: SyncLimits = {
  undoDepth: 10_000,
  recentBlocks: 128,
  patienceMs: 5000,
  eventsABatch: 25_000,
  batchMs: 10_000,
};

const HEARTBEAT_MS = 5000;
const REPORT_MS = 10_000;

/** Keeps a store equal to the chain, one pass at a time. It may be dropped at any moment: the store has the cursor. */
export class Follower {
  readonly #store: Store;
  readonly #connection: Connection;
  readonly #log: Logger;
  readonly #limits: SyncLimits;
  readonly #segments: SegmentFetcher;
  /** The first bot that has not been audited since the last unproven range, or since this process began. */
  #unaudited: number | undefined = 1;
  #shortSince: number | undefined;
  #chainChecked = false;

  constructor(store: Store, connection: Connection, log: Logger, limits: SyncLimits = SYNC_LIMITS) {
    this.#store = store;
    this.#connection = connection;
    this.#log = log;
    this.#limits = limits;
    this.#segments = new SegmentFetcher(connection, limits.recentBlocks);
  }

  /** Catches up with the head as it is now. Gives false if there is more to do. */
  async pass(stop?: AbortSignal): Promise<boolean> {
    if (!this.#chainChecked) await this.#requireOurChain();
    const head = await fetchHeader(this.#connection.client, "latest");
    const progress = await this.#store.read((_, found) => Promise.resolve(found));
    const cursor = cursorOf(progress);
    if (cursor && cursor.block >= head.block && cursor.hash !== head.hash) return this.#followShorter(cursor, head);
    this.#shortSince = undefined;
    // Before any logs are asked for, so that the lag shows even if they never come.
    const hasLeapt = progress.head === null || head.block - progress.head > this.#limits.recentBlocks;
    if (hasLeapt || Date.now() - progress.checkedAt > HEARTBEAT_MS) await this.#store.write((db) => noteHead(db, head));
    try {
      if (cursor?.hash === head.hash || head.block < this.#connection.deployment.firstBlock) {
        return !cursor || (await this.#audit(cursor));
      }
      const reached = await this.#catchUp(cursor, head, stop);
      return reached !== undefined && (await this.#audit(reached));
    } catch (error) {
      if (error instanceof BrokenHistoryError) {
        await this.#rewind(undefined, `${error.message} A node withheld logs, or the record's firstBlock is too late`);
      }
      throw error;
    }
  }

  /** Gives the cursor at the head, unless the way there was cut short or so long that the head is stale. */
  async #catchUp(start: Cursor | undefined, head: Header, stop?: AbortSignal): Promise<Cursor | undefined> {
    const times = this.#connection.deployment.parameters;
    const batch = new Batch({ times, rulesOf: (added) => fetchRules(this.#connection, added) });
    const commit = (): Promise<void> => batch.commit(this.#store, { head, undoDepth: this.#limits.undoDepth });
    const until = Date.now() + REPORT_MS;
    let cursor = start;
    while (!stop?.aborted) {
      // What was fetched before a request failed is kept.
      const reached = await this.#fill(batch, cursor, head, stop).finally(commit);
      if (reached === "reorg") {
        await this.#rewind(await this.#findFork(head), "The chain reorganised");
        break;
      }
      cursor = reached;
      if (cursor.block === head.block) return cursor;
      if (Date.now() > until && head.block - cursor.block > this.#limits.recentBlocks) {
        this.#log.info({ block: cursor.block, head: head.block }, "catching up with the chain");
        break;
      }
    }
    return undefined;
  }

  /** Fetches until there is a reason to commit. Gives the last block fetched. */
  async #fill(batch: Batch, start: Cursor | undefined, head: Header, stop?: AbortSignal): Promise<Cursor | "reorg"> {
    const until = Date.now() + this.#limits.batchMs;
    let cursor = start;
    for (;;) {
      const segment = await this.#segments.next(cursor, head);
      if (!segment) return "reorg";
      if (!segment.proven) this.#unaudited = 1;
      await batch.add(segment);
      cursor = segment.to;
      const isDue = batch.eventCount >= this.#limits.eventsABatch || Date.now() >= until;
      if (isDue || cursor.block === head.block || stop?.aborted) return cursor;
    }
  }

  /** A chain that ends before the cursor has been reverted or restarted, or else its node lags. */
  async #followShorter(cursor: Cursor, head: Header): Promise<false> {
    const surelyAnother = head.block === cursor.block || head.time > cursor.time;
    this.#shortSince ??= Date.now();
    if (!surelyAnother && Date.now() - this.#shortSince < this.#limits.patienceMs) return false;
    const fork = await this.#findFork(head);
    // A node that is syncing anew must not cost a public arena its whole store.
    if (!fork && !surelyAnother && this.#connection.deployment.chainId !== LOCAL_CHAIN_ID) {
      throw new UnsteadyNodeError(`The node is at block ${head.block}, and the store at ${cursor.block}.`);
    }
    await this.#rewind(fork, "The chain went back");
    return false;
  }

  /** The newest checkpoint that the chain still has. All older ones are its ancestors, so bisecting finds it. */
  async #findFork(head: Header): Promise<Cursor | undefined> {
    const candidates = (await this.#store.read(readCheckpoints)).filter(({ block }) => block <= head.block);
    let fork: Cursor | undefined;
    for (let [low, high] = [0, candidates.length]; low < high;) {
      const middle = Math.floor((low + high) / 2);
      const candidate = candidates[middle];
      if (candidate && (await isOnChain(this.#connection.client, candidate))) [fork, low] = [candidate, middle + 1];
      else high = middle;
    }
    return fork;
  }

  async #rewind(to: Cursor | undefined, why: string): Promise<void> {
    await this.#requireOurChain();
    await this.#store.write((db, progress) => rewind(db, progress, to));
    this.#log.warn(`${why}, so the store ${to ? `went back to block ${to.block}` : "is being built again"}.`);
  }

  /** One page a pass, so that new blocks never wait for it. Gives false while pages remain. */
  async #audit(cursor: Cursor): Promise<boolean> {
    if (this.#unaudited === undefined) return true;
    try {
      const atCursor = { ...this.#connection, blockNumber: BigInt(cursor.block) };
      this.#unaudited = await auditPage(this.#store, atCursor, this.#unaudited);
    } catch (error) {
      // A difference means nothing if a reorg came between the two readings.
      if (error instanceof BrokenHistoryError && (await isOnChain(this.#connection.client, cursor))) throw error;
      this.#log.debug(`The audit waits: ${summaryOf(error)}`);
    }
    return this.#unaudited === undefined;
  }

  async #requireOurChain(): Promise<void> {
    const [found, ours] = [await getChainId(this.#connection.client), this.#connection.deployment.chainId];
    if (found !== ours) throw new Error(`The node is on chain ${found}, and the arena on chain ${ours}.`);
    this.#chainChecked = true;
  }
}
