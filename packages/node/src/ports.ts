import { once } from "node:events";
import { createServer } from "node:net";

export const LOOPBACK = "127.0.0.1";
export const DEFAULT_RPC_PORT = 8545;
export const DEFAULT_RPC_URL = `http://${LOOPBACK}:${DEFAULT_RPC_PORT}`;
export const DEFAULT_PAGE_PORT = 3000;

/** Fails, with the flag that changes the port, if something else is listening there. */
export async function requireFreePort(port: number, flag: string): Promise<void> {
  const probe = createServer().listen(port, LOOPBACK);
  try {
    await once(probe, "listening");
  } catch (cause) {
    const busy = (cause as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw new Error(`Port ${port} ${busy ? "is in use" : "cannot be opened"}. Choose another with ${flag}.`, { cause });
  }
  await once(probe.close(), "close");
}
