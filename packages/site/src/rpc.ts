import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { encodeErrorResult } from "viem";
import * as z from "zod";
import { type Connection, contractErrorOf, errorsAbi, LOCAL_CHAIN_ID } from "#client";
import { NO_FUNDS_MESSAGE, summaryOf } from "#node";
import { type ClientOf, ConcurrencyLimit, type Rate, RateLimit } from "./clients.ts";
import { type Ask, headOf, type RpcRequest, sharing } from "./rpc-cache.ts";
import { contractChecker, METHODS } from "./rpc-policy.ts";

const MOST_BYTES = 128 * 1024;
const MOST_IN_A_BATCH = 50;
const MOST_IN_FLIGHT = 200;
const CLIENT_IN_FLIGHT = 16;
const CLIENT_RATE: Rate = { perSecond: 50, burst: 1000 };
/** Three quarters of the page's pause between looks: a lone tab is never held back, and a crowd costs a third more. */
const SHARED_MS = { local: 750, public: 3000 };

const requestSchema = z.object({
  id: z.union([z.number(), z.string().max(100), z.null()]).default(null),
  method: z.string().max(100),
  params: z.unknown().optional(),
});

interface RpcError {
  readonly code: number;
  readonly message: string;
  readonly data?: string;
}
type Outcome = { readonly result: unknown } | { readonly error: RpcError };

/** Under this code, viem asks again. */
const NO_SUCH_BLOCK = refusal(-32603, "That block was not found: it is not mined yet.");
const TOO_MANY = refusal(-32005, "Too many requests. Wait a moment.");

function refusal(code: number, message: string): Outcome {
  return { error: { code, message } };
}

function reply(outcome: Outcome, id: unknown = null): object {
  return { jsonrpc: "2.0", id, ...outcome };
}

/** Never the node's own words, which may name the operator's URL. */
function failureOf(error: unknown): Outcome {
  const refused = contractErrorOf(error);
  if (refused) {
    const data = encodeErrorResult({ abi: errorsAbi, errorName: refused.errorName, args: refused.args });
    return { error: { code: 3, message: "execution reverted", data } };
  }
  const said = summaryOf(error);
  if (said === NO_FUNDS_MESSAGE) return refusal(-32000, "insufficient funds");
  if (/revert/i.test(said)) return refusal(3, "execution reverted");
  return refusal(-32603, "The node behind this site gave no answer.");
}

/** /rpc: the few read-only methods that the page needs, passed to the operator's node within limits. */
export function rpcApp(connection: Connection, clientOf: ClientOf): Hono {
  const rate = new RateLimit(CLIENT_RATE);
  const areOurs = contractChecker(connection);
  const forward = sharing(
    connection.client.request as Ask,
    SHARED_MS[connection.deployment.chainId === LOCAL_CHAIN_ID ? "local" : "public"],
  );
  const head = headOf(connection.client.request as Ask);
  const concurrency = new ConcurrencyLimit(CLIENT_IN_FLIGHT);
  let inFlight = 0;

  const askNode = async (request: RpcRequest): Promise<Outcome> => {
    if (inFlight >= MOST_IN_FLIGHT) return TOO_MANY;
    inFlight++;
    const result = await forward(request).finally(() => inFlight--);
    if (request.method === "eth_blockNumber") head.note(result);
    return { result };
  };

  const outcomeOf = async (client: string, method: string, params: unknown): Promise<Outcome> => {
    const allowed = METHODS.get(method);
    if (!allowed) return refusal(-32601, `This endpoint only reads, and has no ${method}. Use a wallet or a node.`);
    const { data: permit } = allowed.permit.safeParse(params ?? []);
    const misuse = refusal(-32602, `Here ${method} takes ${allowed.takes}.`);
    if (!permit) return misuse;
    if (!rate.take(client, permit.cost)) return TOO_MANY;
    const request = { method, params: permit.params };
    try {
      if (!(await areOurs(permit.contracts))) return misuse;
      if (await head.isBefore(request)) return method === "eth_getBlockByNumber" ? { result: null } : NO_SUCH_BLOCK;
      return (await concurrency.run(client, () => askNode(request))) ?? TOO_MANY;
    } catch (error) {
      return failureOf(error);
    }
  };
  const answer = async (client: string, given: unknown): Promise<object> => {
    const { data: request } = requestSchema.safeParse(given);
    if (!request) return reply(refusal(-32600, "This is not a JSON-RPC request."));
    return reply(await outcomeOf(client, request.method, request.params), request.id);
  };

  const sized = bodyLimit({
    maxSize: MOST_BYTES,
    onError: (context) => context.json(reply(refusal(-32600, `A request has at most ${MOST_BYTES} bytes.`)), 413),
  });
  return new Hono()
    .post("/rpc", sized, async (context) => {
      const body: unknown = await context.req.json().catch(() => undefined);
      const client = clientOf(context);
      if (body === undefined) return context.json(reply(refusal(-32700, "The body is not JSON.")), 400);
      if (!Array.isArray(body)) return context.json(await answer(client, body));
      if (body.length === 0 || body.length > MOST_IN_A_BATCH) {
        return context.json(reply(refusal(-32600, `A batch has 1 to ${MOST_IN_A_BATCH} requests.`)), 400);
      }
      return context.json(await Promise.all(body.map((request) => answer(client, request))));
    })
    .all("/rpc", (context) => context.text("Send JSON-RPC here with POST.", 405, { Allow: "POST" }));
}
