import type { Logger } from "pino";
import type { Client } from "viem";
import { type Connection, type LogFilter, logFilterOf } from "#client";
import { summaryOf } from "#node";
import { joinFilters } from "../logs.ts";
import type { PartRange } from "../parts/part.ts";
import { Batch, type Segment } from "../projection/batch.ts";
import { BrokenHistoryError, NO_BLOCK } from "../projection/draft.ts";
import { beat, cursorOf } from "../store/cursor.ts";
import { emptyPart, outdatedParts, partCursorsOf } from "../store/parts.ts";
import type { Store } from "../store/store.ts";
import type { Cursor, Progress, Scope } from "../store/tables.ts";
import { Audit } from "./audit.ts";
import { fetchHeader, fetchLeague, type Header, isOnChain, LogSources } from "./node.ts";
import { Rewinder, type Setback } from "./rewinder.ts";
import { type Findings, SecondReading } from "./second-reading.ts";
import { LOGS_A_STEP, SegmentFetcher } from "./segments.ts";
import { partsOf, Trailer } from "./trailers.ts";
import { Troubles } from "./troubles.ts";

export const SYNC_LIMITS = {
  /** A reorg of up to this much of the chain's time is undone. A deeper one has the store built again. */
  undoSeconds: 12 * 3600,
  /** For this long, blocks are read again and again, in case a node lagged or left a log out. */
  lagSeconds: 60,
  /** How long a chain that is shorter than the store is taken for a node that lags. */
  shortChainMs: 5000,
  /** A node that fails the same request for this long is a problem. */
  stuckMs: 30_000,
  /** A backlog is committed once this many events are held in memory. */
  eventsABatch: 20_000,
  /** Or after fetching for this long, so that the store moves with a slow node too. */
  batchMs: 10_000,
};
export type SyncLimits = Readonly<typeof SYNC_LIMITS>;

const HEARTBEAT_MS = 5000;
const REPORT_MS = 10_000;
/** How long new blocks may wait for a part that reads its past. */
const PART_MS = 3000;
/** In each cycle of passes, one is the audit's and one the second reading's. */
const CYCLE = { passes: 4, audit: 0, secondReading: 2 };
/** As shares of `lagSeconds`: the least time between second readings, and the most where passes are rare. */
const SECOND_READING_GAP = { least: 1 / 12, most: 1 / 2 };
/** If logs still do not fit after this many tries, what is missing may be older than the audit could tell. */
const BREAKS_A_REBUILD = 20;

export interface Nodes extends Connection {
  /** A client for each further endpoint. */
  readonly witnesses?: readonly Client[] | undefined;
}

interface Look {
  readonly head: Header;
  readonly auditIsDue: boolean;
  readonly stop: AbortSignal | undefined;
}

/**
 * Keeps a store equal to the chain, one pass at a time. It may be dropped at any moment: the store has the cursor.
 * An idle pass is at most three requests: the head, the logs, and either the cursor's block or a step of the audit.
 */
export class Follower {
  readonly #store: Store;
  readonly #connection: Connection;
  readonly #log: Logger;
  readonly #limits: SyncLimits;
  readonly #sources: LogSources;
  readonly #segments: SegmentFetcher;
  readonly #trailers: readonly Trailer[];
  readonly #secondReading: SecondReading;
  readonly #audit: Audit;
  readonly #troubles: Troubles;
  readonly #rewinder: Rewinder;
  #passes = 0;
  #chainChecked = false;
  #readAgainAt = Date.now();
  #wasAtHead = false;
  /** What this pass has read so far, unless that is too much to keep for the parts. */
  #read: PartRange | "too much" | undefined;

