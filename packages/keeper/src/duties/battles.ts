import { batchCall, type LiveBattle, readKeeper, readOpenBattles, readQueue } from "#client";
import { lookup } from "#rules";
import { fitBatch, GUESSED_GAS, type Item } from "../batch.ts";
import { gasFor, spareGasOfStart } from "../gas.ts";
import type { Head } from "../head.ts";
import { planOf, type Situation } from "../plan.ts";
import type { Problem } from "../problems.ts";
import { least } from "../sender/fees.ts";
import { ownVerdict } from "../verdicts.ts";
import { battleFailure, type Duty, type Job, type Tools } from "./duty.ts";
import { RoundSupply } from "./rounds.ts";

export interface BattlePolicy {
  /** The most gas in one transaction. */
  readonly maxGas: bigint;
}

export async function readSituation(head: Head): Promise<Situation> {
  const { connection, overview, address, lag } = head;
  const [standing, queue, open] = await Promise.all([
    readKeeper(connection, address),
    readQueue(connection),
    overview.openBattleCount === 0 ? [] : readOpenBattles(connection),
  ]);
  return { deployment: connection.deployment, overview, address, standing, queue, open, lag };
}

/** Settles what is due and starts what the queue holds, in one transaction of as much as fits. */
export function battles({ maxGas }: BattlePolicy): Duty {
  return async (head, tools) => {
    const plan = planOf(await readSituation(head));
    if (plan.settle.length + plan.start.length === 0) return { jobs: [], problems: plan.problems, nextAt: plan.nextAt };
    const affordable = (await tools.affordableGas?.(head.balance)) ?? maxGas;
    const budget = least(least(maxGas, head.gasLimit), affordable);
    const rounds = new RoundSupply(head, tools.relays);
    const { items, refusals, guess } = await checkedResults(head, tools, rounds, plan.settle, budget);

    let room = budget - guess;
    for (const [a, b, c, d] of plan.start) {
      const spareGas = spareGasOfStart(a.squad.length, head.overview.leagues);
      room -= GUESSED_GAS.start(a.squad.length) + spareGas;
      if (room < 0n && items.length > 0) break;
      items.push({ foursome: [a.id, b.id, c.id, d.id], spareGas });
    }
    return {
      jobs: items.length === 0 ? [] : [await batchJob(head, items, budget)],
      problems: [...plan.problems, ...rounds.problems, ...refusals],
      nextAt: rounds.awaited ? head.overview.time : plan.nextAt,
    };
  };
}

/** About a budget's worth of results that the Referee gives, and this version does not contradict. */
async function checkedResults(
  head: Head,
  { referees }: Tools,
  rounds: RoundSupply,
  due: readonly LiveBattle[],
  budget: bigint,
): Promise<{ items: Item[]; refusals: Problem[]; guess: bigint }> {
  const items: Item[] = [];
  const refusals: Problem[] = [];
  let guess = 0n;
  let lastRound: number | undefined;
  for (const battle of due) {
    const { id, inputs, fingerprint } = battle;
    const league = lookup(head.overview.leagues, battle.league, "league");
    const newRound = !battle.seed && battle.round !== lastRound;
    const cost = GUESSED_GAS.settle(league.squadSize) + (newRound ? GUESSED_GAS.round : 0n);
    if (guess + cost > budget && items.length > 0) break;
    const { seed, round } = (await rounds.seed(battle)) ?? {};
    if (!seed) continue;

    const own = ownVerdict(league, inputs, seed);
    const truth = await referees
      .verdict(head.connection, league, inputs, seed)
      .catch((error: unknown) => battleFailure(battle, error));
    if (typeof truth === "object") {
      refusals.push(truth);
      continue;
    }
    // Where this version's rules refuse the inputs, the Referee's word is enough: a dispute would ask nobody else.
    if (truth === undefined || (own ?? truth) !== truth) {
      const message = `Refusing to settle battle ${id} (${league.rules}): this version finds verdict ${own ?? "none"}, and the Referee ${truth ?? "reverts"}. Upgrade Botarena, or report it. "arena watch --resolve" has the Referee settle it.`;
      refusals.push({ code: "referee-differs", subject: id, message });
      continue;
    }
    items.push({ battleId: id, fingerprint, verdict: truth, round });
    guess += cost;
    lastRound = battle.round;
  }
  return { items, refusals, guess };
}

async function batchJob(head: Head, items: readonly Item[], budget: bigint): Promise<Job> {
  const { deployment } = head.connection;
  const { batch, gas } = await fitBatch(items, budget, (tried) => gasFor(head, batchCall(deployment, tried)));
  const { results, foursomes } = batch;
  const phrases = Object.entries({ settle: results.length, start: foursomes.length })
    .filter(([, count]) => count > 0)
    .map(([verb, count]) => `${verb} ${count} ${count === 1 ? "battle" : "battles"}`);
  return {
    action: "batch",
    summary: phrases.join(" and "),
    battles: results.map(({ battleId }) => battleId),
    foursomes,
    call: batchCall(deployment, batch),
    gas,
    affordableFee: head.balance / gas,
  };
}
