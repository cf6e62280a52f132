import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Address } from "viem";
import type { CooldownTimes } from "#rules";
import { addCheckpoint, advance, type Cursor, dropCheckpoints, pruneCheckpoints } from "../store/cursor.ts";
import { HeldPlayers } from "../store/held-players.ts";
import { writeChanges } from "../store/rows.ts";
import type { Store } from "../store/store.ts";
import { changesTo } from "./draft.ts";
import { type ArenaEvent, decodeLog, type RawLog } from "./events.ts";
import { loadDraft } from "./load.ts";
import { project } from "./project.ts";
import { countTiers } from "./records.ts";

/** Every log of ours after one block, up to another, in the chain's order. */
export interface Segment {
  readonly after: Cursor | undefined;
  readonly to: Cursor;
  readonly logs: readonly RawLog[];
}

interface Step extends Omit<Segment, "logs"> {
  readonly events: readonly ArenaEvent[];
}

export interface AddedLeague {
  readonly league: number;
  readonly referee: Address;
  readonly rules: string;
}

export interface Terms {
  readonly times: CooldownTimes;
  /** The rules to record for a Referee, which may claim any. */
  readonly rulesOf: (added: AddedLeague) => Promise<string>;
}

export interface Horizon {
  readonly head: Cursor;
  /** How long before the head a segment can still be undone. */
  readonly undoSeconds: number;
}

/**
 * From logs to rows. Its segments' rows and the cursor are one transaction, so a crash loses and doubles nothing.
 * A commit writes every page that it touched, and in a large store few events share a page. So a backlog needs
 * transactions of many segments, or its cost for each event would grow with the store.
 */
export class Batch {
  readonly #terms: Terms;
  readonly #steps: Step[] = [];

  constructor(terms: Terms) {
    this.#terms = terms;
  }

  get eventCount(): number {
    return this.#steps.reduce((count, { events }) => count + events.length, 0);
  }

  /** Asks the node all that the segment needs, so that no transaction waits for the network. */
  async add({ after, to, logs }: Segment): Promise<void> {
    const events = logs.map(decodeLog);
    for (const { eventName, args } of events) {
      if (eventName === "LeagueAdded") args.rules = await this.#terms.rulesOf(args);
    }
    this.#steps.push({ after, to, events });
  }

  /** Leaves the batch empty, whether it succeeds or not. */
  async commit(store: Store, { head, undoSeconds }: Horizon): Promise<void> {
    const changed = this.eventCount > 0;
    const steps = this.#steps.splice(0);
    const last = steps.at(-1)?.to;
    if (!last) return;
    const undoFrom = head.time - undoSeconds;
    await store.write(async (db, progress) => {
      const players = new HeldPlayers(db);
      let hash = progress.hash;
      // Shifted, so that each step's memory is freed once it is written.
      for (let step = steps.shift(); step; step = steps.shift()) {
        const { after, to, events } = step;
        if (hash !== (after?.hash ?? null)) throw new Error("Another writer has moved the cursor.");
        const draft = await loadDraft(db, players, events);
        for (const event of events) project(draft, event, this.#terms.times);
        countTiers(draft);
        await writeChanges(db, players.withhold(changesTo(draft, "after")));
        if (after && to.time >= undoFrom) await addCheckpoint(db, after, changesTo(draft, "before"));
        else await dropCheckpoints(db);
        hash = to.hash;
        // SQLite answers at once, so nothing above gives the server a turn.
        await letOthersRun();
      }
      await players.write();
      await pruneCheckpoints(db, undoFrom);
      await advance(db, progress, { to: last, head, changed });
    });
  }
}
