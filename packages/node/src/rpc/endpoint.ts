import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch } from "undici";
import {
  type EIP1193Parameters,
  HttpRequestError,
  isHex,
  ResponseBodyTooLargeError,
  type RpcBlock,
  RpcRequestError,
} from "viem";
import { getHttpRpcClient } from "viem/utils";
import { layersOf } from "#client";
import { hostOf, redact } from "../secrets.ts";
import { refusalIn } from "../sender/backend.ts";
import { checkedResult, MalformedReplyError } from "./replies.ts";

const RATE_LIMIT_CODES = [429, -32007, -32016];
/** Infura's rate limit, but for `eth_getLogs` the usual word for a range that is too long. */
const LIMIT_EXCEEDED = -32005;
const METHOD_NOT_FOUND = -32601;
/** EIP-4444: the node has dropped old blocks and their logs. */
const HISTORY_PRUNED = 4444;
const DENIALS = [401, 402, 403, 404, 405];
/** How geth, reth, Erigon, Nethermind, Besu, Hardhat and anvil say that they lack a block. */
const LACKS_BLOCK =
  /(header|block)\b.{0,80}not (be )?found|unknown block|invalid block tag|BlockOutOfRange|missing trie node|beyond current head|no state available/i;
const OVERLOADED = /^internal (server )?error\.?$|timed? ?out|unavailable|upstream|try again/i;
/** geth's answer about any transaction that it has not found, while it builds its index. */
const INDEXING = /indexing is in progress/i;
const ACCOUNT_TROUBLE = /api.?key|unauthori[sz]ed|forbidden|quota|credits|subscription|monthly/i;
/** What the EVM or the protocol says of a call or a transaction, besides a revert. */
const EXECUTION_FAILED =
  /out of gas|invalid opcode|VM Exception|EVM error|gas required exceeds|intrinsic gas|base fee/i;
const LONGEST_QUOTE = 120;

/** A failure of one endpoint, which says nothing about the request: another endpoint, or a later try, may answer. */
export class EndpointFault extends Error {
  override readonly name = "EndpointFault";
  /** "down" refuses connections, "denied" refuses this key or chain, and "unsure" may be no fault at all. */
  readonly kind: "busy" | "down" | "denied" | "pruned" | "unsure";
  readonly retryAfterMs: number;

