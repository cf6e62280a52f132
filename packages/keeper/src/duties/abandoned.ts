import { arenaCall, type Battle, type Call, contractErrorOf, readOpenBattles, VOID_AFTER_SECONDS } from "#client";
import { gasFor, type Head, presentTime } from "../head.ts";
import { servesLeague } from "../plan.ts";
import type { Problem } from "../problems.ts";
import { trueVerdicts } from "../verdicts.ts";
import { battleFailure, type Job, JOBS_AT_ONCE, type Tools, unknownLeagueProblems, type Work } from "./duty.ts";
import { RoundSupply } from "./rounds.ts";

/** Has the Referee resolve the battles that no keeper settled in time, and voids those that none ever could. */
export async function abandoned(head: Head, { relays }: Tools): Promise<Work> {
  const { connection, overview } = head;
  const { deployment } = connection;
  const rounds = new RoundSupply(deployment, relays, presentTime(head));
  const jobs: Job[] = [];
  const failures: Problem[] = [];
  const unserved: Battle[] = [];
  const add = async (action: Job["action"], battle: Battle, call: Call): Promise<void> => {
    jobs.push({
      action,
      summary: `${action} battle ${battle.id}`,
      battles: [battle],
      call,
      gas: await gasFor(head, call),
    });
  };

  async function resolve(battle: Battle): Promise<boolean> {
    const { seed, round } = (await rounds.seed(battle)) ?? {};
    if (!seed || (await trueVerdicts(head, [{ battle, seed }]))[0] === undefined) return false;
    await add("resolve", battle, arenaCall(deployment, "resolve", [battle.id, round?.signature ?? "0x"]));
    return true;
  }

  /** Where the round is on record, only the arena can tell whether the Referee fails, as a void requires. */
  async function refund(battle: Battle): Promise<boolean> {
    if (overview.time < battle.startedAt + VOID_AFTER_SECONDS) return false;
    try {
      await add("void", battle, arenaCall(deployment, "voidBattle", [battle.id]));
      return true;
    } catch (error) {
      if (contractErrorOf(error)?.errorName === "BattleCanBeResolved") return false;
      throw error;
    }
  }

  async function end(battle: Battle): Promise<void> {
    const served = servesLeague(overview, battle.league);
    if (served && (await resolve(battle))) return;
    if (!(await refund(battle)) && !served) unserved.push(battle);
  }

  const open = head.openBattleCount === 0 ? [] : await readOpenBattles(connection);
  const abandonedBy = (time: number): Battle[] => open.filter(({ resolvableAt }) => time >= resolvableAt);
  for (const battle of abandonedBy(overview.time).sort((a, b) => a.round - b.round)) {
    if (jobs.length === JOBS_AT_ONCE) break;
    await end(battle).catch((error: unknown) => failures.push(battleFailure(battle, error)));
  }
  return {
    jobs,
    problems: [
      ...unknownLeagueProblems(head, unserved, "idle-unknown-league", "Battles abandoned"),
      ...rounds.problems,
      ...failures,
    ],
    isDueAt: (later) => abandonedBy(later.overview.time).length > 0,
  };
}
