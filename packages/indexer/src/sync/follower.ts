import type { Logger } from "pino";
import { getChainId } from "viem/actions";
import { type Connection, LOCAL_CHAIN_ID } from "#client";
import { causesOf, PrunedHistoryError, summaryOf } from "#node";
import { isDiskFull } from "../faults.ts";
import { Batch } from "../projection/batch.ts";
import { BrokenHistoryError } from "../projection/draft.ts";
import { beat, type Cursor, cursorOf, readCheckpoints, rewind } from "../store/cursor.ts";
import type { Store } from "../store/store.ts";
import { Audit } from "./audit.ts";
import { fetchHeader, fetchLeague, type Header, isOnChain, UnsteadyNodeError } from "./node.ts";
import { SegmentFetcher } from "./segments.ts";

export interface SyncLimits {
  /** A reorg of up to this much of the chain's time is undone. A deeper one has the store built again. */
  readonly undoSeconds: number;
  /** For this long, blocks that seemed to have no logs are asked for again, in case the node lagged. */
  readonly lagSeconds: number;
  /** How long a chain that is shorter than the store is taken for a node that lags. */
  readonly patienceMs: number;
  /** A backlog is committed once this many events are held in memory. */
  readonly eventsABatch: number;
  /** Or after fetching for this long, so that the store moves with a slow node too. */
  readonly batchMs: number;
}

export const SYNC_LIMITS: SyncLimits = {
  undoSeconds: 12 * 3600,
  lagSeconds: 60,
  patienceMs: 5000,
  eventsABatch: 25_000,
  batchMs: 10_000,
};

const HEARTBEAT_MS = 5000;
const REPORT_MS = 10_000;
const PASSES_AN_AUDIT = 4;

/** These are published, so they name no path or URL. */
const PROBLEMS = {
  diskFull: "The store cannot be written, because its disk is full.",
  unwritable: "The store cannot be written.",
  withheld: "The node has withheld logs: the store differs from the arena.",
  pruned: "The node has pruned the logs that the store needs. Add an endpoint that keeps them.",
};

/** Why the store must go back, and the last block that it may keep. */
interface Setback {
  readonly why: string;
  readonly keepUpTo: number;
}

interface Look {
  readonly head: Header;
  readonly auditIsDue: boolean;
  readonly stop: AbortSignal | undefined;
}

/**
 * Keeps a store equal to the chain, one pass at a time. It may be dropped at any moment: the store has the cursor.
 * An idle pass is three requests: the head, the logs, and either the cursor's block or a step of the audit.
 */
export class Follower {
  readonly #store: Store;
  readonly #connection: Connection;
  readonly #log: Logger;
  readonly #limits: SyncLimits;
  readonly #segments: SegmentFetcher;
  readonly #audit: Audit;
  #passes = 0;
  #shortSince: number | undefined;
  #chainChecked = false;
  #writeProblem: string | undefined;
  #lacksLogs = false;
  #isPruned = false;

  constructor(store: Store, connection: Connection, log: Logger, limits: SyncLimits = SYNC_LIMITS) {
    this.#store = store;
    this.#connection = connection;
    this.#log = log;
    this.#limits = limits;
    this.#segments = new SegmentFetcher(connection, limits.lagSeconds);
    this.#audit = new Audit(store, connection);
  }

