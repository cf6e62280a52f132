import { setTimeout as sleep } from "node:timers/promises";
import { custom, type EIP1193Parameters, type Hex, keccak256, type Transport } from "viem";
import { type Endpoint, EndpointFault, guardedEndpoint } from "./endpoint.ts";
import { NeedsPersonError, PassingFaultError } from "./faults.ts";

export interface Patience {
  /** For one request, over all its tries. */
  readonly deadlineMs: number;
  /** For one try. It is less where the deadline would otherwise pass before every URL has had a turn. */
  readonly timeoutMs: number;
  /** The pause after every URL has failed once. Each later one is twice as long. */
  readonly backOffMs: number;
  /** How long a fallback stays in use before the first URL gets another chance. */
  readonly fallbackMs: number;
}

const PATIENCE: Patience = { deadlineMs: 16_000, timeoutMs: 10_000, backOffMs: 200, fallbackMs: 60_000 };
/** Passes over the URLs, by the most hopeful fault among them. */
const MOST_PASSES = { busy: 7, down: 3, misconfigured: 1 };

function outage(faults: readonly EndpointFault[]): Error {
  const problems = `No RPC endpoint answered: ${faults.map(({ message }) => message).join("; ")}.`;
  return faults.every(({ kind }) => kind === "misconfigured")
    ? new NeedsPersonError(`${problems}\nCheck ARENA_RPC_URL or --rpc-url, and any API key in it.`)
    : new PassingFaultError(`${problems}\nTry again, or name a working one in ARENA_RPC_URL or --rpc-url.`);
}

/** A send whose reply was lost has still arrived, and sending it again is then refused as known or as an old nonce. */
async function askAgain(endpoint: Endpoint, request: EIP1193Parameters, timeoutMs: number): Promise<unknown> {
  try {
    return await endpoint(request, timeoutMs);
  } catch (error) {
    if (request.method !== "eth_sendRawTransaction" || error instanceof EndpointFault) throw error;
    const hash = keccak256((request.params as [Hex])[0]);
    if (await endpoint({ method: "eth_getTransactionByHash", params: [hash] }, timeoutMs)) return hash;
    throw error;
  }
}

/**
 * Several URLs as one transport. It keeps to the one that last answered, so that reads do not hop between nodes at
 * different heights. A node's verdict on a request, such as a revert, is never retried.
 */
export function failoverTransport(urls: readonly string[], given: Partial<Patience> = {}): Transport {
  const { deadlineMs, timeoutMs, backOffMs, fallbackMs } = { ...PATIENCE, ...given };
  const chain = {};
  const endpoints = urls.map((url) => guardedEndpoint(url, chain));
  let fallback: { readonly endpoint: Endpoint; readonly until: number } | undefined;

  function inOrder(): Endpoint[] {
    const first = fallback && Date.now() < fallback.until ? endpoints.indexOf(fallback.endpoint) : 0;
    return [...endpoints.slice(first), ...endpoints.slice(0, first)];
  }

  /** Gives every URL one try, until one answers. It notes each failure in `faults`. */
  async function pass(
    request: EIP1193Parameters,
    deadline: number,
    faults: Map<Endpoint, EndpointFault>,
  ): Promise<{ result: unknown } | undefined> {
    let answer: { result: unknown } | undefined;
    for (const [turn, endpoint] of inOrder().entries()) {
      const time = Math.min(timeoutMs, deadlineMs / endpoints.length, deadline - Date.now());
      if (time <= 0) break;
      try {
        answer = { result: await (faults.size > 0 ? askAgain(endpoint, request, time) : endpoint(request, time)) };
        // A node that lags has no such block, and says so with no error.
        if (answer.result === null && request.method.startsWith("eth_getBlockBy")) continue;
        if (turn > 0) fallback = { endpoint, until: Date.now() + fallbackMs };
        break;
      } catch (error) {
        if (!(error instanceof EndpointFault)) throw error;
        faults.set(endpoint, error);
      }
    }
    return answer;
  }

  async function request(asked: EIP1193Parameters): Promise<unknown> {
    const deadline = Date.now() + deadlineMs;
    const faults = new Map<Endpoint, EndpointFault>();
    for (let passes = 1; ; passes++) {
      const answer = await pass(asked, deadline, faults);
      if (answer) return answer.result;
      const latest = [...faults.values()];
      const pause = Math.max(backOffMs * 2 ** (passes - 1), Math.min(...latest.map((fault) => fault.retryAfterMs)));
      if (latest.every(({ kind }) => passes >= MOST_PASSES[kind]) || Date.now() + pause >= deadline)
        throw outage(latest);
      await sleep(pause);
    }
  }

  return custom({ request }, { name: "Failover", retryCount: 0 });
}