  constructor(host: string, problem: string, kind: EndpointFault["kind"] = "busy", retryAfterMs = 0) {
    super(`${host} ${problem}`);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

function quote(words: string): string {
  return `says ${JSON.stringify(words.slice(0, LONGEST_QUOTE))}`;
}

/** An error that may be this provider's own, or that every node may repeat. Only asking the others can tell. */
export class EndpointRefusal extends EndpointFault {
  readonly error: RpcRequestError;

  constructor(host: string, error: RpcRequestError) {
    super(host, quote(error.details), "unsure");
    this.error = error;
  }
}

export type Endpoint = (request: EIP1193Parameters, timeoutMs: number) => Promise<unknown>;

interface ErrorReply {
  readonly code: number;
  readonly message: string;
  readonly data?: unknown;
}

interface HttpReply {
  readonly status?: number | undefined;
  readonly headers?: Headers | undefined;
}

function rateLimit(host: string, { headers }: HttpReply): EndpointFault {
  return new EndpointFault(host, "is rate-limiting", "busy", 1000 * (Number(headers?.get("retry-after")) || 0));
}

function statusFault(host: string, reply: HttpReply): EndpointFault {
  if (reply.status === 429) return rateLimit(host, reply);
  return new EndpointFault(
    host,
    `answered HTTP ${reply.status}`,
    DENIALS.includes(reply.status ?? 0) ? "denied" : "busy",
  );
}

/** Whether every other node would say the same of the request. */
function isChainsAnswer({ code, message }: ErrorReply): boolean {
  return code === 3 || /revert/i.test(message) || EXECUTION_FAILED.test(message) || refusalIn(message) !== "unclear";
}

function knownFault(host: string, method: string, refusal: ErrorReply, reply: HttpReply): EndpointFault | undefined {
  const { code, message } = refusal;
  const { status = 200 } = reply;
  if (code === METHOD_NOT_FOUND) return undefined;
  if (RATE_LIMIT_CODES.includes(code) || status === 429) return rateLimit(host, reply);
  if (code === HISTORY_PRUNED || (method === "eth_getLogs" && /pruned/i.test(message))) {
    return new EndpointFault(host, "has pruned that part of history", "pruned");
  }
  if (LACKS_BLOCK.test(message)) return new EndpointFault(host, "lacks the block that was asked for");
  if (method === "eth_getLogs") return undefined;
  if (code === LIMIT_EXCEEDED) return rateLimit(host, reply);
  if (OVERLOADED.test(message)) return new EndpointFault(host, "is overloaded");
  if (INDEXING.test(message)) return new EndpointFault(host, "is still indexing transactions");
  if (status > 500 || DENIALS.includes(status)) return statusFault(host, reply);
  return ACCOUNT_TROUBLE.test(message) ? new EndpointFault(host, quote(message), "denied") : undefined;
}

function errorFor(host: string, { method }: EIP1193Parameters, given: ErrorReply, reply: HttpReply = {}): Error {
  const refusal = { code: given.code, data: given.data, message: redact(String(given.message)) };
  // viem's own error would hold the whole URL.
  const error = new RpcRequestError({ body: { method }, error: refusal, url: host });
  if (isChainsAnswer(refusal)) return error;
  return knownFault(host, method, refusal, reply) ?? new EndpointRefusal(host, error);
}

function connectionFault(host: string, error: unknown): EndpointFault {
  const causes = [...layersOf(error)];
  if (causes.some(({ name }) => name === "TimeoutError")) return new EndpointFault(host, "timed out");
  const code = causes.map((cause) => cause.code).findLast((given) => typeof given === "string");
  if (code === "ECONNREFUSED") return new EndpointFault(host, "refused the connection", "down");
  return new EndpointFault(host, code ? `could not be reached (${code})` : "sent no JSON-RPC reply");
}

/** HTTP/1.1, in which a request that times out takes its connection with it. The variable is Node's own. */
function newConnections(): Dispatcher {
  return new (process.env.NODE_USE_ENV_PROXY === "1" ? EnvHttpProxyAgent : Agent)({ allowH2: false });
}

/** One try at one URL. It gives a checked result, and throws an `EndpointFault` or else the chain's own answer. */
function endpointAt(url: string): Endpoint {
  const host = hostOf(url);
  const client = getHttpRpcClient(url);
  let connections = newConnections();

  async function ask(request: EIP1193Parameters, timeout: number, dispatcher: Dispatcher): Promise<unknown> {
    const { method, params } = request;
    const fetchFn = (to: unknown, init?: object): Promise<Response> =>
      fetch(to as string, { ...init, dispatcher }) as Promise<unknown> as Promise<Response>;
    const reply = await client.request({ body: { method, params }, timeout, fetchFn }).catch((error: unknown) => {
      if (error instanceof ResponseBodyTooLargeError) throw error;
      if (error instanceof RpcRequestError) throw errorFor(host, request, error.cause as ErrorReply, error);
      throw error instanceof HttpRequestError && error.status ? statusFault(host, error) : connectionFault(host, error);
    });
    if (!reply.error) return checkedResult(request, reply.result);
    if (typeof (reply.error as Partial<ErrorReply>).message !== "string")
      throw new MalformedReplyError("a malformed error");
    throw errorFor(host, request, reply.error as ErrorReply);
  }

  return async (request, timeoutMs) => {
    const used = connections;
    try {
      return await ask(request, timeoutMs, used);
    } catch (thrown) {
      const isMalformed = thrown instanceof MalformedReplyError;
      const error = isMalformed ? new EndpointFault(host, `sent ${thrown.message}`) : thrown;
      // The other connections may have gone silent too, or lead to the same bad node behind a balancer.
      if (error instanceof EndpointFault && error.kind !== "unsure" && used === connections) {
        connections = newConnections();
        used.close().catch(() => undefined);
      }
      throw error;
    }
  };
}

function lastBlockOfLogs({ method, params }: EIP1193Parameters): number {
  const toBlock = method === "eth_getLogs" ? (params as [{ toBlock?: unknown }?] | undefined)?.[0]?.toBlock : undefined;
  return isHex(toBlock) ? Number(toBlock) : 0;
}

/**
 * Guards against the two wrong answers that come with no error: those of another chain, and the missing logs of a node
 * that lags. The endpoints of one transport share `chain`, whose id the first to answer sets.
 */
export function guardedEndpoint(url: string, chain: { id?: number }): Endpoint {
  const ask = endpointAt(url);
  let chainId: number | undefined;
  let head = 0;
  return async (request, timeoutMs) => {
    const end = Date.now() + timeoutMs;
    const askInTime = (given: EIP1193Parameters): Promise<unknown> => ask(given, Math.max(1, end - Date.now()));
    chainId ||= Number(await askInTime({ method: "eth_chainId" }));
    chain.id ??= chainId;
    if (chainId !== chain.id) {
      const problem = `is on chain ${chainId}, not ${chain.id}`;
      // It is asked again next time, since a provider may mend its routing.
      chainId = undefined;
      throw new EndpointFault(hostOf(url), problem, "denied");
    }
    const needed = lastBlockOfLogs(request);
    if (head < needed) head = Number(await askInTime({ method: "eth_blockNumber" }));
    if (head < needed) throw new EndpointFault(hostOf(url), `lags at block ${head}`);
    const result = await askInTime(request);
    if (request.method === "eth_blockNumber") head = Number(result);
    // A block that it has given spares the question before the next range of logs.
    if (request.method === "eth_getBlockByNumber")
      head = Math.max(head, Number((result as RpcBlock | null)?.number ?? 0));
    return result;
  };
}
