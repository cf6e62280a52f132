import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import type { Logger } from "pino";
import { NeedsPersonError } from "../operator/index.ts";
import { createMonitor, type Monitor } from "./monitor.ts";
import type { ServiceOptions } from "./options.ts";

/** Serves a service's metrics and health for as long as the process lives. */
export async function serveMetrics(options: ServiceOptions, port: number, log: Logger): Promise<Monitor> {
  const { metricsHost: hostname, stuckAfter } = options;
  const monitor = createMonitor(1000 * stuckAfter);
  const server = serve({ fetch: monitor.app.fetch, hostname, port, overrideGlobalObjects: false }) as Server;
  await once(server, "listening").catch((cause: NodeJS.ErrnoException) => {
    const message = `Port ${port} of ${hostname} cannot be opened (${cause.code}). Choose another with --metrics-port or --metrics-host.`;
    throw new NeedsPersonError(message, { cause });
  });
  server.unref().on("connection", (socket) => socket.unref());
  const bound = (server.address() as AddressInfo).port;
  log.info({ port: bound }, `Serving /metrics and /health on ${hostname}, port ${bound}`);
  return monitor;
}
