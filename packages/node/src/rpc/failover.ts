import { setTimeout as sleep } from "node:timers/promises";
import { custom, type EIP1193Parameters, type Hex, isHex, keccak256, type RpcBlock, type Transport } from "viem";
import { LOCAL_CHAIN_ID } from "#client";
import { NeedsPersonError, PassingFaultError } from "../faults.ts";
import { type Endpoint, EndpointFault, EndpointRefusal, guardedEndpoint } from "./endpoint.ts";

/** Longer than Ethereum's slot, and shorter than the lag at which a keeper stops starting battles. */
const STALE_SECONDS = 15;
/** Short, because on a quiet chain every read of the latest block waits this long for a URL that hangs. */
const COMPARING_MS = 3000;

const LATEST_BLOCK = { method: "eth_getBlockByNumber", params: ["latest", false] };

interface Answer {
  readonly endpoint: Endpoint;
  readonly result: unknown;
}

function fieldOf({ result }: Answer, name: "number" | "timestamp"): number {
  const field = (result as RpcBlock | null | undefined)?.[name];
  return isHex(field) ? Number(field) : -1;
}

/** A frozen node answers without any error. So if its latest block is stale, the others are asked for a newer one. */
async function newestBlock(request: EIP1193Parameters, first: Answer, endpoints: readonly Endpoint[]): Promise<Answer> {
  if (Date.now() / 1000 - fieldOf(first, "timestamp") <= STALE_SECONDS) return first;
  const others = await Promise.allSettled(
    endpoints
      .filter((endpoint) => endpoint !== first.endpoint)
      .map(async (endpoint) => ({ endpoint, result: await endpoint(request, COMPARING_MS) })),
  );
  return others
    .flatMap((other) => (other.status === "fulfilled" ? [other.value] : []))
    .reduce((best, other) => (fieldOf(other, "number") > fieldOf(best, "number") ? other : best), first);
}

export interface RetryPolicy {
  /** For one request, over all its tries. */
  readonly deadlineMs: number;
  /** For one try. It is less where the deadline would otherwise pass before every URL has had a turn. */
  readonly timeoutMs: number;
  /** The pause after every URL has failed once. Each later one is twice as long. */
  readonly backOffMs: number;
  /** How long a fallback stays in use before the first URL gets another chance. */
  readonly fallbackMs: number;
}

const RETRY_POLICY: RetryPolicy = { deadlineMs: 16_000, timeoutMs: 10_000, backOffMs: 200, fallbackMs: 60_000 };
/** How often a URL is tried, by its kind of fault. All are tried again while any of them has tries left. */
const MOST_PASSES = { busy: 7, down: 3, denied: 1, pruned: 1, unsure: 1 };

interface Fallback {
  readonly endpoint: Endpoint;
  readonly until: number;
  /** It took over from a frozen node. Only a read of the latest block can tell whether that one has thawed. */
  readonly isNewer?: boolean;
}

/** Every endpoint has dropped the blocks that were asked for. */
export class PrunedHistoryError extends NeedsPersonError {
  override readonly name = "PrunedHistoryError";
}

/** A refusal that no other endpoint could better goes to the caller as it came, who may know a way around it. */
function failureOf(faults: readonly EndpointFault[]): Error {
  const refusal = faults.find((fault) => fault instanceof EndpointRefusal);
  if (refusal) return refusal.error;
  const problems = `No RPC endpoint answered: ${faults.map(({ message }) => message).join("; ")}.`;
  if (faults.length > 0 && faults.every(({ kind }) => kind === "pruned")) {
    return new PrunedHistoryError(`${problems}\nAdd one that keeps old logs to ARENA_RPC_URL or --rpc-url.`);
  }
  // Even a denial may pass: a firewall's 403 lasts seconds, and a quota is renewed.
  const remedy = faults.every(({ kind }) => kind === "denied")
    ? "If this lasts, check ARENA_RPC_URL or --rpc-url, and any API key in it."
    : "Try again, or name a working one in ARENA_RPC_URL or --rpc-url.";
  return new PassingFaultError(`${problems}\n${remedy}`);
}

