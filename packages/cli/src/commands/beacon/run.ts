import { DEVELOPMENT_BEACON } from "#client";
import { runClock, startBeacon } from "#local/beacon";
import { NeedsPersonError, type NetworkOptions, openNetwork } from "#node";
import { openLog } from "#node/service";

/** `arena beacon`. It serves where the arena's first relay is expected, until the process is ended. */
export async function runBeacon(flags: NetworkOptions): Promise<void> {
  const { client, deployment, relays, isLocal } = await openNetwork(flags);
  const relay = URL.parse(relays[0] ?? "");
  if (!isLocal || deployment.drand.chainHash !== DEVELOPMENT_BEACON.chainHash || !relay?.port) {
    throw new NeedsPersonError("This serves only a local arena with the development beacon, whose relay names a port.");
  }
  const log = await openLog({});
  const { url } = await startBeacon(client, Number(relay.port));
  log.info({ url }, `Serving the development beacon at ${url}, and mining a block a second`);
  await runClock(client, { signal: new AbortController().signal, log });
}
