import { arenaCall, type Call, type LiveBattle, readOpenBattles, VOID_AFTER_SECONDS } from "#client";
import { lookup } from "#rules";
import { gasFor } from "../gas.ts";
import type { Head } from "../head.ts";
import { isKnown } from "../plan.ts";
import type { Problem } from "../problems.ts";
import { battleFailure, unknownLeagueProblems, type Job, JOBS_AT_ONCE, type Tools, type Work } from "./duty.ts";
import { RoundSupply } from "./rounds.ts";

/** Has a known Referee resolve the battles that no keeper settled in time, and voids those that none ever could. */
export async function abandoned(head: Head, { relays, referees }: Tools): Promise<Work> {
  const { connection, overview } = head;
  const { deployment } = connection;
  const { margin, gracePeriod } = deployment.parameters;
  const rounds = new RoundSupply(head, relays);
  const jobs: Job[] = [];
  const failures: Problem[] = [];
  const unknown: LiveBattle[] = [];
  const add = async (action: Job["action"], id: number, call: Call): Promise<void> => {
    jobs.push({ action, summary: `${action} battle ${id}`, battles: [id], call, gas: await gasFor(head, call) });
  };

  async function resolve(battle: LiveBattle): Promise<boolean> {
    const { seed, round } = (await rounds.seed(battle)) ?? {};
    const league = lookup(overview.leagues, battle.league, "league");
    if (!seed || (await referees.verdict(connection, league, battle.inputs, seed)) === undefined) return false;
    await add("resolve", battle.id, arenaCall(deployment, "resolve", [battle.id, round?.signature ?? "0x"]));
    return true;
  }

  async function end(battle: LiveBattle, age: number): Promise<void> {
    const known = isKnown(overview, battle.league);
    if (known && (await resolve(battle))) return;
    if (age >= VOID_AFTER_SECONDS) await add("void", battle.id, arenaCall(deployment, "voidBattle", [battle.id]));
    else if (!known) unknown.push(battle);
  }

  for (const battle of await readOpenBattles(connection)) {
    const age = overview.time - battle.startedAt;
    if (age < margin + gracePeriod || jobs.length === JOBS_AT_ONCE) break;
    await end(battle, age).catch((error: unknown) => failures.push(battleFailure(battle, error)));
  }
  return {
    jobs,
    problems: [...unknownLeagueProblems(head, unknown, "Battles abandoned"), ...rounds.problems, ...failures],
  };
}
