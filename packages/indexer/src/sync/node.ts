import { type Client, type Hex, numberToHex } from "viem";
import { abilitiesOf, type Connection, type LogFilter, readOverview } from "#client";
import { causeOf } from "#client/causes";
import { isPassing, PrunedHistoryError } from "#node";
import { leagueByRules } from "#rules";
import type { RawLog } from "../logs.ts";
import type { AddedLeague } from "../projection/batch.ts";
import type { Cursor, LeagueRow } from "../store/tables.ts";

export interface Header extends Cursor {
  readonly parentHash: Hex;
}

/** The node lacks a block, or changed its mind between two answers. Asking again mends it. */
export class UnsteadyNodeError extends Error {
  override readonly name = "UnsteadyNodeError";
}

export async function fetchHeader(client: Client, block: number | "latest"): Promise<Header> {
  const tag = block === "latest" ? block : numberToHex(block);
  const found = await client.request({ method: "eth_getBlockByNumber", params: [tag, false] });
  if (!found?.hash || !found.number) throw new UnsteadyNodeError(`The node lacks block ${block}.`);
  const { hash, parentHash } = found;
  return { block: Number(found.number), hash, time: Number(found.timestamp), parentHash };
}

export async function isOnChain(client: Client, { block, hash }: Cursor): Promise<boolean> {
  return (await fetchHeader(client, block)).hash === hash;
}

/**
 * The latest block will do, so no archive node is needed. The overview has the league and its Referee's code from one
 * block, which tells a Referee that was destroyed from a node that lags.
 */
export async function fetchLeague(
  connection: Connection,
  { league, referee, rules }: AddedLeague,
): Promise<Omit<LeagueRow, "id">> {
  const listed = (await readOverview(connection)).leagues[league];
  if (listed?.referee !== referee) throw new UnsteadyNodeError(`The node lacks league ${league}.`);
  return {
    rules: leagueByRules(listed.rules)?.rules ?? `unverified ${rules}`,
    tacticsCount: abilitiesOf(connection.deployment).fightEchoes ? listed.tacticsCount : null,
  };
}

export interface Witness {
  readonly client: Client;
  readonly bit: number;
  readonly everyBit: number;
}

/** The nodes that logs can come from. They are asked in turn, so that one's omission is another's find. */
export class LogSources {
  readonly #clients: readonly [Client, ...Client[]];
  #trusted: Client;
  #witness: Client;

  constructor(first: Client, others: readonly Client[]) {
    this.#clients = [first, ...others];
    this.#trusted = this.#witness = first;
  }

  /** Where a first reading goes. */
  get trusted(): Client {
    return this.#trusted;
  }

  /** Where the next second reading goes, with that node's bit among those of all. */
  nextWitness(): Witness {
    const client = (this.#witness = this.#after(this.#witness));
    return { client, bit: 1 << this.#clients.indexOf(client), everyBit: 2 ** this.#clients.length - 1 };
  }

  /** It gave a log that was missing. */
  trust(client: Client): void {
    this.#trusted = client;
  }

  /** A log is missing, and no node has given it yet. */
  distrust(): void {
    this.#trusted = this.#after(this.#trusted);
  }

  #after(client: Client): Client {
    return this.#clients[this.#clients.indexOf(client) + 1] ?? this.#clients[0];
  }
}

export function isPruned(error: unknown): boolean {
  return causeOf(error, PrunedHistoryError) !== undefined;
}

/** The block of an answer's last log. Its hash shows that the answer came from our chain. */
export async function headerOfLog(client: Client, log: RawLog, known?: Header): Promise<Header> {
  const block = Number(log.blockNumber);
  const header = block === known?.block ? known : await fetchHeader(client, block);
  if (header.hash !== log.blockHash) throw new UnsteadyNodeError(`The logs of block ${block} are a fork's.`);
  return header;
}

type LogQuery = LogFilter & { readonly fromBlock: Hex; readonly toBlock: Hex };

/** In the chain's order, and each once. */
function inOrder(logs: readonly RawLog[]): RawLog[] {
  const order = (a: RawLog, b: RawLog): number =>
    Number(a.blockNumber) - Number(b.blockNumber) || Number(a.logIndex) - Number(b.logIndex);
  return logs.toSorted(order).filter((log, place, all) => place === 0 || order(log, all[place - 1] ?? log) !== 0);
}

/** One block may have more logs than a node gives at once. It is then asked for half of the kinds at a time. */
export async function fetchLogs(client: Client, filter: LogFilter, from: number, to: number): Promise<RawLog[]> {
  try {
    const logs = await client.request<{ Method: "eth_getLogs"; Parameters: [LogQuery]; ReturnType: RawLog[] }>({
      method: "eth_getLogs",
      params: [{ ...filter, fromBlock: numberToHex(from), toBlock: numberToHex(to) }],
    });
    return inOrder(logs);
  } catch (error) {
    const [kinds] = filter.topics;
    if (from < to || kinds.length < 2 || isPassing(error) || isPruned(error)) throw error;
    const fetchKinds = (some: Hex[]): Promise<RawLog[]> => fetchLogs(client, { ...filter, topics: [some] }, from, to);
    const half = kinds.length >> 1;
    const both = (await fetchKinds(kinds.slice(0, half))).concat(await fetchKinds(kinds.slice(half)));
    const logs = inOrder(both);
    // Logs of two forks, or numbered within each transaction, cannot be put in order.
    if (logs.length < both.length || logs.some(({ blockHash }) => blockHash !== logs[0]?.blockHash)) throw error;
    return logs;
  }
}
