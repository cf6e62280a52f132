import { type EIP1193Parameters, isHex, type RpcBlock } from "viem";
import type { Endpoint } from "./endpoint.ts";

/** Longer than Ethereum's slot, and shorter than the lag at which a keeper stops starting battles. */
const STALE_SECONDS = 15;
/** Short, because on a quiet chain every read of the latest block waits this long for a URL that hangs. */
const COMPARING_MS = 3000;

export const LATEST_BLOCK = { method: "eth_getBlockByNumber", params: ["latest", false] };

export interface Answer {
  readonly endpoint: Endpoint;
  readonly result: unknown;
}

export function asksForLatestBlock({ method, params }: EIP1193Parameters): boolean {
  return method === LATEST_BLOCK.method && (params as unknown[] | undefined)?.[0] === "latest";
}

function fieldOf({ result }: Answer, name: "number" | "timestamp"): number {
  const field = (result as RpcBlock | null | undefined)?.[name];
  return isHex(field) ? Number(field) : -1;
}

/** A frozen node answers without any error. So if its latest block is stale, the others are asked for a newer one. */
export async function newestBlock(
  request: EIP1193Parameters,
  first: Answer,
  endpoints: readonly Endpoint[],
): Promise<Answer> {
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