  /** What keeps the store from following, though the node answers. Other processes see only that the heartbeat stops. */
  get problem(): string | undefined {
    if (this.#isPruned) return PROBLEMS.pruned;
    return this.#writeProblem ?? (this.#lacksLogs ? PROBLEMS.withheld : undefined);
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
    const beatIsDue = progress.head === null || Date.now() - progress.checkedAt > HEARTBEAT_MS;
    if (beatIsDue && !this.problem) await this.#write((db) => beat(db, head));
    if (head.block < this.#connection.deployment.firstBlock) return true;

    const auditIsDue = ++this.#passes % PASSES_AN_AUDIT === 0;
    const reached = await this.#catchUp(cursor, { head, auditIsDue, stop }).catch(async (error: unknown) => {
      if (error instanceof BrokenHistoryError) await this.#mend(error, undefined);
      this.#isPruned ||= causesOf(error).some((cause) => cause instanceof PrunedHistoryError);
      throw error;
    });
    this.#isPruned = false;
    if (reached && (auditIsDue || this.#audit.isUrgent)) await this.#auditAt(reached);
    if (this.#writeProblem) await this.#write((db) => beat(db, head));
    this.#writeProblem = undefined;
    return reached?.block === head.block && !this.#audit.isUrgent;
  }

  /** Gives the cursor, unless the way to the head was cut short or so long that the head is stale. */
  async #catchUp(start: Cursor | undefined, look: Look): Promise<Cursor | undefined> {
    const { head, stop } = look;
    const batch = new Batch(this.#connection.deployment, (added) => fetchLeague(this.#connection, added));
    const store = { ...this.#store, write: this.#write };
    const commit = (): Promise<void> => batch.commit(store, { head, undoSeconds: this.#limits.undoSeconds });
    const until = Date.now() + REPORT_MS;
    let cursor = start;
    while (!stop?.aborted) {
      // What was fetched before a request failed is kept.
      const reached = await this.#fill(batch, cursor, look).finally(commit);
      if ("why" in reached) {
        await this.#rewind(await this.#findFork(reached.keepUpTo), reached.why);
        break;
      }
      if (reached === cursor || reached.block === head.block) return reached;
      cursor = reached;
      if (Date.now() > until) {
        this.#log.info({ block: cursor.block, head: head.block }, "catching up with the chain");
        break;
      }
    }
    return undefined;
  }

  /** Fetches until there is a reason to commit. Gives the last block fetched. */
  async #fill(batch: Batch, start: Cursor | undefined, { head, auditIsDue, stop }: Look): Promise<Cursor | Setback> {
    const until = Date.now() + this.#limits.batchMs;
    let cursor = start;
    for (;;) {
      const segment = await this.#segments.next(cursor, head);
      if ("missed" in segment) return { why: "A log came late", keepUpTo: segment.missed - 1 };
      const { to, logs } = segment;
      if (cursor && to.parentHash !== cursor.hash) {
        const isIdle = cursor === start && logs.length === 0 && to === head;
        // With nothing new, the cursor can wait a pass, and leave its request to the audit. Not after a mend:
        // the store is sound at its old cursor, and an audit there would call the fault gone.
        if (to.hash === cursor.hash || (isIdle && auditIsDue && !this.#lacksLogs)) return cursor;
        // Checked last, so that a reorg during the fetch cannot go unnoticed.
        const follows = await isOnChain(this.#connection.client, cursor);
        if (!follows) return { why: "The chain reorganised", keepUpTo: head.block };
      }
      if (segment.isUnproven) this.#audit.urge();
      await batch.add(segment);
      cursor = to;
      const isDue = batch.eventCount >= this.#limits.eventsABatch || Date.now() >= until;
      if (isDue || cursor.block === head.block || stop?.aborted) return cursor;
    }
  }

  /** A chain that ends before the cursor has been reverted or restarted, or else its node lags. */
  async #followShorter(cursor: Cursor, head: Header): Promise<false> {
    const surelyAnother = head.block === cursor.block || head.time > cursor.time;
    this.#shortSince ??= Date.now();
    if (!surelyAnother && Date.now() - this.#shortSince < this.#limits.patienceMs) return false;
    const fork = await this.#findFork(head.block);
    // A node that is syncing anew must not cost a public arena its whole store.
    if (!fork && !surelyAnother && this.#connection.deployment.chainId !== LOCAL_CHAIN_ID) {
      throw new UnsteadyNodeError(`The node is at block ${head.block}, and the store at ${cursor.block}.`);
    }
    await this.#rewind(fork, "The chain went back");
    return false;
  }

  /** The newest checkpoint that the chain still has. All older ones are its ancestors, so bisecting finds it. */
  async #findFork(upTo: number): Promise<Cursor | undefined> {
    const candidates = (await this.#store.read(readCheckpoints)).filter(({ block }) => block <= upTo);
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
    await this.#write((db, progress) => rewind(db, progress, to));
    this.#audit.forgetAfter(to?.block);
    this.#log.warn(`${why}, so the store ${to ? `went back to block ${to.block}` : "is being built again"}.`);
  }

  /** One step a pass, so that new blocks never wait for it. */
  async #auditAt(cursor: Cursor): Promise<void> {
    try {
      await this.#audit.step(cursor.block);
      if (!this.#audit.isUrgent) this.#lacksLogs = false;
    } catch (error) {
      // A difference means nothing if a reorg came between the two readings.
      if (error instanceof BrokenHistoryError && (await isOnChain(this.#connection.client, cursor))) {
        await this.#mend(error, await this.#findFork(this.#audit.soundAt));
        throw error;
      }
      this.#log.debug(`The audit waits: ${summaryOf(error)}`);
    }
  }

  async #mend({ message }: BrokenHistoryError, sound: Cursor | undefined): Promise<void> {
    this.#lacksLogs = true;
    this.#audit.urge();
    await this.#rewind(sound, `${message} A node withheld logs, or the record's firstBlock is too late`);
  }

  readonly #write: Store["write"] = (queries) =>
    this.#store.write(queries).catch((error: unknown) => {
      if (error instanceof BrokenHistoryError) throw error;
      this.#writeProblem = isDiskFull(error) ? PROBLEMS.diskFull : PROBLEMS.unwritable;
      throw error;
    });

  async #requireOurChain(): Promise<void> {
    const [found, ours] = [await getChainId(this.#connection.client), this.#connection.deployment.chainId];
    if (found !== ours) throw new Error(`The node is on chain ${found}, and the arena on chain ${ours}.`);
    this.#chainChecked = true;
  }
}
