import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { type ApiUpdate, createApi } from "#client";
import { type SiteSettings, startSite } from "#site";
import type { World } from "#local";
import { quiet } from "../../indexer/test/databases.ts";

export async function serveWorld(world: World, settings: Partial<SiteSettings> = {}) {
  const site = await startSite({
    connection: world.connection,
    database: ":memory:",
    host: "127.0.0.1",
    port: 0,
    pageFolder: import.meta.dirname,
    relays: [world.beaconUrl],
    network: { name: "Test", rpcUrl: "https://wallets.example" },
    log: quiet,
    pollMs: 20,
    ...settings,
  });
  return { ...site, api: createApi(site.url) };
}

export function listen(url: string) {
  const heard = { updates: [] as ApiUpdate[], losses: 0 };
  const close = createApi(url).watch(
    (update) => heard.updates.push(update),
    () => heard.losses++,
  );
  return Object.assign(heard, { close });
}

/** A door in front of a database, which hangs up on everybody while it is shut. */
export async function startDoor(database?: string) {
  const url = new URL(database ?? "postgres://nobody@127.0.0.1/nothing");
  const [hostname, port] = [url.hostname, Number(url.port || 5432)];
  const sockets = new Set<Socket>();
  let isOpen = false;
  const server = createServer((guest) => {
    if (!isOpen) return void guest.destroy();
    const host = connect(port, hostname);
    for (const socket of [guest, host]) sockets.add(socket.on("error", () => undefined));
    guest.pipe(host).pipe(guest);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  url.host = `127.0.0.1:${(server.address() as any).port}`;
  const shut = () => {
    isOpen = false;
    for (const socket of sockets) socket.destroy();
  };
  /** The connections so far stay open, and carry nothing more. */
  const silence = () => sockets.forEach((socket) => socket.unpipe());
  return {
    database: url.href,
    silence,
    refuseMore: () => void (isOpen = false),
    open: () => void (isOpen = true),
    shut,
    close: () => (shut(), server.close()),
  };
}
