import { type Battle, chunksOf, gasFiguresOf, kindOf, type Seeded, type SignedRound } from "#client";
import { championOf, lookup, luckOf } from "#rules";
import type { ResultItem } from "../batch.ts";
import type { Head } from "../head.ts";
import { type Problem, remedyForDifference } from "../problems.ts";
import { ownVerdicts, trueVerdicts } from "../verdicts.ts";
import { battleFailure, isUnanswered } from "./duty.ts";
import type { RoundSupply } from "./rounds.ts";

/** As many replays of the dearest league as a node usually allows in one call. */
const CHECKED_AT_ONCE = 20;

interface Due extends Seeded {
  readonly round?: SignedRound;
}

/** The result of each battle that has its round, or why it gets none. Only as many are checked as are taken. */
export async function* checkedResults(
  head: Head,
  rounds: RoundSupply,
  battles: readonly Battle[],
): AsyncGenerator<ResultItem | Problem> {
  for (const chunk of chunksOf(battles, CHECKED_AT_ONCE)) {
    const due: Due[] = [];
    for (const battle of chunk) {
      const seeded = await rounds.seed(battle);
      if (seeded) due.push({ battle, ...seeded });
    }
    yield* check(head, due);
  }
}

/** A result needs the chain's own replay to give it, and this version not to contradict it. */
async function* check(head: Head, due: readonly Due[]): AsyncGenerator<ResultItem | Problem> {
  let verdicts;
  try {
    verdicts = { own: await ownVerdicts(head, due), truth: await trueVerdicts(head, due) };
  } catch (error) {
    if (isUnanswered(error)) throw error;
    if (due.length === 1) yield battleFailure(lookup(due, 0, "battle").battle, error);
    else for (const one of due) yield* check(head, [one]);
    return;
  }

  const gas = gasFiguresOf(head.connection.deployment);
  for (const [place, { battle, seed, round }] of due.entries()) {
    const { id, fingerprint, echo } = battle;
    const listing = lookup(head.overview.leagues, battle.league, "league");
    const { rules, squadSize } = listing;
    const [own, truth] = [verdicts.own[place], verdicts.truth[place]];
    // Where there are no rules here, or they refuse the inputs, the Referee's word is enough: a dispute would ask nobody else.
    if (truth === undefined || (own ?? truth) !== truth) {
      const message = `Refusing to settle battle ${id} (${rules}): this version finds verdict ${own ?? "none"}, and the Referee ${truth ?? "reverts"}. ${remedyForDifference(listing)} "arena watch --resolve" has the Referee settle it.`;
      yield { code: "referee-differs", subject: id, message };
      continue;
    }
    const isRewarded = !echo || championOf(luckOf(seed).seating, truth) === 0;
    const guessedGas = gas.settle(kindOf(battle), squadSize) + (isRewarded ? gas.reward : 0n);
    yield { battleId: id, fingerprint, verdict: truth, round, guessedGas };
  }
}
