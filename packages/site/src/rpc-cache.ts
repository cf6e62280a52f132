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

/** Answers for a while each, in the order of their asking. */
class Answers {
  readonly #keptMs: number;
  readonly #kept = new Map<string, { readonly answer: Promise<unknown>; readonly until: number }>();

  constructor(keptMs: number) {
    this.#keptMs = keptMs;
  }

  /** Neither a failure nor a block that the node lacks is kept. */
  get(key: string, now: number, ask: () => Promise<unknown>): Promise<unknown> {
    for (const [oldest, { until }] of this.#kept) {
      if (until > now && this.#kept.size < MOST_ANSWERS) break;
      this.#kept.delete(oldest);
    }
    const kept = this.#kept.get(key);
    if (kept) return kept.answer;
    const answer = ask();
    this.#kept.set(key, { answer, until: now + this.#keptMs });
    const forget = (): boolean => this.#kept.delete(key);
    answer.then((result) => result === null && forget(), forget);
    return answer;
  }

  clear(): void {
    this.#kept.clear();
  }
}

/**
 * Gives everybody who asks the same within `keptMs` one answer of the node's. Nobody is shown a state older than one
 * that they have been told of: a mined transaction drops every answer, and a new head those about the latest block.
 */
export function sharing(ask: Ask, keptMs: number, clock = (): number => performance.now()): Ask {
  // Those about a numbered block outlast the head, since a tab may have been told of it at the last moment.
  const [head, latest, pinned] = [new Answers(keptMs), new Answers(keptMs), new Answers(2 * keptMs)];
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
    return answers.get(JSON.stringify(request), clock(), () => askNode(request));
  };
}
