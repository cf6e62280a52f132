import type { Client } from "viem";
import type { LogFilter } from "#client";
import { logsMatching, type RawLog } from "../projection/batch.ts";
import type { Store } from "../store/store.ts";
import type { ReadingRow, Scope } from "../store/tables.ts";
import { headerOfLog, isPruned, joinFilters, type LogSources } from "./node.ts";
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
  readonly isQuiet?: boolean;
}

/**
 * Reads every range again, from each node in turn, and counts. It knows nothing of events, so it covers every kind, and
 * its cost does not grow with the arena. The newest ranges are read at each turn, until a node's lag must be over. Those
 * of a backlog are read once more, as time allows.
 */
export class SecondReading {
  readonly #settings: SecondReadingSettings;
  readonly #rangeSize = new RangeSize();

  constructor(settings: SecondReadingSettings) {
    this.#settings = settings;
  }

  /** One request, unless the node allows only short ranges or there was a backlog. */
  async turn(cursorBlock: number, headBlock: number): Promise<Findings> {
    const { store, sources, lagSeconds } = this.#settings;
    const began = Date.now();
    const isLast = ({ readAt }: ReadingRow): boolean => readAt + 1000 * lagSeconds <= began;
    let pending = await store.read((db) =>
      db.selectFrom("readings").selectAll().orderBy("lastBlock", "desc").limit(READINGS_A_TURN).execute(),
    );
    if (pending.length === 0) return {};
    const witness = sources.nextWitness();
    let isQuiet: boolean | undefined;
    do {
      const run = this.#runAtStartOf(pending);
      // The first request may as well go on to the head, which spares an idle look its own.
      const upTo = isQuiet === undefined && run[0]?.lastBlock === cursorBlock ? headBlock : undefined;
      const found = await this.#count(witness, run, upTo);
      if (found.short) return found;
      isQuiet ??= found.isQuiet ?? false;
      await this.#retire(run.filter(isLast));
      pending = pending.filter((reading) => !run.includes(reading) && isLast(reading));
    } while (pending.length > 0 && Date.now() < began + TURN_MS);
    return { isQuiet };
  }

  /** The first reading, and those after it that fit in one request with it. */
  #runAtStartOf([newest, ...others]: readonly ReadingRow[]): ReadingRow[] {
    if (!newest) return [];
    const from = newest.lastBlock - this.#rangeSize.blocks + 1;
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

  async #retire(readings: readonly ReadingRow[]): Promise<void> {
    if (readings.length === 0) return;
    await this.#settings.store.write(async (db) => {
      for (const [scope, ofScope] of Map.groupBy(readings, (reading) => reading.scope)) {
        const blocks = ofScope.map(({ lastBlock }) => lastBlock);
        await db.deleteFrom("readings").where("scope", "=", scope).where("lastBlock", "in", blocks).execute();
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
