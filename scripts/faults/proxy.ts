import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { LOOPBACK } from "#node";

/** A JSON-RPC request, or one to a drand relay with the method "round" and the path as its parameter. */
export interface Request {
  readonly method: string;
  readonly params: readonly unknown[];
}

export type Reply = { readonly status?: number; readonly body: object } | "silence" | "hang-up";

/** Answers a request in the upstream's place, or returns nothing to let it by. */
export type Trap = (request: Request, forward: (request: Request) => Promise<Reply>) => Promise<Reply | undefined>;

export interface Proxy {
  /** Any path below it is the node for a POST, and the relay for a GET. */
  readonly url: string;
  /** The first trap that answers wins. */
  readonly traps: Set<Trap>;
  close(): Promise<void>;
}

export async function startProxy(upstream: { readonly rpcUrl: string; readonly beaconUrl: string }): Promise<Proxy> {
  const traps = new Set<Trap>();

  async function forward({ method, params }: Request): Promise<Reply> {
    if (method === "round") {
      const response = await fetch(`${upstream.beaconUrl}/${String(params[0]).split("/").slice(-3).join("/")}`);
      const text = await response.text();
      return { status: response.status, body: response.ok ? (JSON.parse(text) as object) : {} };
    }
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const headers = { "content-type": "application/json" };
    return { body: (await (await fetch(upstream.rpcUrl, { method: "POST", headers, body })).json()) as object };
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const asked = incoming.method === "GET" ? { method: "round", params: [incoming.url] } : await json(incoming);
    const { id, method, params = [] } = asked as Partial<Request> & { id?: number; method: string };
    let reply: Reply | undefined;
    for (const trap of traps) reply ??= await trap({ method, params }, forward);
    reply ??= await forward({ method, params });
    if (reply === "hang-up") response.destroy();
    if (typeof reply === "string") return;
    response.writeHead(reply.status ?? 200, { "content-type": "application/json" });
    response.end(JSON.stringify({ ...reply.body, id }));
  }

  const server = createServer((incoming, response) => void answer(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, LOOPBACK), "listening");
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    traps,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