  constructor(store: Store, { witnesses = [], ...connection }: Nodes, log: Logger, limits: SyncLimits = SYNC_LIMITS) {
    const { client, deployment } = connection;
    const parts = partsOf(deployment);
    const filters = new Map<Scope, LogFilter>([["game", logFilterOf(deployment)]]);
    for (const { name, filter } of parts) filters.set(name, filter);
    this.#store = { ...store, write: (queries) => this.#noteFailure(store.write(queries)) };
    this.#connection = connection;
    this.#log = log;
    this.#limits = limits;
    this.#sources = new LogSources(client, witnesses);
    const nodes = { client, sources: this.#sources, lagSeconds: limits.lagSeconds };
    const filter = joinFilters([...filters.values()]);
    this.#segments = new SegmentFetcher({ ...nodes, filter, firstBlock: deployment.firstBlock });
    this.#trailers = parts.map((part) => new Trailer(part, { ...nodes, write: this.#store.write }));
    this.#secondReading = new SecondReading({ ...nodes, store: this.#store, filters });
    this.#audit = new Audit(store, connection, (error) => log.debug(`The audit waits: ${summaryOf(error)}`));
    this.#troubles = new Troubles(limits.stuckMs);
    const onRewind = (to: Cursor | undefined): void => {
      this.#audit.forgetAfter(to?.block);
      for (const trailer of this.#trailers) trailer.forget();
    };
    this.#rewinder = new Rewinder(this.#store, connection, log, { shortChainMs: limits.shortChainMs, onRewind });
  }

  /** What keeps the store from following, though the node answers. */
  get problem(): string | undefined {
    return this.#troubles.problem;
  }

  /** Catches up with the head as it is now. Gives false if there is more to do. */
  async pass(stop?: AbortSignal): Promise<boolean> {
    if (!this.#chainChecked) await this.#rewinder.requireOurChain();
    this.#chainChecked = true;
    const head = await fetchHeader(this.#connection.client, "latest");
    const progress = await this.#progress();
    const cursor = cursorOf(progress);
    if (cursor && cursor.block >= head.block && cursor.hash !== head.hash) {
      await this.#rewinder.followShorter(cursor, head);
      return false;
    }
    this.#rewinder.noteLongEnough();
    // Before any logs are asked for, so that the lag shows even if they never come.
    const isStale = progress.head === null || Date.now() - progress.checkedAt > HEARTBEAT_MS;
    const beatIsDue = isStale || progress.problem !== (this.problem ?? null);
    if (beatIsDue && !this.#troubles.cannotWrite) await this.#beat(head);
    if (head.block < this.#connection.deployment.firstBlock) return true;
    for (const part of outdatedParts(progress, this.#connection.deployment)) {
      await this.#store.write((db, now) => emptyPart(db, now, part));
    }

    const problem = this.problem;
    const isDone = await this.#look(cursor, head, stop);
    const couldNotWrite = this.#troubles.cannotWrite;
    this.#troubles.writesAgain();
    if (couldNotWrite || this.problem !== problem) await this.#beat(head);
    return isDone;
  }

  async #look(cursor: Cursor | undefined, head: Header, stop: AbortSignal | undefined): Promise<boolean> {
    const turn = ++this.#passes % CYCLE.passes;
    const isSecondReadings = turn === CYCLE.secondReading;
    const { short, isQuiet } =
      cursor && this.#secondReadingIsDue(isSecondReadings) ? await this.#readAgain(cursor, head) : {};
    if (short) return false;

    const auditIsDue = turn === CYCLE.audit;
    this.#read = undefined;
    const reached = isQuiet && isSecondReadings ? cursor : await this.#followGame(cursor, { head, auditIsDue, stop });
    this.#wasAtHead = reached !== undefined;
    const level = await this.#followParts(head, stop);
    if (reached && level.includes("game") && (auditIsDue || this.#audit.isUrgent))
      await this.#auditAt(reached, head, level);
    return reached?.block === head.block && level.length > this.#trailers.length && !this.#audit.isUrgent;
  }

  async #followGame(cursor: Cursor | undefined, look: Look): Promise<Cursor | undefined> {
    const reached = await this.#catchUp(cursor, look).catch(async (error: unknown) => {
      await this.#failed("game", cursor, look.head, error);
      throw error;
    });
    this.#troubles.moved("game", reached !== undefined);
    return reached;
  }

  /** Gives the cursor, unless the way to the head was cut short or so long that the head is stale. */
  async #catchUp(start: Cursor | undefined, look: Look): Promise<Cursor | undefined> {
    const { head, stop } = look;
    const batch = new Batch(this.#connection.deployment, (added) => fetchLeague(this.#connection, added));
    const commit = (): Promise<void> => batch.commit(this.#store, { head, undoSeconds: this.#limits.undoSeconds });
    const until = Date.now() + REPORT_MS;
    let cursor = start;
    while (!stop?.aborted) {
      // What was fetched before a request failed is kept.
      const reached = await this.#fill(batch, cursor, look).finally(commit);
      if ("why" in reached) {
        await this.#rewinder.goBack("game", reached);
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
        if (to.hash === cursor.hash || (isIdle && auditIsDue && !this.#troubles.differs)) return cursor;
        // Checked last, so that a reorg during the fetch cannot go unnoticed.
        const follows = await isOnChain(this.#connection.client, cursor);
        if (!follows) return { why: "The chain reorganised", keepUpTo: head.block };
      }
      if (segment.isUnproven) this.#audit.urge();
      await batch.add(segment);
      this.#keepForParts(segment);
      cursor = to;
      const isDue = batch.eventCount >= this.#limits.eventsABatch || Date.now() >= until;
      if (isDue || cursor.block === head.block || stop?.aborted) return cursor;
    }
  }

  #keepForParts({ after, to, logs }: Segment): void {
    if (this.#read === "too much") return;
    const from = this.#read?.from ?? (after ? after.block + 1 : this.#connection.deployment.firstBlock);
    const all = [...(this.#read?.logs ?? []), ...logs];
    this.#read = all.length > LOGS_A_STEP ? "too much" : { from, to, logs: all };
  }

  /** Gives the scopes that stand at the game's cursor. A part that fails holds up no other, and is tried at the next pass. */
  async #followParts(head: Header, stop: AbortSignal | undefined): Promise<Scope[]> {
    const progress = await this.#progress();
    const [to, cursors] = [cursorOf(progress), partCursorsOf(progress, this.#connection.deployment)];
    if (!to || stop?.aborted) return [];
    const read = typeof this.#read === "object" && this.#read.to.hash === to.hash ? this.#read : undefined;
    const level: Scope[] = ["game"];
    for (const trailer of this.#trailers) {
      const { name } = trailer.part;
      // Its receipts would hold up a backlog of the game, which players are waiting for.
      if (name === "ledger" && !this.#wasAtHead) continue;
      const until = Date.now() + PART_MS;
      const isTimeUp = (): boolean => Date.now() > until || stop?.aborted === true;
      try {
        const isLevel = await trailer.catchUp(cursors[name], { to, read, isTimeUp });
        this.#troubles.moved(name, isLevel);
        if (isLevel) level.push(name);
        else this.#log.info({ block: cursors[name]?.block, head: to.block }, `catching up with the ${name}`);
      } catch (error) {
        if (this.#troubles.cannotWrite) throw error;
        await this.#failed(name, cursors[name], head, error);
        this.#log[this.problem ? "warn" : "debug"](`The ${name} must wait: ${summaryOf(error)}`);
        // The store may have gone back.
        if (error instanceof BrokenHistoryError) return [];
      }
    }
    return level;
  }

  #secondReadingIsDue(isItsTurn: boolean): boolean {
    const gapMs = 1000 * this.#limits.lagSeconds * SECOND_READING_GAP[isItsTurn ? "least" : "most"];
    return this.#wasAtHead && Date.now() - this.#readAgainAt >= gapMs;
  }

  /** Goes back to before a reading that lacked a log. A failure here does not stop the store. */
  async #readAgain(cursor: Cursor, head: Header, isSearching = false): Promise<Findings> {
    this.#readAgainAt = Date.now();
    const findings = await this.#secondReading
      .turn(cursor.block, head, isSearching)
      .catch((error: unknown): Findings => {
        this.#log.debug(`The second reading waits: ${summaryOf(error)}`);
        return {};
      });
    const { short } = findings;
    if (short)
      await this.#rewinder.goBack(short.scope, { why: "A node had left out a log", keepUpTo: short.firstBlock - 1 });
    return findings;
  }

  /** One step a pass, so that new blocks never wait for it. */
  async #auditAt(cursor: Cursor, head: Header, level: readonly Scope[]): Promise<void> {
    const difference = await this.#audit.step(cursor, level);
    if (!difference) {
      this.#troubles.differs &&= this.#audit.isUrgent;
      return;
    }
    // A difference means nothing if a reorg came between the two readings.
    if (!(await isOnChain(this.#connection.client, cursor))) return;
    const { scope, error } = difference;
    this.#troubles.differs = true;
    this.#audit.urge();
    await this.#mend(scope, head, error, Math.min(error.soundAt ?? Infinity, this.#audit.soundAt(scope)));
    throw error;
  }

  /** Logs that do not fit were not stored. At first it is enough to ask again, since the gap may lie among them. */
  async #failed(scope: Scope, from: Cursor | undefined, head: Header, error: unknown): Promise<void> {
    const breaks = this.#troubles.failed(scope, from?.block, error);
    if (!(error instanceof BrokenHistoryError)) return;
    const soundAt = error.soundAt ?? (breaks % BREAKS_A_REBUILD === 0 ? NO_BLOCK : this.#audit.soundAt(scope));
    const mayStay = breaks === 1 || (error.soundAt ?? -Infinity) >= (from?.block ?? NO_BLOCK);
    await this.#mend(scope, head, error, mayStay ? undefined : soundAt);
  }

  /** Looks for the missing log, and failing that tries another node, from a block at which the store was sound. */
  async #mend(scope: Scope, head: Header, { message }: BrokenHistoryError, soundAt: number | undefined): Promise<void> {
    const cursor = cursorOf(await this.#progress());
    if (cursor && (await this.#readAgain(cursor, head, true)).short) return;
    this.#sources.distrust();
    if (soundAt === undefined) return;
    const why = `${message} A node withheld logs, or the record's firstBlock is too late`;
    await this.#rewinder.goBack(scope, { why, keepUpTo: soundAt });
  }

  #progress(): Promise<Progress> {
    return this.#store.read((_, progress) => Promise.resolve(progress));
  }

  #beat(head: Header): Promise<void> {
    return this.#store.write((db) => beat(db, head, this.problem ?? null));
  }

  #noteFailure<Result>(writing: Promise<Result>): Promise<Result> {
    return writing.catch((error: unknown) => {
      this.#troubles.writeFailed(error);
      throw error;
    });
  }
}
