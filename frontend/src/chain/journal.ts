import type { Log } from "viem";
import { getBlockNumber, getLogs } from "viem/actions";
import { type ArenaEvent, type Connection, eventsIn } from "#client";

/**
 * How many blocks a look covers. It ends at the head, so that every tab asks the same question, and it overlaps the last
 * look, which shows up a reorg or a node that lagged. The first is the narrowest limit of public nodes.
 */
const SPANS = [10n, 100n] as const;
const MOST_ENTRIES = 200;

/** What the page has seen happen on the chain. It tells each read whether it is out of date. */
export interface Journal {
  /** Counts the looks that found a new block. */
  readonly look: number;
  readonly block: bigint;
  /** The logs that the last look found, from `firstBlock` on. */
  readonly logs: readonly Log[];
  readonly firstBlock: bigint;
  /** The events of each look that found any, oldest first. */
  readonly entries: readonly { readonly look: number; readonly events: readonly ArenaEvent[] }[];
  /** What happened before this look is not known. */
  readonly completeFrom: number;
  /** The block at which something last happened, or may have. */
  readonly activeAt: bigint;
  /** The last look that found a log of Cups. Those are not decoded, so that the first load can do without their ABI. */
  readonly cupsLook: number;
}

function freshJournal(look: number, block: bigint): Journal {
  return {
    look,
    block,
    logs: [],
    firstBlock: block + 1n,
    entries: [],
    completeFrom: look,
    activeAt: block,
    cupsLook: look,
  };
}

function without(logs: readonly Log[], others: readonly Log[]): Log[] {
  const keyOf = ({ blockHash, logIndex }: Log): string => `${blockHash} ${logIndex}`;
  const known = new Set(others.map(keyOf));
  return logs.filter((log) => !known.has(keyOf(log)));
}

/** Brings the journal up to the chain's head: one request if there is no new block, and otherwise two. */
export async function lookAgain({ client, deployment }: Connection, journal: Journal | undefined): Promise<Journal> {
  const block = await getBlockNumber(client, { cacheTime: 0 });
  if (!journal) return freshJournal(0, block);
  const look = journal.look + 1;
  const advance = block - journal.block;
  // A little way back is a node that lags, and a long way a local chain that has restarted.
  if (advance <= 0n) return -advance < SPANS[0] ? journal : freshJournal(look, block);
  const span = SPANS.find((blocks) => advance <= blocks);
  if (!span) return freshJournal(look, block);

  const fromBlock = block < span ? 0n : block - span + 1n;
  const cups = deployment.cups?.address;
  const address = [deployment.contracts.arena, deployment.contracts.bots, ...(cups ? [cups] : [])];
  const found = await getLogs(client, { address, fromBlock, toBlock: block }).catch(() => null);
  if (!found) return freshJournal(look, block);

  const firstBlock = fromBlock > journal.firstBlock ? fromBlock : journal.firstBlock;
  const isCompared = ({ blockNumber }: Log): boolean => (blockNumber ?? 0n) >= firstBlock;
  const [before, logs] = [journal.logs.filter(isCompared), found.filter(isCompared)];
  const hasLostLogs = without(before, logs).length > 0;
  if (hasLostLogs) return { ...freshJournal(look, block), logs, firstBlock };

  const fresh = without(logs, before);
  const events = eventsIn(fresh, deployment);
  const hasCupNews = fresh.some((log) => log.address.toLowerCase() === cups?.toLowerCase());
  const seen = { ...journal, look, block, logs, firstBlock, ...(hasCupNews && { cupsLook: look, activeAt: block }) };
  if (events.length === 0) return seen;
  const entries = [...journal.entries, { look, events }];
  const forgotten = entries.length > MOST_ENTRIES ? entries.shift() : undefined;
  return { ...seen, entries, completeFrom: forgotten?.look ?? journal.completeFrom, activeAt: block };
}

/** What has happened since a look. Nothing, if the journal cannot tell. */
export function eventsSince({ entries, completeFrom }: Journal, look: number): ArenaEvent[] | undefined {
  return look < completeFrom ? undefined : entries.flatMap((entry) => (entry.look > look ? entry.events : []));
}
