import { arenaCall, type LiveBattle, readDisputableBattles } from "#client";
import { lookup } from "#rules";
import { gasFor } from "../gas.ts";
import type { Head } from "../head.ts";
import type { Problem } from "../problems.ts";
import { ownVerdict } from "../verdicts.ts";
import { type Job, JOBS_AT_ONCE, type Tools, type Work } from "./duty.ts";

/** Recomputes every result that can still be disputed, and disputes the wrong ones, nearest deadline first. */
export async function disputes(head: Head, { referees }: Tools): Promise<Work> {
  const jobs: Job[] = [];
  const problems: Problem[] = [];
  for (const battle of (await readDisputableBattles(head.connection)).reverse()) {
    const { id, inputs, seed, result } = battle;
    if (!seed || !result) continue;
    const league = lookup(head.overview.leagues, battle.league, "league");
    const own = ownVerdict(league, inputs, seed);
    if (own === result.verdict) continue;
    // The Referee has the last word, also in a league that this version cannot play.
    const truth = await referees.verdict(head.connection, league, inputs, seed);
    if (own !== undefined && own !== truth) {
      const message = `This version and the Referee differ on battle ${id} (${league.rules}). Upgrade Botarena, or report it.`;
      problems.push({ code: "referee-differs", subject: id, message });
    }
    if (truth === undefined || truth === result.verdict) continue;
    if (jobs.push(await disputeJob(head, battle)) === JOBS_AT_ONCE) break;
  }
  return { jobs, problems };
}

async function disputeJob(head: Head, { id, worker }: LiveBattle): Promise<Job> {
  const call = arenaCall(head.connection.deployment, "dispute", [id]);
  const summary = `dispute battle ${id}, which ${worker} settled wrongly`;
  return { action: "dispute", summary, battles: [id], call, gas: await gasFor(head, call) };
}
