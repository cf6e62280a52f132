import { expressionBuilder } from "kysely";
import type { Client } from "viem";
import type { LogFilter } from "#client";
import { joinFilters, logsMatching, type RawLog } from "../logs.ts";
import type { Store } from "../store/store.ts";
import type { Cursor, ReadingRow, Scope, Tables } from "../store/tables.ts";
import { headerOfLog, isPruned, type LogSources, type Witness } from "./node.ts";
import { LOGS_A_STEP, RangeSize } from "./segments.ts";

/** After this long, older readings wait for the next turn, so that new blocks do not wait for them. */
const TURN_MS = 2000;
const READINGS_A_TURN = 2000;

export interface SecondReadingSettings {
  readonly client: Client;
  readonly sources: LogSources;
  readonly store: Pick<Store, "read" | "write">;
  readonly filters: ReadonlyMap<Scope, LogFilter>;
  readonly lagSeconds: number;
}

export interface Findings {
  /** The first reading that lacked a log. */
  readonly short?: ReadingRow | undefined;
  /** The blocks after the store's, up to the head, were read on the way and have no logs. */
  readonly isQuiet?: boolean | undefined;
}

/**
 * Reads every range again, from each node in turn, and counts. It knows nothing of events, so it covers every kind, and
 * its cost does not grow with the arena. Each node is asked once, and one of them again when any lag must be over. Ranges
 * that had no logs cost nothing, so the newest of them are read at every turn.
 */
export class SecondReading {
  readonly #settings: SecondReadingSettings;
  readonly #rangeSize = new RangeSize();

  constructor(settings: SecondReadingSettings) {
    this.#settings = settings;
  }

  /**
   * One request, unless the node allows only short ranges, or older logs are due too.
   * @param isSearching A log is known to be missing, so no recent range is spared.
   */
  async turn(cursorBlock: number, head: Cursor, isSearching: boolean): Promise<Findings> {
    const { store, sources, lagSeconds } = this.#settings;
    const began = Date.now();
    const readings = await store.read((db) =>
      db.selectFrom("readings").selectAll().orderBy("lastBlock", "desc").limit(READINGS_A_TURN).execute(),
    );
    if (readings.length === 0) return {};
    const witness = sources.nextWitness();
    // By either clock, since a chain's may stand still.
    const isOld = ({ time, readAt }: ReadingRow): boolean =>
      time + lagSeconds <= head.time || readAt + 1000 * lagSeconds <= began;
    const isLast = (reading: ReadingRow): boolean =>
      isOld(reading) && (witness.everyBit & ~(reading.readAgainBy | witness.bit)) === 0;
    const isDue = (reading: ReadingRow): boolean => !(reading.readAgainBy & witness.bit) || isLast(reading);
    const spared = readings.filter((reading) => !isSearching && reading.logs > 0 && !isDue(reading));
    let pending = readings.filter((reading) => isDue(reading) || reading.firstBlock > (spared[0]?.lastBlock ?? -1));
    let isQuiet: boolean | undefined;
    while (pending.length > 0 && (isQuiet === undefined || Date.now() < began + TURN_MS)) {
      const run = this.#runAtStartOf(pending, spared);
      // The first request may as well go on to the head, which spares an idle look its own.
      const upTo = isQuiet === undefined && run[0]?.lastBlock === cursorBlock ? head.block : undefined;
      const found = await this.#count(witness.client, run, upTo);
      if (found.short) return found;
      isQuiet ??= found.isQuiet ?? false;
      await this.#note(witness, run.filter(isDue), isLast);
      pending = pending.filter((reading) => !run.includes(reading) && isDue(reading));
    }
    return { isQuiet };
  }

  /** The first reading, and those after it that fit in one request with it, short of any that is spared. */
  #runAtStartOf([newest, ...others]: readonly ReadingRow[], spared: readonly ReadingRow[]): ReadingRow[] {
    if (!newest) return [];
    const sparedUpTo = spared.find(({ lastBlock }) => lastBlock <= newest.lastBlock)?.lastBlock ?? -Infinity;
    const from = Math.max(newest.lastBlock - this.#rangeSize.blocks, sparedUpTo) + 1;
    const logsByScope = new Map([[newest.scope, newest.logs]]);
    const fits = ({ scope, firstBlock, logs }: ReadingRow): boolean => {
      logsByScope.set(scope, (logsByScope.get(scope) ?? 0) + logs);
      return firstBlock >= from && (logsByScope.get(scope) ?? 0) <= LOGS_A_STEP;
    };
    return newest.firstBlock < from ? [newest] : [newest, ...others.filter(fits)];
  }

  async #count(witness: Client, run: readonly ReadingRow[], headBlock: number | undefined): Promise<Findings> {
    const { client, sources, filters } = this.#settings;
    const [first, last] = [Math.min(...run.map(({ firstBlock }) => firstBlock)), run[0]?.lastBlock ?? 0];
    const toHead = headBlock !== undefined && headBlock - first < this.#rangeSize.blocks;
    const scopes = [...filters].filter(([scope]) => toHead || run.some((reading) => reading.scope === scope));
    const filter = joinFilters(scopes.map(([, ofScope]) => ofScope));
    const logs = await this.#fetch(witness, filter, first, toHead ? headBlock : last);
    if (!logs) return {};

    const byScope = new Map(scopes.map(([scope, ofScope]) => [scope, logsMatching(ofScope, logs)]));
    for (const reading of run.toSorted(byDepth)) {
      const found = (byScope.get(reading.scope) ?? []).filter((log) => isWithin(reading, log));
      const newest = found.at(-1);
      if (!newest || found.length <= reading.logs) continue;
      await headerOfLog(client, newest);
      sources.trust(witness);
      return { short: reading };
    }
    return { isQuiet: toHead && Number(logs.at(-1)?.blockNumber ?? 0) <= last };
  }

  /** Nothing, if every node has pruned these blocks since. */
  async #fetch(witness: Client, filter: LogFilter, first: number, last: number): Promise<RawLog[] | undefined> {
    let logs: RawLog[] = [];
    try {
      for (let from = first; from <= last;) {
        const [some, to] = await this.#rangeSize.readFrom(witness, filter, from, last);
        [logs, from] = [logs.concat(some), to + 1];
      }
      return logs;
    } catch (error) {
      if (isPruned(error)) return undefined;
      throw error;
    }
  }

  /** Notes that a node has been asked for these, and drops those that need no more asking. */
  async #note({ bit }: Witness, done: readonly ReadingRow[], isLast: (reading: ReadingRow) => boolean): Promise<void> {
    if (done.length === 0) return;
    await this.#settings.store.write(async (db) => {
      for (const reading of done) {
        const { scope, lastBlock, readAgainBy } = reading;
        const key = expressionBuilder<Tables, "readings">().and({ scope, lastBlock });
        if (isLast(reading)) await db.deleteFrom("readings").where(key).execute();
        else
          await db
            .updateTable("readings")
            .set("readAgainBy", readAgainBy | bit)
            .where(key)
            .execute();
      }
    });
  }
}

/** The oldest first. Of two as old the game's, since the parts go back with it. */
function byDepth(a: ReadingRow, b: ReadingRow): number {
  return a.firstBlock - b.firstBlock || Number(b.scope === "game") - Number(a.scope === "game");
}

function isWithin({ firstBlock, lastBlock }: ReadingRow, { blockNumber }: RawLog): boolean {
  return firstBlock <= Number(blockNumber) && Number(blockNumber) <= lastBlock;
}
