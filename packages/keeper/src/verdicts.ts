import { BaseError, ContractFunctionRevertedError, type Hex } from "viem";
import { askReferee, type Connection, type LeagueListing, ownBracket } from "#client";
import { type BattleInputs, leagueByRules, type Verdict } from "#rules";

const ANSWERS_KEPT = 10_000;

/** The result by this version's own rules, if it knows the league and they accept the inputs. */
export function ownVerdict({ rules }: LeagueListing, inputs: BattleInputs, seed: Hex): Verdict | undefined {
  const league = leagueByRules(rules);
  return league && ownBracket(league, inputs, seed)?.verdict;
}

/** Free calls to the Referees. A replay is a pure function, so its answer is remembered. */
export class Referees {
  readonly #answers = new Map<string, Verdict>();

  /** Nothing, if the Referee reverts: one broken battle must not hold up the others. */
  async verdict(
    connection: Connection,
    { referee }: LeagueListing,
    inputs: BattleInputs,
    seed: Hex,
  ): Promise<Verdict | undefined> {
    const question = JSON.stringify([referee, seed, inputs]);
    if (this.#answers.has(question)) return this.#answers.get(question);
    try {
      const verdict = await askReferee(connection, referee, inputs, seed);
      if (this.#answers.size >= ANSWERS_KEPT) this.#answers.clear();
      this.#answers.set(question, verdict);
      return verdict;
    } catch (error) {
      if (isRevert(error)) return undefined;
      throw error;
    }
  }
}

/** viem also takes any internal error of a node for a revert, so the node's own words must say so. */
function isRevert(error: unknown): boolean {
  if (!(error instanceof BaseError)) return false;
  const revert = error.walk((cause) => cause instanceof ContractFunctionRevertedError);
  return revert instanceof ContractFunctionRevertedError && (!!revert.raw || /revert/i.test(revert.reason ?? "revert"));
}
