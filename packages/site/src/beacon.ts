import { Hono } from "hono";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { DEVELOPMENT_BEACON, type DrandChain, drandInfo, drandRound, timeOfRound } from "#client";
import { type RelayAnswer, Relays, systemClock } from "#node";
import { type ClientOf, type Rate, RateLimit } from "./clients.ts";

const ROUNDS_KEPT = 1024;
const MISS_KEPT_MS = 250;
/** Strangers pick the rounds, so a failure must not put a relay to rest for everybody. */
const RELAY_TIMES = { timeoutMs: 5000, longestRestMs: 0 };
/** How wrong this server's clock may be. */
const CLOCK_ERROR_SECONDS = 60;
/** Only rounds that must be fetched count. Checking one takes tens of milliseconds, so there is a limit for all too. */
const CLIENT_RATE: Rate = { perSecond: 5, burst: 60 };
const TOTAL_RATE: Rate = { perSecond: 10, burst: 120 };

/** drand's HTTP API under /beacon, so that the page asks no third party. Only verified rounds are passed on. */
export function beaconApp(chain: DrandChain, urls: readonly string[], clientOf: ClientOf, log: Logger): Hono {
  const relays = new Relays({ drand: chain, urls, clock: systemClock, log, ...RELAY_TIMES });
  const rounds = new LRUCache<number, Promise<RelayAnswer>>({ max: ROUNDS_KEPT });
  const fetchOnce = (round: number): Promise<RelayAnswer> => {
    const outcome = relays.round(round);
    rounds.set(round, outcome);
    void outcome.then(
      (found) => typeof found === "string" && rounds.set(round, Promise.resolve(found), { ttl: MISS_KEPT_MS }),
    );
    return outcome;
  };
  const [eachClient, total] = [new RateLimit(CLIENT_RATE), new RateLimit(TOTAL_RATE)];
  // The development beacon follows its chain's clock, which can be moved.
  const keepsTime = chain.chainHash !== DEVELOPMENT_BEACON.chainHash;

  return new Hono()
    .basePath("/beacon")
    .get(`/${chain.chainHash}/info`, (context) => context.json(drandInfo(chain)))
    .get(`/${chain.chainHash}/public/:round{[1-9][0-9]{0,14}}`, async (context) => {
      const round = Number(context.req.param("round"));
      context.header("Cache-Control", "no-store");
      const secondsAhead = keepsTime ? timeOfRound(chain, round) - Date.now() / 1000 : -Infinity;
      if (secondsAhead > CLOCK_ERROR_SECONDS) return context.text(`Round ${round} is not out yet.`, 425);
      // Battles in progress need the present rounds, so those who ask for old ones must not use up their turn.
      const isPresent = secondsAhead > -CLOCK_ERROR_SECONDS;
      if (!rounds.has(round) && !(eachClient.take(clientOf(context), 1) && (isPresent || total.take("", 1)))) {
        return context.text("Too many rounds were asked for. Wait a moment.", 429, { "Retry-After": "1" });
      }
      const outcome = await (rounds.get(round) ?? fetchOnce(round));
      if (outcome === "early") return context.text(`Round ${round} is not out yet.`, 425);
      if (outcome === "down") return context.text("No drand relay gave a valid answer.", 502);
      return context.json(drandRound(outcome), 200, { "Cache-Control": "public, max-age=31536000, immutable" });
    })
    .all("*", (context) => context.text(`This relay has /${chain.chainHash}/info and /public/ROUND under it.`, 404));
}
