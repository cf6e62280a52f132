import type { Connection } from "#client";
import { lookup } from "#rules";
import { BrokenHistoryError, NO_BLOCK } from "../projection/draft.ts";
import type { Store } from "../store/store.ts";
import type { Cursor, Scope } from "../store/tables.ts";
import { type Check, checksOf, type Sides } from "./checks.ts";

interface Round {
  readonly check: Check;
  /** Those that are left. */
  pages: unknown[];
  beganAt: number;
  /** Where the last whole round began. */
  soundAt: number;
  isOwed: boolean;
}

export interface Difference {
  readonly scope: Scope;
  readonly error: BrokenHistoryError;
}

/**
 * Holds the store against the contracts' views, round and round. That finds a log which every node withholds each time,
 * as no second reading can. The checks take turns, so that one with many pages keeps no other waiting.
 */
export class Audit {
  readonly #store: Store;
  readonly #connection: Connection;
  readonly #rounds: readonly Round[];
  readonly #onFailure: (error: unknown) => void;
  #turn = 0;

  /** @param onFailure Is told of a page that could not be read. It is tried again at its check's next turn. */
  constructor(store: Store, connection: Connection, onFailure: (error: unknown) => void) {
    this.#store = store;
    this.#connection = connection;
    this.#onFailure = onFailure;
    const unstarted = { beganAt: NO_BLOCK, soundAt: NO_BLOCK, isOwed: true };
    this.#rounds = checksOf(connection.deployment).map((check) => ({ check, pages: [], ...unstarted }));
  }

  /** A whole round is owed, as it is when the process begins. */
  get isUrgent(): boolean {
    return this.#rounds.some(({ isOwed }) => isOwed);
  }

  /** The last whole rounds found no event missing up to this block. The ledger is as sound as the game. */
  soundAt(scope: Scope): number {
    const rounds = this.#rounds.filter(({ check }) => check.scope === (scope === "ledger" ? "game" : scope));
    return Math.min(...rounds.map(({ soundAt }) => soundAt));
  }

  urge(): void {
    for (const round of this.#rounds) [round.isOwed, round.pages] = [true, []];
  }

  /** For when the store has gone back. */
  forgetAfter(block = NO_BLOCK): void {
    for (const round of this.#rounds) {
      round.beganAt = Math.min(round.beganAt, block);
      round.soundAt = Math.min(round.soundAt, block);
    }
  }

  /**
   * Turns a page of each check that owes a round, or else of the next one in turn that has a page.
   * @param level The scopes that stand at the cursor.
   */
  async step({ block, time }: Cursor, level: readonly Scope[]): Promise<Difference | undefined> {
    const sides = { read: this.#store.read, chain: { ...this.#connection, blockNumber: BigInt(block) }, time };
    const ready = this.#rounds.filter(({ check }) => level.includes(check.scope));
    const owing = ready.filter(({ isOwed }) => isOwed);
    for (const round of owing.length > 0 ? owing : this.#inTurn(ready)) {
      try {
        const hasAsked = await this.#turnPage(round, sides, block);
        if (hasAsked && owing.length === 0) break;
      } catch (error) {
        if (error instanceof BrokenHistoryError) return { scope: round.check.scope, error };
        this.#onFailure(error);
        if (owing.length === 0) break;
      }
    }
    return undefined;
  }

  *#inTurn(rounds: readonly Round[]): Generator<Round> {
    for (let left = rounds.length; left > 0; left--) yield lookup(rounds, this.#turn++ % rounds.length, "check");
  }

  /** Gives false if the check has nothing to look at. */
  async #turnPage(round: Round, sides: Sides, block: number): Promise<boolean> {
    if (round.pages.length === 0) [round.pages, round.beganAt] = [await round.check.pages(sides), block];
    const hasPage = round.pages.length > 0;
    if (hasPage) await round.check.compare(sides, round.pages[0]);
    round.pages.shift();
    if (round.pages.length === 0) [round.soundAt, round.isOwed] = [round.beganAt, false];
    return hasPage;
  }
}
