import { LRUCache } from "lru-cache";

/** Reads that many tabs make alike. Nonces, estimates and transactions are one player's affair, and must be new. */
const SHARED = new Set([
  ...["eth_chainId", "eth_blockNumber", "eth_gasPrice", "eth_maxPriorityFeePerGas", "eth_getBlockByNumber"],
  ...["eth_getBalance", "eth_getCode", "eth_call", "eth_getLogs"],
]);
const MOST_ANSWERS = 500;

export type Ask = (request: { readonly method: string; readonly params: readonly unknown[] }) => Promise<unknown>;

function isPinned(method: string, params: readonly unknown[]): boolean {
  const block = params[method === "eth_getBlockByNumber" ? 0 : 1];
  return method === "eth_getLogs" || (typeof block === "string" && block.startsWith("0x"));
}

function isMined(method: string, result: unknown): boolean {
  const isTransaction = method === "eth_getTransactionReceipt" || method === "eth_getTransactionByHash";
  return isTransaction && Boolean((result as { blockNumber?: unknown } | null)?.blockNumber);
}

/**
 * Gives everybody who asks the same within `keptMs` one answer of the node's. Nobody is shown a state older than one
 * that they have been told of: a mined transaction drops every answer, and a new head those about the latest block.
 */
export function sharing(ask: Ask, keptMs: number, clock: { now(): number } = performance): Ask {
  const keptFor = (ttl: number): LRUCache<string, Promise<unknown>> =>
    new LRUCache({ max: MOST_ANSWERS, ttl, ttlResolution: 0, perf: clock });
  // Those about a numbered block outlast the head, since a tab may have been told of it at the last moment.
  const [head, latest, pinned] = [keptFor(keptMs), keptFor(keptMs), keptFor(2 * keptMs)];
  const askNode: Ask = async (request) => {
    const result = await ask(request);
    if (request.method === "eth_blockNumber") latest.clear();
    if (isMined(request.method, result)) for (const answers of [head, latest, pinned]) answers.clear();
    return result;
  };
  return (request) => {
    const { method, params } = request;
    if (!SHARED.has(method) || params.includes("pending")) return askNode(request);
    const answers = method === "eth_blockNumber" ? head : isPinned(method, params) ? pinned : latest;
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
