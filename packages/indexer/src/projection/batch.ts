import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Address } from "viem";
import { type ArenaEvent, type Deployment, eventsIn, logFilterOf } from "#client";
import { logsMatching, type RawLog } from "../logs.ts";
import { addCheckpoint, addReading, addUndo, advance, dropCheckpoints, pruneCheckpoints } from "../store/cursor.ts";
import { HeldPlayers } from "../store/held-players.ts";
import { writeChanges } from "../store/rows.ts";
import type { Store } from "../store/store.ts";
import type { Cursor, LeagueRow } from "../store/tables.ts";
import { changesTo } from "./draft.ts";
import { rateResults } from "./ladders.ts";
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
  readonly logCount: number;
  readonly leagues: readonly LeagueRow[];
  readonly events: readonly ArenaEvent[];
}

export interface AddedLeague {
  readonly league: number;
  readonly referee: Address;
  readonly rules: string;
}

/** What to record of a league, whose Referee may claim any rules. */
export type LeagueReader = (added: AddedLeague) => Promise<Omit<LeagueRow, "id">>;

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
  readonly #deployment: Deployment;
  readonly #readLeague: LeagueReader;
  readonly #steps: Step[] = [];

  constructor(deployment: Deployment, readLeague: LeagueReader) {
    this.#deployment = deployment;
    this.#readLeague = readLeague;
  }

  get eventCount(): number {
    return this.#steps.reduce((count, { events }) => count + events.length, 0);
  }

  /** Asks the node all that the segment needs, so that no transaction waits for the network. */
  async add({ after, to, logs }: Segment): Promise<void> {
    const events = eventsIn(logs, this.#deployment);
    const leagues: LeagueRow[] = [];
    for (const { eventName, args } of events) {
      if (eventName !== "LeagueAdded") continue;
      const { rules, tacticsCount } = await this.#readLeague(args);
      // PostgreSQL's text cannot hold a NUL, and a Referee may call itself anything.
      leagues.push({ id: args.league, rules: rules.replaceAll("\0", "\uFFFD"), tacticsCount });
    }
    const logCount = logsMatching(logFilterOf(this.#deployment), logs).length;
    this.#steps.push({ after, to, logCount, leagues, events });
  }

  /** Leaves the batch empty, whether it succeeds or not. */
  async commit(store: Store, { head, undoSeconds }: Horizon): Promise<void> {
    let changed = this.eventCount > 0;
    const steps = this.#steps.splice(0);
    const last = steps.at(-1)?.to;
    if (!last) return;
    const undoFrom = head.time - undoSeconds;
    await store.write(async (db, progress) => {
      const players = new HeldPlayers(db);
      const { parameters, firstBlock } = this.#deployment;
      const { disputeWindow, poolFloor } = parameters;
      let hash = progress.hash;
      let ratedUpTo = (progress.time ?? 0) - disputeWindow;
      // Shifted, so that each step's memory is freed once it is written.
      for (let step = steps.shift(); step; step = steps.shift()) {
        const { after, to, logCount, leagues, events } = step;
        if (hash !== (after?.hash ?? null)) throw new Error("Another writer has moved the cursor.");
        const draft = await loadDraft(db, players, events, poolFloor);
        for (const league of leagues) draft.leagues.put(league);
        for (const event of events) project(draft, event, parameters);
        countTiers(draft);
        await writeChanges(db, players.withhold(changesTo(draft, "after")));
        const undo = after && to.time >= undoFrom ? changesTo(draft, "before") : undefined;
        // The ladders must be right wherever the store can come to stand. Elsewhere they wait, and save writes.
        if ((steps[0]?.to.time ?? Infinity) >= undoFrom) {
          const rated = await rateResults(db, { after: ratedUpTo, upTo: to.time - disputeWindow }, parameters);
          ratedUpTo = to.time - disputeWindow;
          changed ||= rated.moves.changed().length > 0;
          if (undo) Object.assign(undo, changesTo(rated, "before"));
        }
        await (after && undo ? addCheckpoint(db, after) : dropCheckpoints(db));
        if (undo) await addUndo(db, "game", to.block, undo);
        await addReading(db, "game", { from: after ? after.block + 1 : firstBlock, to, logs: logCount });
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
