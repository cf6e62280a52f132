import {
  atPrices,
  batchCall,
  type Call,
  counted,
  gasFiguresOf,
  isEchoBattle,
  kindOfStart,
  readKeeper,
  readOpenBattles,
  readPrices,
  readQueue,
  rollupFeeOf,
} from "#client";
import { least } from "#node";
import { Basket, fitBatch, type Item, type Load } from "../batch.ts";
import { gasFor, gasPriceAt, type Head, presentTime } from "../head.ts";
import { gasOfStarts, isWorthStarting, rollupChargesOf } from "../money.ts";
import { hasWork, held, lookoutFor, type Plan, type PlannedStart, planOf, type Situation } from "../plan.ts";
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
  const [keeper, queue, open] = await Promise.all([
    readKeeper(connection, address),
    readQueue(connection),
    head.openBattleCount === 0 ? [] : readOpenBattles(connection),
  ]);
  return { deployment, overview, address, keeper, queue, open, lag };
}

/** Settles what is due and starts what is waiting, in one transaction of as much as fits. */
export function battles({ maxGas, waitForProfit }: BattlePolicy): Duty {
  return async (head, tools) => {
    const situation = await readSituation(head);
    let plan = planOf(situation);
    if (plan.starts.length > 0 && waitForProfit && !(await wouldPay(head, plan))) {
      plan = held(plan, "the batch would not pay for its gas yet");
    }
    // A start locks the players' fees until there is a result, and there is none without a round.
    const outage = plan.starts.length > 0 && (await beaconProblem(head, tools.relays));
    if (outage) plan = held(plan, "no drand relay works", outage);

    const openEchoBattles = situation.open.filter(isEchoBattle).length;
    return {
      ...(hasWork(plan)
        ? await batchWork(head, tools, plan, maxGas)
        : { jobs: [], problems: plan.problems, nextAt: plan.nextAt }),
      survey: {
        openEchoBattles,
        queue: situation.queue,
        nextSettleAt: plan.nextAt,
        waits: () => waitsOf(situation, plan),
      },
      isDueAt: lookoutFor(situation),
    };
  };
}

async function wouldPay(head: Head, { starts }: Plan): Promise<boolean> {
  const { connection, overview } = head;
  const { deployment } = connection;
  const [{ inForce }, gasPrice, rollup] = await Promise.all([
    readPrices(connection),
    gasPriceAt(head),
    rollupChargesOf(connection, starts.length, gasOfStarts(starts, deployment)),
  ]);
  const rollupFees = rollup.fee + gasPrice * rollup.gas;
  return isWorthStarting(starts, atPrices(deployment, inForce), { now: overview.time, gasPrice, rollupFees });
}

async function batchWork(head: Head, tools: Tools, plan: Plan, maxGas: bigint): Promise<Work> {
  const affordable = await tools.affordableGas?.(head.balance);
  const budget = least(least(maxGas, head.gasLimit), affordable ?? maxGas);
  const gas = gasFiguresOf(head.connection.deployment);
  const basket = new Basket(budget - gas.spareOfBatch, gas.round);
  const rounds = new RoundSupply(head.connection.deployment, tools.relays, presentTime(head));
  const refusals: Problem[] = [];
  for await (const result of checkedResults(head, rounds, plan.settle)) {
    if ("code" in result) refusals.push(result);
    else if (!basket.add(result)) break;
  }
  for (const tickets of plan.starts) if (!basket.add(startItem(head, tickets))) break;
  return {
    jobs: basket.items.length === 0 ? [] : [await batchJob(head, plan, basket.items, budget, affordable)],
    problems: [...plan.problems, ...rounds.problems, ...refusals],
    nextAt: rounds.awaited ? head.overview.time : plan.nextAt,
  };
}

function startItem({ connection, overview }: Head, tickets: PlannedStart): Item {
  const gas = gasFiguresOf(connection.deployment);
  const [kind, squadSize] = [kindOfStart(tickets), tickets[0].squad.length];
  const largestSquad = Math.max(...overview.leagues.map((league) => league.squadSize));
  return {
    start: tickets.map(({ id }) => id),
    guessedGas: gas.start(kind, squadSize),
    spareGas: gas.spareOfStart(kind, squadSize, largestSquad),
  };
}

function describeLoad({ results, starts }: Load): string {
  const { live = [], echo = [] } = Object.groupBy(starts, kindOfStart);
  const phrase = (verb: string, { length }: readonly unknown[], noun = "battle"): string[] =>
    length === 0 ? [] : [`${verb} ${counted(length, noun)}`];
  return [phrase("settle", results), phrase("start", live), phrase("start", echo, "echo battle")].flat().join(" and ");
}

async function batchJob(
  head: Head,
  { settle }: Plan,
  items: readonly Item[],
  budget: bigint,
  affordable: bigint | undefined,
): Promise<Job> {
  const { connection, balance } = head;
  const { deployment } = connection;
  const callOf = (load: Load): Call => batchCall(deployment, load);
  const gasOf = async (load: Load): Promise<bigint> =>
    (await gasFor(head, callOf(load))) + gasFiguresOf(deployment).spareOfBatch;
  let rollupFee = 0n;
  async function affordableFor(load: Load, gas: bigint): Promise<bigint> {
    if (!affordable) return budget;
    rollupFee = await rollupFeeOf(connection, callOf(load), gas);
    // One gas takes balance / affordable, and on a rollup also its part of the fee.
    return (balance * affordable * gas) / (balance * gas + rollupFee * affordable);
  }
  const { batch, gas } = await fitBatch(items, budget, gasOf, affordableFor);
  const settled = new Set(batch.results.map(({ battleId }) => battleId));
  return {
    action: "batch",
    summary: describeLoad(batch),
    battles: settle.filter(({ id }) => settled.has(id)),
    starts: batch.starts,
    call: callOf(batch),
    gas,
    affordableFee: (balance - rollupFee) / gas,
  };
}
