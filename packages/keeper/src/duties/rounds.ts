import type { Hex } from "viem";
import { type Battle, type Deployment, latestRound, seedOf, type SignedRound, timeOfRound } from "#client";
import type { Relays } from "#node";
import type { Head } from "../head.ts";
import type { Problem } from "../problems.ts";

/** Relays are often a second or two late. */
const LATE_ROUND_SECONDS = 15;

const REMEDY = "If this lasts, name other relays with --relay.";

/** The problem that no relay has a recent round, if that is so. */
export async function beaconProblem({ connection, overview }: Head, relays: Relays): Promise<Problem | undefined> {
  const round = latestRound(connection.deployment.drand, overview.time - LATE_ROUND_SECONDS);
  if (typeof (await relays.round(round)) !== "string") return undefined;
  return { code: "beacon", message: `No drand relay has the recent round ${round}, so nothing is started. ${REMEDY}` };
}

/** Fetches the rounds of one pass, oldest first, and stops asking at the first that is missing. */
export class RoundSupply {
  readonly problems: Problem[] = [];
  /** A round that is due is expected at any moment. */
  awaited = false;
  readonly #deployment: Deployment;
  readonly #relays: Relays;
  readonly #time: number;

  /** `time` is the chain's. */
  constructor(deployment: Deployment, relays: Relays, time: number) {
    this.#deployment = deployment;
    this.#relays = relays;
    this.#time = time;
  }

  /** A battle's seed, with the round to send along if the Beacon lacks it. Nothing, if no relay has that round. */
  async seed(battle: Battle): Promise<{ readonly seed: Hex; readonly round?: SignedRound } | undefined> {
    if (battle.seed) return { seed: battle.seed };
    const round = await this.fetch(battle.round);
    return round && { seed: seedOf(this.#deployment, battle.id, round.randomness), round };
  }

  async fetch(round: number): Promise<SignedRound | undefined> {
    if (this.awaited || this.problems.length > 0) return undefined;
    const answer = await this.#relays.round(round);
    if (typeof answer !== "string") return answer;
    this.awaited = answer === "early" && this.#time - timeOfRound(this.#deployment.drand, round) <= LATE_ROUND_SECONDS;
    if (!this.awaited) {
      const message = `No drand relay has a valid round ${round}, so all that needs it waits. ${REMEDY}`;
      this.problems.push({ code: "beacon", message });
    }
    return undefined;
  }
}
