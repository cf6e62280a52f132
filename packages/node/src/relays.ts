import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { type DrandChain, fetchRound, type SignedRound } from "#client";
import { summaryOf } from "./explain.ts";
import { hostOf } from "./secrets.ts";
import type { Clock } from "./sender/clock.ts";

const TIMEOUT_MS = 4000;
const FIRST_REST_MS = 500;
const LONGEST_REST_MS = 30_000;
const ROUNDS_KEPT = 1000;

export interface RelaySettings {
  readonly drand: DrandChain;
  readonly urls: readonly string[];
  readonly clock: Clock;
  readonly log: Logger;
  readonly timeoutMs?: number;
  readonly longestRestMs?: number;
}

/** `early` if a relay says that the round is not out yet and none has it; `down` if none answers truthfully. */
export type RelayAnswer = SignedRound | "early" | "down";

interface Relay {
  readonly url: string;
  failures: number;
  restsUntil: number;
}

/** Verified rounds from whichever relay has them. One that fails or lies rests, for twice as long each time. */
export class Relays {
  readonly #settings: RelaySettings;
  readonly #relays: Relay[];
  readonly #verified = new LRUCache<number, SignedRound>({ max: ROUNDS_KEPT });

  constructor(settings: RelaySettings) {
    this.#settings = settings;
    this.#relays = settings.urls.map((url) => ({ url, failures: 0, restsUntil: 0 }));
  }

  async round(round: number): Promise<RelayAnswer> {
    const known = this.#verified.get(round);
    if (known) return known;
    const now = this.#settings.clock.now();
    const awake = this.#relays.filter(({ restsUntil }) => restsUntil <= now).sort((a, b) => a.failures - b.failures);
    let lack: "early" | "down" = "down";
    for (const relay of awake) {
      const answer = await this.#ask(relay, round);
      if (answer === "early") lack = answer;
      if (typeof answer === "string") continue;
      this.#verified.set(round, answer);
      return answer;
    }
    return lack;
  }

  async #ask(relay: Relay, round: number): Promise<RelayAnswer> {
    const { drand, clock, log, timeoutMs = TIMEOUT_MS, longestRestMs = LONGEST_REST_MS } = this.#settings;
    try {
      const signed = await fetchRound(drand, relay.url, round, AbortSignal.timeout(timeoutMs));
      if (signed) relay.failures = 0;
      return signed ?? "early";
    } catch (error) {
      relay.restsUntil = clock.now() + Math.min(FIRST_REST_MS * 2 ** relay.failures++, longestRestMs);
      log.warn({ relay: hostOf(relay.url), round }, summaryOf(error));
      return "down";
    }
  }
}
