import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";

/** Reads that many tabs make alike. Nonces, estimates and transactions are one player's affair, and must be new. */
const SHARED = new Set([
  ...["eth_chainId", "eth_blockNumber", "eth_gasPrice", "eth_maxPriorityFeePerGas", "eth_getBlockByNumber"],
  ...["eth_getBalance", "eth_getCode", "eth_call", "eth_getLogs"],
]);
const MOST_ANSWERS = 500;

export type RpcRequest = { readonly method: string; readonly params: readonly unknown[] };
export type Ask = (request: RpcRequest) => Promise<unknown>;

/** The last block that a request is about, if it names that by its number. */
function blockNamedBy({ method, params }: RpcRequest): number | undefined {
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

const LOOK_EVERY_MS = 100;

/**
 * The chain's last block, by which a call about a later one is answered here. Passed on, it would look like a node that
 * lags, and be tried again for seconds.
 */
export function headOf(ask: Ask): { note(answer: unknown): void; isBefore(request: RpcRequest): Promise<boolean> } {
  let [head, lookedAt] = [-1, -Infinity];
  let nextLook: Promise<void> | undefined;
  /** Takes the node's answer to `eth_blockNumber`. */
  const note = (answer: unknown): void => void (head = Number(answer));

  /** All who wait share one look. It leaves after they came, since a wallet may have told them of a new block. */
  async function look(): Promise<void> {
    await sleep(Math.max(0, lookedAt + LOOK_EVERY_MS - performance.now()));
    [lookedAt, nextLook] = [performance.now(), undefined];
    note(await ask({ method: "eth_blockNumber", params: [] }));
  }

  /** Whether the request names a block that the chain does not have yet. */
  async function isBefore(request: RpcRequest): Promise<boolean> {
    const block = blockNamedBy(request);
    if (block === undefined || block <= head) return false;
    await (nextLook ??= look());
    return block > head;
  }
  return { note, isBefore };
}
