import { arenaCall, type Call, readOpenBattles, VOID_AFTER_SECONDS } from "#client";
import { lookup } from "#rules";
import { gasFor } from "../gas.ts";
import type { Head } from "../head.ts";
import { type Job, JOBS_AT_ONCE, type Tools, type Work } from "./duty.ts";
import { RoundSupply } from "./rounds.ts";

/** Has the Referee resolve the battles that no keeper settled in time, and voids those that it never could. */
export async function abandoned(head: Head, { relays, referees }: Tools): Promise<Work> {
  const { connection, overview } = head;
  const { deployment } = connection;
  const { margin, gracePeriod } = deployment.parameters;
  const rounds = new RoundSupply(head, relays);
  const jobs: Job[] = [];
  const add = async (action: Job["action"], id: number, call: Call): Promise<void> => {
    jobs.push({ action, summary: `${action} battle ${id}`, battles: [id], call, gas: await gasFor(head, call) });
  };

  for (const battle of await readOpenBattles(connection)) {
    const { id, inputs, startedAt } = battle;
    const age = overview.time - startedAt;
    if (age < margin + gracePeriod || jobs.length === JOBS_AT_ONCE) break;
    const { seed, round } = (await rounds.seed(battle)) ?? {};
    const league = lookup(overview.leagues, battle.league, "league");
    if (seed && (await referees.verdict(connection, league, inputs, seed)) !== undefined) {
      await add("resolve", id, arenaCall(deployment, "resolve", [id, round?.signature ?? "0x"]));
    } else if (age >= VOID_AFTER_SECONDS) {
      await add("void", id, arenaCall(deployment, "voidBattle", [id]));
    }
  }
  return { jobs, problems: rounds.problems };
}
