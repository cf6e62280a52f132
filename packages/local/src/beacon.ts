import { Hono } from "hono";
import { type Client, testActions } from "viem";
import { getBlock } from "viem/actions";
import { LOOPBACK } from "#node";
import { DEVELOPMENT_BEACON, drandInfo, drandRound, latestRound } from "#client";
import { type Lifetime, listen, repeat, type Served } from "#node/service";
import { developmentRound } from "./kit/time.ts";

const BLOCK_MS = 1000;

function drandApi(chain: Client): Hono {
  const { chainHash } = DEVELOPMENT_BEACON;
  return new Hono()
    .get(`/${chainHash}/info`, (context) => context.json(drandInfo(DEVELOPMENT_BEACON)))
    .get(`/${chainHash}/public/:round{latest|[1-9][0-9]*}`, async (context) => {
      const latest = latestRound(DEVELOPMENT_BEACON, Number((await getBlock(chain)).timestamp));
      const asked = context.req.param("round");
      const round = asked === "latest" ? latest : Number(asked);
      if (round > latest) return context.text(`Round ${asked} is not out yet.`, 425);
      return context.json(drandRound(developmentRound(round)));
    })
    .onError((_, context) => context.text("The chain whose clock this beacon follows does not answer.", 503));
}

/** drand's HTTP API over the development key. It publishes a round when the chain's clock reaches that round's time. */
export function startBeacon(chain: Client, port = 0): Promise<Served> {
  return listen(drandApi(chain), LOOPBACK, port, "--relay");
}

/** Mines empty blocks, which keep the chain's clock, and so the beacon, moving. */
export function runClock(chain: Client, lifetime: Lifetime): Promise<void> {
  const { mine } = testActions({ mode: "hardhat" })(chain);
  return repeat(lifetime, BLOCK_MS, () => mine({ blocks: 1 }));
}
