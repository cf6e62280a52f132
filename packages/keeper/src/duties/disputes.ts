import { arenaCall, type Battle, readDisputableBattles } from "#client";
import { lookup } from "#rules";
import { gasFor, type Head, stillHolds } from "../head.ts";
import { servesLeague } from "../plan.ts";
import { remedyForDifference } from "../problems.ts";
import { ownVerdict, rulesOf, trueVerdicts } from "../verdicts.ts";
import { battleFailure, type Duty, type Job, JOBS_AT_ONCE, unknownLeagueProblems, type Work } from "./duty.ts";

/**
 * Recomputes every result that can still be disputed, and disputes the wrong ones, nearest deadline first. A result
 * cannot change, so those that were right are not read again while their block stays in the chain.
 */
export function disputes(): Duty {
  /** Every result up to this battle's was right in `head`. `since` is when all of them were last read. */
  let checked: { readonly battle: number; readonly head: Head; readonly since: number } | undefined;
  return async (head) => {
    if (checked && !(await stillHolds(checked.head, checked.since, head.overview.time))) checked = undefined;
    const results = await readDisputableBattles(head.connection, { settledAfter: checked?.battle });
    const work = await checkResults(head, results.toReversed());
    const [newest] = results;
    if (newest && work.jobs.length + work.problems.length === 0) {
      checked = { battle: newest.id, head, since: checked?.since ?? head.overview.time };
    }
    return work;
  };
}

async function checkResults(head: Head, results: readonly Battle[]): Promise<Work> {
  // A Referee of unknown code can pass a free call and an estimate, and then burn the gas of every dispute.
  const served = ({ league }: Battle): boolean => servesLeague(head.overview, league);
  const unchecked = results.filter((battle) => !served(battle));
  const problems = unknownLeagueProblems(head, unchecked, "unknown-league", "Results unchecked");
  const jobs: Job[] = [];

  async function check(battle: Battle): Promise<void> {
    const { id, seed, result } = battle;
    if (!seed || !result) return;
    const own = ownVerdict(head, { battle, seed });
    if (own === result.verdict) return;
    // The Referee has the last word.
    const [truth] = await trueVerdicts(head, [{ battle, seed }]);
    if (rulesOf(head, battle) ? own !== truth : truth === undefined) {
      const listing = lookup(head.overview.leagues, battle.league, "league");
      const message = `This version and the Referee differ on battle ${id} (${listing.rules}). ${remedyForDifference(listing)}`;
      problems.push({ code: "referee-differs", subject: id, message });
    }
    if (truth !== undefined && truth !== result.verdict) jobs.push(await disputeJob(head, battle));
  }

  for (const battle of results.filter(served)) {
    if (jobs.length === JOBS_AT_ONCE) break;
    await check(battle).catch((error: unknown) => problems.push(battleFailure(battle, error)));
  }
  return { jobs, problems };
}

async function disputeJob(head: Head, battle: Battle): Promise<Job> {
  const { id, worker } = battle;
  const call = arenaCall(head.connection.deployment, "dispute", [id]);
  const summary = `dispute battle ${id}, which ${worker} settled wrongly`;
  return { action: "dispute", summary, battles: [battle], call, gas: await gasFor(head, call) };
}
