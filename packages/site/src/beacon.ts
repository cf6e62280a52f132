import { Hono } from "hono";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { type DrandChain, drandInfo, drandRound, fetchRound, type SignedRound } from "#client";
import { summaryOf } from "#node";
import { type ClientOf, type Rate, RateLimit } from "./rate-limit.ts";

const ROUNDS_KEPT = 1024;
const MISS_KEPT_MS = 250;
/** Only rounds that must be fetched count. Checking one takes tens of milliseconds, so there is a limit for all too. */
const CLIENT_RATE: Rate = { perSecond: 5, burst: 60 };
const TOTAL_RATE: Rate = { perSecond: 10, burst: 120 };

type Outcome = SignedRound | "not yet" | "unreachable";

/** A relay that lags says "not yet" of a round that the next one has. */
async function askRelays(chain: DrandChain, relays: readonly string[], round: number, log: Logger): Promise<Outcome> {
  let outcome: Outcome = "unreachable";
  for (const relay of relays) {
    try {
      const signed = await fetchRound(chain, relay, round);
      if (signed) return signed;
      outcome = "not yet";
    } catch (error) {
      log.warn(summaryOf(error));
    }
  }
  return outcome;
}

/** drand's HTTP API under /beacon, so that the page asks no third party. Only verified rounds are passed on. */
export function beaconApp(chain: DrandChain, relays: readonly string[], clientOf: ClientOf, log: Logger): Hono {
  const rounds = new LRUCache<number, Outcome>({
    max: ROUNDS_KEPT,
    ignoreFetchAbort: true,
    async fetchMethod(round, _, { options }) {
      const outcome = await askRelays(chain, relays, round, log);
      if (typeof outcome === "string") options.ttl = MISS_KEPT_MS;
      return outcome;
    },
  });
  const [eachClient, total] = [new RateLimit(CLIENT_RATE), new RateLimit(TOTAL_RATE)];

  return new Hono()
    .basePath("/beacon")
    .get(`/${chain.chainHash}/info`, (context) => context.json(drandInfo(chain)))
    .get(`/${chain.chainHash}/public/:round{[1-9][0-9]{0,14}}`, async (context) => {
      const round = Number(context.req.param("round"));
      context.header("Cache-Control", "no-store");
      if (!rounds.has(round) && !(eachClient.take(clientOf(context), 1) && total.take("", 1))) {
        return context.text("Too many rounds were asked for. Wait a moment.", 429, { "Retry-After": "1" });
      }
      const outcome = await rounds.forceFetch(round);
      if (outcome === "not yet") return context.text(`Round ${round} is not out yet.`, 425);
      if (outcome === "unreachable") return context.text("No drand relay gave a valid answer.", 502);
      return context.json(drandRound(outcome), 200, { "Cache-Control": "public, max-age=31536000, immutable" });
    })
    .all("*", (context) => context.text(`This relay has /${chain.chainHash}/info and /public/ROUND under it.`, 404));
}
