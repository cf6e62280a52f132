import { BaseError, ContractFunctionRevertedError, type Hex } from "viem";
import { askArena, askReferee, type Battle, drawEchoBattles, isEchoBattle, ownBracket } from "#client";
import { type BattleInputs, type League, leagueByRules, lookup, type Verdict } from "#rules";
import type { Head } from "./head.ts";

const ANSWERS_KEPT = 10_000;

/** A battle of a known league, with its seed. The Beacon need not have that yet. */
export interface Seeded {
  readonly battle: Battle;
  readonly seed: Hex;
}

function rulesOf({ overview }: Head, { league }: Battle): League {
  const { rules } = lookup(overview.leagues, league, "league");
  const known = leagueByRules(rules);
  if (!known) throw new Error(`This version does not know the rules ${JSON.stringify(rules)}.`);
  return known;
}

/** The result by this version's own rules, if they accept the inputs. */
export function ownVerdict(head: Head, { battle, seed }: Seeded, inputs = battle.inputs): Verdict | undefined {
  return inputs && ownBracket(rulesOf(head, battle), inputs, seed)?.verdict;
}

/** The same for several, with the rivals of each echo battle drawn by those rules too. */
export async function ownVerdicts(head: Head, battles: readonly Seeded[]): Promise<(Verdict | undefined)[]> {
  const requests = battles.flatMap(({ battle, seed }) =>
    isEchoBattle(battle) ? [{ battle, seed, rules: rulesOf(head, battle) }] : [],
  );
  const draws = await drawEchoBattles(head.connection, requests);
  const drawn = new Map(requests.map(({ battle }, place) => [battle.id, draws[place]?.inputs]));
  return battles.map((seeded) => ownVerdict(head, seeded, drawn.get(seeded.battle.id)));
}

/** What a dispute would find, in free calls. */
export class Referees {
  /** A replay is a pure function of its inputs, so its answer is remembered. */
  readonly #answers = new Map<string, Verdict>();

  /** Nothing, if the Referee reverts: one broken battle must not hold up the others. */
  async verdict(head: Head, seeded: Seeded): Promise<Verdict | undefined> {
    return (await this.verdicts(head, [seeded]))[0];
  }

  /** Of several battles, a revert fails the whole request, since it does not say whose it is. */
  async verdicts(head: Head, battles: readonly Seeded[]): Promise<(Verdict | undefined)[]> {
    try {
      // The rivals of an echo battle are part of the question, so the arena is asked, and not only its Referee.
      const echoes = battles.flatMap(({ battle, seed }) => (battle.echo ? [{ id: battle.id, seed }] : []));
      const replayed = echoes.length === 0 ? [] : await askArena(head.connection, echoes);
      const verdicts = new Map(echoes.map(({ id }, place) => [id, replayed[place]]));
      for (const { battle, seed } of battles) {
        if (!battle.echo && battle.inputs) verdicts.set(battle.id, await this.#ask(head, battle, battle.inputs, seed));
      }
      return battles.map(({ battle }) => verdicts.get(battle.id));
    } catch (error) {
      if (battles.length === 1 && isRevert(error)) return [undefined];
      throw error;
    }
  }

  async #ask({ connection, overview }: Head, { league }: Battle, inputs: BattleInputs, seed: Hex): Promise<Verdict> {
    const { referee } = lookup(overview.leagues, league, "league");
    const question = JSON.stringify([referee, seed, inputs]);
    const verdict = this.#answers.get(question) ?? (await askReferee(connection, referee, inputs, seed));
    if (this.#answers.size >= ANSWERS_KEPT) this.#answers.clear();
    this.#answers.set(question, verdict);
    return verdict;
  }
}

/** viem also takes any internal error of a node for a revert, so the node's own words must say so. */
function isRevert(error: unknown): boolean {
  if (!(error instanceof BaseError)) return false;
  const revert = error.walk((cause) => cause instanceof ContractFunctionRevertedError);
  return revert instanceof ContractFunctionRevertedError && (!!revert.raw || /revert/i.test(revert.reason ?? "revert"));
}
