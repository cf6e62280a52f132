import { LRUCache } from "lru-cache";

/** Reads that many tabs make alike. Nonces, estimates and transactions are one player's affair, and must be new. */
const SHARED = new Set([
  ...["eth_chainId", "eth_blockNumber", "eth_gasPrice", "eth_maxPriorityFeePerGas", "eth_getBlockByNumber"],
  ...["eth_getBalance", "eth_getCode", "eth_call", "eth_getLogs"],
]);
const MOST_ANSWERS = 500;

export type Ask = (request: { readonly method: string; readonly params: readonly unknown[] }) => Promise<unknown>;

/** The last block that a request is about, if it names that by its number. */
export function blockNamedBy({ method, params }: Parameters<Ask>[0]): number | undefined {
  const [first, second] = params;
  const block =
    method === "eth_getLogs"
      ? (first as { toBlock?: unknown }).toBlock
      : method === "eth_getBlockByNumber"
        ? first
        : second;
  return typeof block === "string" && /^0x/i.test(block) ? Number(block) : undefined;
}

/** The block of a mined transaction or its receipt, and otherwise 0. */
function minedIn(method: string, result: unknown): number {
  const isTransaction = method === "eth_getTransactionReceipt" || method === "eth_getTransactionByHash";
  return isTransaction ? Number((result as { blockNumber?: unknown } | null)?.blockNumber ?? 0) : 0;
}

/**
 * Gives everybody who asks the same within `keptMs` one answer of the node's. Nobody is shown a state older than one
 * that they have been told of: a transaction in a new block drops every answer, and a new head those about the latest block.
 */
export function sharing(ask: Ask, keptMs: number, clock: { now(): number } = performance): Ask {
  const keptFor = (ttl: number): LRUCache<string, Promise<unknown>> =>
    new LRUCache({ max: MOST_ANSWERS, ttl, ttlResolution: 0, perf: clock });
  // Those about a numbered block outlast the head, since a tab may have been told of it at the last moment.
  const [head, latest, pinned] = [keptFor(keptMs), keptFor(keptMs), keptFor(2 * keptMs)];
  let newestTold = 0;
  const askNode: Ask = async (request) => {
    const result = await ask(request);
    if (request.method === "eth_blockNumber") {
      newestTold = Number(result);
      latest.clear();
    } else if (minedIn(request.method, result) > newestTold) {
      // Not for an old transaction, or one client could keep the cache empty by asking for it.
      newestTold = minedIn(request.method, result);
      for (const answers of [head, latest, pinned]) answers.clear();
    }
    return result;
  };
  return (request) => {
    const { method, params } = request;
    if (!SHARED.has(method) || params.includes("pending")) return askNode(request);
    const answers = method === "eth_blockNumber" ? head : blockNamedBy(request) === undefined ? latest : pinned;
    const key = JSON.stringify(request);
    const kept = answers.get(key);
    if (kept) return kept;
    const answer = askNode(request);
    answers.set(key, answer);
    // Neither a failure nor a block that the node lacks is kept.
    const forget = (): boolean => answers.delete(key);
    answer.then((result) => result === null && forget(), forget);
    return answer;
  };
}
