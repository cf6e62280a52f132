import { arenaCall, type Battle, type Call, readAllOpenBattles, resolvableAt, voidableAt } from "#client";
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
  const rounds = new RoundSupply(head, relays);
  const jobs: Job[] = [];
  const failures: Problem[] = [];
  const unknown: Battle[] = [];
  const add = async (action: Job["action"], id: number, call: Call): Promise<void> => {
    jobs.push({ action, summary: `${action} battle ${id}`, battles: [id], call, gas: await gasFor(head, call) });
  };

  async function resolve(battle: Battle): Promise<boolean> {
    const { seed, round } = (await rounds.seed(battle)) ?? {};
    if (!seed || (await referees.verdict(head, { battle, seed })) === undefined) return false;
    await add("resolve", battle.id, arenaCall(deployment, "resolve", [battle.id, round?.signature ?? "0x"]));
    return true;
  }

  async function end(battle: Battle): Promise<void> {
    const known = isKnown(overview, battle.league);
    if (known && (await resolve(battle))) return;
    if (overview.time >= voidableAt(battle))
      await add("void", battle.id, arenaCall(deployment, "voidBattle", [battle.id]));
    else if (!known) unknown.push(battle);
  }

  const open = await readAllOpenBattles(connection);
  const abandonedBy = (time: number): Battle[] =>
    open.filter((battle) => time >= resolvableAt(battle, deployment.parameters));
  for (const battle of abandonedBy(overview.time).sort((a, b) => a.round - b.round)) {
    if (jobs.length === JOBS_AT_ONCE) break;
    await end(battle).catch((error: unknown) => failures.push(battleFailure(battle, error)));
  }
  return {
    jobs,
    problems: [...unknownLeagueProblems(head, unknown, "Battles abandoned"), ...rounds.problems, ...failures],
    isDueAt: (later) => abandonedBy(later.overview.time).length > 0,
  };
}
