import type { Hex } from "viem";
import { type Battle, type DrandChain, latestRound, seedOf, type SignedRound, timeOfRound } from "#client";
import type { RelayAnswer, Relays } from "#node";
import { type Head, presentTime } from "../head.ts";
import type { Problem } from "../problems.ts";

/** Relays are often a second or two late. */
const LATE_ROUND_SECONDS = 15;

const REMEDY = "If this lasts, name other relays with --relay.";

/** Whether a round that no relay gave is still to be expected at this time. */
export function isAwaited(answer: RelayAnswer, drand: DrandChain, round: number, time: number): boolean {
  return answer === "early" && time - timeOfRound(drand, round) <= LATE_ROUND_SECONDS;
}

/** Nothing, if some relay has a round of the last moments. */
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
  readonly #head: Head;
  readonly #relays: Relays;

  constructor(head: Head, relays: Relays) {
    this.#head = head;
    this.#relays = relays;
  }

  /** A battle's seed, with the round to send along if the Beacon lacks it. Nothing, if no relay has that round. */
  async seed(battle: Battle): Promise<{ readonly seed: Hex; readonly round?: SignedRound } | undefined> {
    if (battle.seed) return { seed: battle.seed };
    const round = await this.fetch(battle.round);
    return round && { seed: seedOf(this.#head.connection.deployment, battle.id, round.randomness), round };
  }

  async fetch(round: number): Promise<SignedRound | undefined> {
    if (this.awaited || this.problems.length > 0) return undefined;
    const answer = await this.#relays.round(round);
    if (typeof answer !== "string") return answer;
    this.awaited = isAwaited(answer, this.#head.connection.deployment.drand, round, presentTime(this.#head));
    if (!this.awaited) {
      const message = `No drand relay has a valid round ${round}, so all that needs it waits. ${REMEDY}`;
      this.problems.push({ code: "beacon", message });
    }
    return undefined;
  }
}
