import { pino } from "pino";
import { LOCAL_PARAMETERS, PUBLIC_PARAMETERS, type Trust } from "#client";
import { IN_MEMORY } from "#indexer";
import { type SiteSettings, startSite } from "#site";
import { LOOPBACK } from "#node";
import type { Demo } from "#local";
import { pageFolder } from "#node/package";
import { startWorld } from "../../support/world.ts";

export const EXPLORER = "https://explorer.example";
/** Longer than any test, so that it never runs out by itself, and short enough to pass within a Gauntlet week's first hour. */
const NOTICE_SECONDS = 600;

/**
 * A site as an operator would run it: public times, and the page's reads passed through /rpc. Nobody acts and no block
 * is mined unless the test does it.
 */
export async function startStage({
  trust,
  ...settings
}: Partial<SiteSettings> & { trust?: Trust } = {}): Promise<Demo> {
  const { poolFloor } = LOCAL_PARAMETERS;
  const world = await startWorld({ ...PUBLIC_PARAMETERS, poolFloor, priceNotice: NOTICE_SECONDS });
  const site = await startSite({
    connection: { ...world.connection, trust },
    database: IN_MEMORY,
    host: LOOPBACK,
    port: 0,
    pageFolder,
    relays: [world.beaconUrl],
    network: { name: "Stage", rpcUrl: world.rpcUrl, explorerUrl: EXPLORER },
    log: pino({ enabled: false }),
    pollMs: 250,
    ...settings,
  });
  return { url: site.url, world, close: () => site.close().then(world.close) };
}