/** A send whose reply was lost has still arrived, and sending it again is then refused as known or as an old nonce. */
async function askAgain(endpoint: Endpoint, request: EIP1193Parameters, timeoutMs: number): Promise<unknown> {
  try {
    return await endpoint(request, timeoutMs);
  } catch (error) {
    const isSilent = error instanceof EndpointFault && error.kind !== "unsure";
    if (request.method !== "eth_sendRawTransaction" || isSilent) throw error;
    const hash = keccak256((request.params as [Hex])[0]);
    if (await endpoint({ method: "eth_getTransactionByHash", params: [hash] }, timeoutMs)) return hash;
    throw error;
  }
}

/**
 * Several URLs as one transport. It keeps to the one that last answered, so that reads do not hop between nodes at
 * different heights. The chain's own answer, such as a revert, is never retried. Any other error moves on to the next.
 */
export function failoverTransport(urls: readonly string[], given: Partial<RetryPolicy> = {}): Transport {
  const { deadlineMs, timeoutMs, backOffMs, fallbackMs } = { ...RETRY_POLICY, ...given };
  const chain: { id?: number } = {};
  const endpoints = urls.map((url) => guardedEndpoint(url, chain));
  let fallback: Fallback | undefined;

  function inOrder(): Endpoint[] {
    const first =
      fallback && (fallback.isNewer || Date.now() < fallback.until) ? endpoints.indexOf(fallback.endpoint) : 0;
    return [...endpoints.slice(first), ...endpoints.slice(0, first)];
  }

  /** Gives every URL one try, until one answers. It notes each failure in `faults`. */
  async function pass(
    request: EIP1193Parameters,
    deadline: number,
    faults: Map<Endpoint, EndpointFault>,
  ): Promise<Answer | undefined> {
    let answer: Answer | undefined;
    for (const [turn, endpoint] of inOrder().entries()) {
      const time = Math.min(timeoutMs, deadlineMs / endpoints.length, deadline - Date.now());
      if (time <= 0) break;
      try {
        answer = {
          endpoint,
          result: await (faults.size > 0 ? askAgain(endpoint, request, time) : endpoint(request, time)),
        };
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

  async function firstAnswer(asked: EIP1193Parameters): Promise<Answer> {
    const deadline = Date.now() + deadlineMs;
    const faults = new Map<Endpoint, EndpointFault>();
    for (let passes = 1; ; passes++) {
      const answer = await pass(asked, deadline, faults);
      if (answer) return answer;
      const latest = [...faults.values()];
      const pause = Math.max(backOffMs * 2 ** (passes - 1), Math.min(...latest.map((fault) => fault.retryAfterMs)));
      // A refusal of logs most often asks for a shorter range, which need not wait for a fallback to recover.
      const isLimit = asked.method === "eth_getLogs" && latest.some(({ kind }) => kind === "unsure");
      const isExhausted = latest.every(({ kind }) => passes >= MOST_PASSES[kind]);
      if (isLimit || isExhausted || Date.now() + pause >= deadline) throw failureOf(latest);
      await sleep(pause);
    }
  }

  async function latestBlock(asked: EIP1193Parameters): Promise<unknown> {
    if (fallback && Date.now() >= fallback.until) fallback = undefined;
    const first = await firstAnswer(asked);
    const newest = await newestBlock(asked, first, endpoints);
    if (newest !== first) fallback = { endpoint: newest.endpoint, until: Date.now() + fallbackMs, isNewer: true };
    return newest.result;
  }

  async function request(asked: EIP1193Parameters): Promise<unknown> {
    // The local chain's clock says nothing about its node.
    if (endpoints.length > 1 && chain.id !== LOCAL_CHAIN_ID) {
      if (asked.method === LATEST_BLOCK.method && (asked.params as unknown[] | undefined)?.[0] === "latest")
        return latestBlock(asked);
      // A bare number does not show its age.
      if (asked.method === "eth_blockNumber") return ((await latestBlock(LATEST_BLOCK)) as RpcBlock | null)?.number;
    }
    return (await firstAnswer(asked)).result;
  }

  return custom({ request }, { name: "Failover", retryCount: 0 });
}
