import type { Logger } from "pino";
import { getChainId } from "viem/actions";
import { bisectBy, type Connection, LOCAL_CHAIN_ID } from "#client";
import { lookup } from "#rules";
import { readCheckpoints, rewind } from "../store/cursor.ts";
import { emptyPart } from "../store/parts.ts";
import type { Store } from "../store/store.ts";
import type { Cursor, Scope } from "../store/tables.ts";
import { type Header, isOnChain, UnsteadyNodeError } from "./node.ts";

/** Why the store must go back, and the last block that it may keep. */
export interface Setback {
  readonly why: string;
  readonly keepUpTo: number;
}

export interface RewinderSettings {
  /** How long a chain that is shorter than the store is taken for a node that lags. */
  readonly shortChainMs: number;
  readonly onRewind: (to: Cursor | undefined) => void;
}

/** Takes a store back to a block that the chain still has. */
export class Rewinder {
  readonly #store: Store;
  readonly #connection: Connection;
  readonly #log: Logger;
  readonly #settings: RewinderSettings;
  #shortSince: number | undefined;

  constructor(store: Store, connection: Connection, log: Logger, settings: RewinderSettings) {
    this.#store = store;
    this.#connection = connection;
    this.#log = log;
    this.#settings = settings;
  }

  /** The chain reaches as far as the store again. */
  noteLongEnough(): void {
    this.#shortSince = undefined;
  }

  /** A chain that ends before the cursor has been reverted or restarted, or else its node lags. */
  async followShorter(cursor: Cursor, head: Header): Promise<void> {
    const surelyAnother = head.block === cursor.block || head.time > cursor.time;
    this.#shortSince ??= Date.now();
    if (!surelyAnother && Date.now() - this.#shortSince < this.#settings.shortChainMs) return;
    const fork = await this.#findFork(head.block);
    // A node that is syncing anew must not cost a public arena its whole store.
    if (!fork && !surelyAnother && this.#connection.deployment.chainId !== LOCAL_CHAIN_ID) {
      throw new UnsteadyNodeError(`The node is at block ${head.block}, and the store at ${cursor.block}.`);
    }
    await this.#rewind(fork, "The chain went back");
  }

  /** Where no checkpoint is old enough, a part begins again alone. */
  async goBack(scope: Scope, { why, keepUpTo }: Setback): Promise<void> {
    const fork = await this.#findFork(keepUpTo);
    if (fork || scope === "game") return this.#rewind(fork, why);
    await this.#store.write((db, progress) => emptyPart(db, progress, scope));
    this.#log.warn(`${why}, so the store is reading the ${scope} again.`);
  }

  /** The newest checkpoint that the chain still has. All older ones are its ancestors, so bisecting finds it. */
  async #findFork(upTo: number): Promise<Cursor | undefined> {
    const candidates = (await this.#store.read(readCheckpoints)).filter(({ block }) => block <= upTo);
    const isGone = async (at: number) => !(await isOnChain(this.#connection.client, lookup(candidates, at, "block")));
    return candidates[(await bisectBy(0, candidates.length, isGone)) - 1];
  }

  async #rewind(to: Cursor | undefined, why: string): Promise<void> {
    await this.requireOurChain();
    await this.#store.write((db, progress) => rewind(db, progress, to));
    this.#settings.onRewind(to);
    this.#log.warn(`${why}, so the store ${to ? `went back to block ${to.block}` : "is being built again"}.`);
  }

  async requireOurChain(): Promise<void> {
    const [found, ours] = [await getChainId(this.#connection.client), this.#connection.deployment.chainId];
    if (found !== ours) throw new Error(`The node is on chain ${found}, and the arena on chain ${ours}.`);
  }
}
