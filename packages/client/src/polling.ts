import { getBlockNumber } from "viem/actions";
import type { Connection } from "./connection.ts";
import { contractErrorOf } from "./errors.ts";

/** A node may fail now and then in a long wait. One that fails this many polls in a row is given up. */
const MOST_FAILURES = 5;

export interface PollOptions {
  /** The block of the caller's own transaction, so that a node that lags cannot answer from before it. */
  readonly fromBlock?: bigint | undefined;
  /** Ends the wait with its reason. For a timeout, pass `AbortSignal.timeout(ms)`. */
  readonly signal?: AbortSignal | undefined;
}

/** Settles as the work does, or fails as soon as the signal is aborted. */
function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** Looks at the latest block, at the client's `pollingInterval`, until `look` finds something. */
export async function pollUntil<Found>(
  connection: Connection,
  look: (atBlock: Connection) => Promise<Found | undefined>,
  isHopeless: (error: unknown) => boolean,
  { fromBlock = 0n, signal }: PollOptions,
): Promise<Found> {
  const { client } = connection;
  let failures = 0;
  const poll = async (): Promise<Found | undefined> => {
    const blockNumber = await getBlockNumber(client, { cacheTime: 0 });
    return blockNumber < fromBlock ? undefined : look({ ...connection, blockNumber });
  };
  for (;;) {
    try {
      const found = await unlessAborted(poll(), signal);
      if (found) return found;
      failures = 0;
    } catch (error) {
      if (signal?.aborted || isHopeless(error) || contractErrorOf(error) || ++failures === MOST_FAILURES) throw error;
    }
    await unlessAborted(new Promise((resolve) => setTimeout(resolve, client.pollingInterval)), signal);
  }
}
