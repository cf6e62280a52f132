import { LRUCache } from "lru-cache";
import { type Client, formatTransactionReceipt, getAddress, type Hex } from "viem";
import { costOfReceipt, type Deployment, type LogFilter } from "#client";
import { logsMatching, type RawLog } from "../logs.ts";
import { cupsPart } from "../parts/cups.ts";
import { ledgerPart } from "../parts/ledger.ts";
import { namesPart } from "../parts/names.ts";
import { type ChainFacts, type Charge, feedPart, type Part, type PartRange } from "../parts/part.ts";
import { BrokenHistoryError } from "../projection/draft.ts";
import type { Store } from "../store/store.ts";
import type { Cursor } from "../store/tables.ts";
import { fetchHeader, headerOfLog, isPruned, type LogSources, UnsteadyNodeError } from "./node.ts";
import { LOGS_A_STEP, RangeSize } from "./segments.ts";

/** In the order of feeding. The ledger is first, so that a health that has reached a block seldom finds it short of that. */
export function partsOf(deployment: Deployment): Part[] {
  const { cups, names, namesFirstBlock = 0 } = deployment;
  return [
    ledgerPart(deployment),
    ...(cups ? [cupsPart(deployment, cups)] : []),
    ...(names ? [namesPart(names, namesFirstBlock)] : []),
  ];
}

export interface TrailerSettings {
  readonly client: Client;
  readonly sources: LogSources;
  readonly write: Store["write"];
  readonly lagSeconds: number;
}

/** How far a part is to go. */
export interface Goal {
  /** The game's cursor. */
  readonly to: Cursor;
  /** The logs of every part that the game has just read on its way there, if they were few. */
  readonly read: PartRange | undefined;
  readonly isTimeUp: () => boolean;
}

/** Brings one part up to the game: from the game's own logs if it was level with it, and else by reading its past. */
export class Trailer {
  readonly part: Part;
  readonly #settings: TrailerSettings;
  readonly #rangeSize = new RangeSize();
  /** For the range in hand, so that a node with a rate limit is asked less at each try. */
  readonly #times = new LRUCache<number, number>({ max: LOGS_A_STEP });
  readonly #charges = new LRUCache<Hex, Charge>({ max: LOGS_A_STEP });

  constructor(part: Part, settings: TrailerSettings) {
    this.part = part;
    this.#settings = settings;
  }

  /** Gives whether it is level with the game. */
  async catchUp(start: Cursor | undefined, goal: Goal): Promise<boolean> {
    for (let block = start?.block ?? -1; block < goal.to.block;) {
      const range = await this.#rangeFrom(Math.max(block + 1, this.part.firstBlock), goal);
      await feedPart(this.#settings.write, this.part, range, this.#factsUpTo(goal.to));
      this.forget();
      block = range.to.block;
      if (block < goal.to.block && goal.isTimeUp()) return false;
    }
    return true;
  }

  /** Drops what it knows of the chain, which a reorg may have changed. */
  forget(): void {
    this.#times.clear();
    this.#charges.clear();
  }

  async #rangeFrom(from: number, { to, read }: Goal): Promise<PartRange> {
    const { client, sources } = this.#settings;
    const { filter } = this.part;
    if (from > to.block) return { from, to, logs: [] };
    if (read && read.from <= from) {
      const logs = logsMatching(filter, read.logs).filter(({ blockNumber }) => Number(blockNumber) >= from);
      return { from, to, logs };
    }
    const [logs, end] = await this.#rangeSize.readFrom(sources.trusted, filter, from, to.block);
    const last = logs.at(-1);
    if (last) await headerOfLog(client, last);
    return { from, to: end === to.block ? to : await fetchHeader(client, end), logs };
  }

  #factsUpTo(cursor: Cursor): ChainFacts {
    const { client, lagSeconds } = this.#settings;
    return {
      timeOf: async (block) => {
        const time =
          block === cursor.block ? cursor.time : (this.#times.get(block) ?? (await fetchHeader(client, block)).time);
        this.#times.set(block, time);
        return time;
      },
      chargeOf: async (logs, time) => {
        const hash = logs[0]?.transactionHash;
        if (!hash) return undefined;
        const charge = this.#charges.get(hash) ?? (await fetchCharge(client, hash, this.part.filter, logs));
        // Nodes drop the receipts of old transactions. One that lacks a recent one lags.
        if (!charge && cursor.time - time < lagSeconds)
          throw new UnsteadyNodeError(`The node lacks the receipt of ${hash}.`);
        this.#charges.set(hash, charge);
        return charge;
      },
    };
  }
}

/** A receipt has all of its logs, so it also shows whether the node left one out of those `given`. */
async function fetchCharge(
  client: Client,
  hash: Hex,
  filter: LogFilter,
  given: readonly RawLog[],
): Promise<Charge | undefined> {
  const found = await client
    .request({ method: "eth_getTransactionReceipt", params: [hash] })
    .catch((error: unknown) => {
      if (isPruned(error)) return null;
      throw error;
    });
  if (!found?.effectiveGasPrice) return undefined;
  const { from, to, logs, blockHash, blockNumber } = found;
  if (blockHash === given[0]?.blockHash && logsMatching(filter, logs).length > given.length) {
    throw new BrokenHistoryError(`Transaction ${hash} has more logs than were given.`, Number(blockNumber) - 1);
  }
  return {
    from: getAddress(from),
    to: to ? getAddress(to) : undefined,
    cost: costOfReceipt(formatTransactionReceipt(found)),
  };
}
