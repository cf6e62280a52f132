import { batchCall, readAllOpenBattles, readKeeper, readPrices, readWaitingTickets } from "#client";
import { least } from "#node";
import { Basket, fitBatch, type Item } from "../batch.ts";
import { type BattleKind, gasFor, gasPriceAt, guessedGasOfStart, SPARE_GAS_OF_BATCH, spareGasOfStart } from "../gas.ts";
import type { Head } from "../head.ts";
import { isWorthStarting } from "../money.ts";
import { hasStarts, hasWork, held, type Plan, planOf, type Situation, type Starts } from "../plan.ts";
import type { Problem } from "../problems.ts";
import { waitsOf } from "../waits.ts";
import type { Duty, Job, Tools, Work } from "./duty.ts";
import { checkedResults } from "./results.ts";
import { beaconProblem, RoundSupply } from "./rounds.ts";

export interface BattlePolicy {
  /** The most gas in one transaction. */
  readonly maxGas: bigint;
  /** Start nothing until the battles would pay for their gas, or one of them nears the end of the grace period. */
  readonly waitForProfit: boolean;
}

async function readSituation(head: Head): Promise<Situation> {
  const { connection, overview, address, lag } = head;
  const { deployment } = connection;
  const [standing, queue, open] = await Promise.all([
    readKeeper(connection, address),
    readWaitingTickets(connection),
    // The overview counts live battles only.
    !deployment.extras && overview.openBattleCount === 0 ? [] : readAllOpenBattles(connection),
  ]);
  return { deployment, overview, address, standing, queue, open, lag };
}

/** Settles what is due and starts what is waiting, in one transaction of as much as fits. */
export function battles({ maxGas, waitForProfit }: BattlePolicy): Duty {
  return async (head, tools) => {
    const situation = await readSituation(head);
    let plan = planOf(situation);
    if (hasStarts(plan) && waitForProfit && !(await wouldPay(head, plan))) {
      plan = held(plan, "the batch would not pay for its gas yet");
    }
    // A start locks the players' fees until there is a result, and there is none without a round.
    const outage = hasStarts(plan) && (await beaconProblem(head, tools.relays));
    if (outage) plan = held(plan, "no drand relay works", outage);

    const openEchoBattles = situation.open.filter(({ echo }) => echo).length;
    return {
      ...(hasWork(plan)
        ? await batchWork(head, tools, plan, maxGas)
        : { jobs: [], problems: plan.problems, nextAt: plan.nextAt }),
      survey: { openEchoBattles, waits: () => waitsOf(situation, plan) },
      isDueAt: ({ overview, lag }) => hasWork(planOf({ ...situation, overview, lag })),
    };
  };
}

async function wouldPay(head: Head, starts: Starts): Promise<boolean> {
  const { connection, overview } = head;
  const [{ inForce }, gasPrice] = await Promise.all([readPrices(connection), gasPriceAt(head)]);
  return isWorthStarting(starts, { ...connection.deployment.parameters, ...inForce }, { now: overview.time, gasPrice });
}

async function batchWork(head: Head, tools: Tools, plan: Plan, maxGas: bigint): Promise<Work> {
  const affordable = (await tools.affordableGas?.(head.balance)) ?? maxGas;
  const budget = least(least(maxGas, head.gasLimit), affordable);
  const basket = new Basket(budget - SPARE_GAS_OF_BATCH);
  const rounds = new RoundSupply(head, tools.relays);
  const refusals: Problem[] = [];
  for await (const result of checkedResults(head, tools.referees, rounds, plan.settle)) {
    if ("code" in result) refusals.push(result);
    else if (!basket.add(result)) break;
  }
  for (const start of startItems(head, plan)) if (!basket.add(start)) break;
  return {
    jobs: basket.items.length === 0 ? [] : [await batchJob(head, basket.items, budget)],
    problems: [...plan.problems, ...rounds.problems, ...refusals],
    nextAt: rounds.awaited ? head.overview.time : plan.nextAt,
  };
}

function startItems({ overview: { leagues } }: Head, { foursomes, echoTickets }: Starts): Item[] {
  const gasOf = (kind: BattleKind, squadSize: number): { guessedGas: bigint; spareGas: bigint } => ({
    guessedGas: guessedGasOfStart(kind, squadSize),
    spareGas: spareGasOfStart(kind, squadSize, leagues),
  });
  return [
    ...foursomes.map(([a, b, c, d]): Item => ({
      foursome: [a.id, b.id, c.id, d.id],
      ...gasOf("live", a.squad.length),
    })),
    ...echoTickets.map(({ id, squad }): Item => ({ echoTicket: id, ...gasOf("echo", squad.length) })),
  ];
}

async function batchJob(head: Head, items: readonly Item[], budget: bigint): Promise<Job> {
  const { deployment } = head.connection;
  const { batch, gas } = await fitBatch(
    items,
    budget,
    async (tried) => (await gasFor(head, batchCall(deployment, tried))) + SPARE_GAS_OF_BATCH,
  );
  const { results, foursomes, echoTickets } = batch;
  const phrase = (verb: string, { length }: readonly unknown[], noun = "battle"): string[] =>
    length === 0 ? [] : [`${verb} ${length} ${noun}${length === 1 ? "" : "s"}`];
  const phrases = [phrase("settle", results), phrase("start", foursomes), phrase("start", echoTickets, "echo battle")];
  return {
    action: "batch",
    summary: phrases.flat().join(" and "),
    battles: results.map(({ battleId }) => battleId),
    foursomes,
    echoTickets,
    call: batchCall(deployment, batch),
    gas,
    affordableFee: head.balance / gas,
  };
}
