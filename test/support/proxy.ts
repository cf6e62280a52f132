import { once } from "node:events";
import { createServer, request } from "node:http";

export interface ProxyManner {
  /** It passes the path on whole, where most take the prefix off. */
  readonly keepsPrefix?: boolean;
  /** It names its own host and prefix in X-Forwarded headers. */
  readonly forwards?: boolean;
}

/** A reverse proxy that serves a site under a prefix. Like nginx, it sends the site's own name as the Host. */
export async function startProxy(prefix: string, { keepsPrefix, forwards }: ProxyManner = {}) {
  const state = { target: "", strays: [] as string[] };
  const server = createServer((incoming, outgoing) => {
    const {
      url = "",
      method,
      headers: { host, ...headers },
    } = incoming;
    if (url !== prefix && !url.startsWith(`${prefix}/`)) {
      state.strays.push(url);
      return void outgoing.writeHead(404).end();
    }
    if (forwards) Object.assign(headers, { "x-forwarded-host": host, "x-forwarded-prefix": prefix });
    const passed = request(state.target + (keepsPrefix ? url : url.slice(prefix.length)), { method, headers });
    passed.on("response", (answer) => answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)));
    passed.on("error", () => outgoing.destroy());
    outgoing.on("close", () => passed.destroy());
    incoming.pipe(passed);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as any).port}${prefix}`;
  return Object.assign(state, { url, close: () => server.close().closeAllConnections() });
}
