import { arenaCall, type LiveBattle, readDisputableBattles } from "#client";
import { lookup } from "#rules";
import { gasFor } from "../gas.ts";
import type { Head } from "../head.ts";
import { isKnown } from "../plan.ts";
import { ownVerdict } from "../verdicts.ts";
import { battleFailure, unknownLeagueProblems, type Job, JOBS_AT_ONCE, type Tools, type Work } from "./duty.ts";

/** Recomputes every result that can still be disputed, and disputes the wrong ones, nearest deadline first. */
export async function disputes(head: Head, { referees }: Tools): Promise<Work> {
  const disputable = (await readDisputableBattles(head.connection)).reverse();
  // A Referee of unknown code can pass a free call and an estimate, and then burn the gas of every dispute.
  const known = ({ league }: LiveBattle): boolean => isKnown(head.overview, league);
  const unchecked = disputable.filter((battle) => !known(battle));
  const problems = unknownLeagueProblems(head, unchecked, "Results unchecked");
  const jobs: Job[] = [];

  async function check(battle: LiveBattle): Promise<void> {
    const { id, inputs, seed, result } = battle;
    if (!seed || !result) return;
    const league = lookup(head.overview.leagues, battle.league, "league");
    const own = ownVerdict(league, inputs, seed);
    if (own === result.verdict) return;
    // The Referee has the last word.
    const truth = await referees.verdict(head.connection, league, inputs, seed);
    if (own !== truth) {
      const message = `This version and the Referee differ on battle ${id} (${league.rules}). Upgrade Botarena, or report it.`;
      problems.push({ code: "referee-differs", subject: id, message });
    }
    if (truth !== undefined && truth !== result.verdict) jobs.push(await disputeJob(head, battle));
  }

  for (const battle of disputable.filter(known)) {
    if (jobs.length === JOBS_AT_ONCE) break;
    await check(battle).catch((error: unknown) => problems.push(battleFailure(battle, error)));
  }
  return { jobs, problems };
}

async function disputeJob(head: Head, { id, worker }: LiveBattle): Promise<Job> {
  const call = arenaCall(head.connection.deployment, "dispute", [id]);
  const summary = `dispute battle ${id}, which ${worker} settled wrongly`;
  return { action: "dispute", summary, battles: [id], call, gas: await gasFor(head, call) };
}
