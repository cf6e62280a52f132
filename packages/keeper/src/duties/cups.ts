import {
  type Connection,
  counted,
  cupStageOf,
  type CupStep,
  type CupWork,
  type CupWorker,
  nextCupWork,
  readCup,
  readCups,
  readKeeper,
  readRunningCups,
  type SeenCup,
  stepDueAt,
} from "#client";
import { least, summaryOf, TRANSACTION_GAS_CAP } from "#node";
import { leagueByRules } from "#rules";
import { gasFor } from "../gas.ts";
import { type Head, presentTime } from "../head.ts";
import { lagProblem, roleProblem } from "../plan.ts";
import type { Problem } from "../problems.ts";
import { type Duty, isUnanswered, type Job, JOBS_AT_ONCE, type Tools, type Work } from "./duty.ts";
import { RoundSupply } from "./rounds.ts";

/** Each takes a pairing of some 50 ms to try, so a pass begins on no more cups once it has met this many. */
const SEALS_A_PASS = 64;
/** The pause of a pass whose step is due by real time, but not yet by the newest block's. */
const NEXT_BLOCK_SECONDS = 3;

export interface CupPolicy {
  /** The most gas in one transaction. */
  readonly maxGas: bigint;
  /** A keeper takes each step when it is due. A watcher takes those that keepers have left, or only the openings. */
  readonly part: "keeper" | "overdue" | "overdue-openings";
}

/** Completes "Would …", or tells what was done. */
export function describeCupWork(id: number, { kind, count }: CupWork, isDone = false): string {
  switch (kind) {
    case "open":
      if (count === 0) return `${isDone ? "started" : "start"} the time for opening cup ${id}`;
      return `${isDone ? "opened" : "open"} ${counted(count, "entry", "entries")} of cup ${id}`;
    case "draw":
      return `${isDone ? "drew" : "draw"} cup ${id}`;
    case "judge":
      return `${isDone ? "judged" : "judge"} ${counted(count, "fight")} of cup ${id}`;
    case "call-off":
      return `${isDone ? "called" : "call"} off cup ${id}`;
  }
}

/** It changes with anything that could make another of the cup's seals open. */
function sealsOf({ id, entries }: SeenCup): string {
  return [id, ...entries.map((entry) => entry.state === "sealed" && `${entry.seal} ${entry.sealedIn}`)].join();
}

/** One pass over the cups that are due. */
class CupPass {
  readonly jobs: Job[] = [];
  readonly problems: Problem[] = [];
  /** Chain times at which some cup needs another look. */
  readonly looks: number[] = [];
  /** Cups in which only spoilt seals are left, by `sealsOf`. */
  readonly spoilt = new Set<string>();
  readonly #head: Head;
  readonly #policy: CupPolicy;
  readonly #rounds: RoundSupply;
  readonly #knownSpoilt: ReadonlySet<string>;
  #sealsTried = 0;

  constructor(head: Head, policy: CupPolicy, rounds: RoundSupply, knownSpoilt: ReadonlySet<string>) {
    this.#head = head;
    this.#policy = policy;
    this.#rounds = rounds;
    this.#knownSpoilt = knownSpoilt;
  }

  get isFull(): boolean {
    return this.jobs.length === JOBS_AT_ONCE || this.#sealsTried >= SEALS_A_PASS;
  }

  async serve(id: number, worker: Omit<CupWorker, "roundOf">): Promise<void> {
    const { connection } = this.#head;
    const cup = await readCup(connection, id);
    const { step, until } = cupStageOf(connection.deployment, cup, cup.seenAt);
    if (until !== undefined) this.looks.push(until);
    if (!step || (this.#policy.part === "overdue-openings" && step.kind !== "open")) return;
    // A chain may make no block until somebody sends, and judging asks nothing of its clock.
    const now = step.kind === "judge" ? presentTime(this.#head) : cup.seenAt;
    const dueAt = stepDueAt(step, worker.role);
    if (now < dueAt) return void this.looks.push(dueAt);
    const problem = this.#obstacleTo(step, cup);
    if (problem) return void this.problems.push(problem);

    const isTimed = step.kind === "open" && cup.openingEndsAt !== undefined;
    if (isTimed && this.#knownSpoilt.has(sealsOf(cup))) return void this.spoilt.add(sealsOf(cup));
    let lacksRound = false;
    const roundOf: CupWorker["roundOf"] = async (round) => {
      const signed = await this.#rounds.fetch(round);
      lacksRound = !signed;
      return signed;
    };
    const work = await nextCupWork(connection, { ...cup, seenAt: now }, { ...worker, roundOf });
    if (work) {
      const gas = least(await gasFor(this.#head, work.call), TRANSACTION_GAS_CAP);
      const words = { summary: describeCupWork(id, work), done: describeCupWork(id, work, true) };
      this.jobs.push({ action: "cup", cup: id, ...words, battles: [], call: work.call, gas });
    } else if (!lacksRound) {
      this.spoilt.add(sealsOf(cup));
    }
    // Only now, or a cup that cannot be opened yet would fill every pass.
    if (step.kind === "open" && !lacksRound)
      this.#sealsTried += cup.entries.filter(({ state }) => state === "sealed").length;
  }

  #obstacleTo({ kind }: CupStep, { id, rules }: SeenCup): Problem | undefined {
    const { connection, lag } = this.#head;
    if (leagueByRules(rules))
      return kind === "draw" ? lagProblem({ lag, deployment: connection.deployment }) : undefined;
    const message = `This version does not know the code of cup ${id}'s Referee. Upgrade Botarena.`;
    return { code: "unknown-league", subject: `cup ${id}`, message };
  }
}

async function workerOf(head: Head, tools: Tools, { part, maxGas }: CupPolicy): Promise<Omit<CupWorker, "roundOf">> {
  const { connection, address, balance, gasLimit } = head;
  const { deployment } = connection;
  const isKeeper =
    part === "keeper" && !roleProblem({ address, deployment, keeper: await readKeeper(connection, address) });
  const limit = least(least(maxGas, gasLimit), (await tools.affordableGas?.(balance)) ?? maxGas);
  // A gas limit is the estimate and a fifth.
  return { role: isKeeper ? "keeper" : "watcher", gas: Number((5n * limit) / 6n) };
}

/** Opens, draws and judges cups, a step of each. No trouble with a cup stops another cup, or any other duty. */
export function cups(policy: CupPolicy): Duty {
  let spoilt: ReadonlySet<string> = new Set();

  async function find(head: Head, tools: Tools): Promise<Work> {
    const running = await readRunningCups(head.connection);
    const { due = [], later = [] } = Object.groupBy(running, ({ dueAt }) =>
      dueAt <= presentTime(head) ? "due" : "later",
    );
    const rounds = new RoundSupply(head, tools.relays);
    const pass = new CupPass(head, policy, rounds, spoilt);
    const worker = due.length > 0 && (await workerOf(head, tools, policy));
    for (const { id } of due) {
      if (!worker || pass.isFull) break;
      try {
        await pass.serve(id, worker);
      } catch (error) {
        const message = `A request about cup ${id} failed: ${summaryOf(error)}`;
        pass.problems.push({ code: "rpc", subject: `cup ${id}`, message });
        if (isUnanswered(error)) break;
      }
    }
    spoilt = pass.isFull ? new Set([...spoilt, ...pass.spoilt]) : pass.spoilt;

    const look = Math.min(...pass.looks, ...later.slice(0, 1).map(({ dueAt }) => dueAt));
    const now = presentTime(head);
    const nextAt = rounds.awaited || pass.isFull ? now : look > now ? look : now + NEXT_BLOCK_SECONDS;
    return {
      jobs: pass.jobs,
      problems: [...pass.problems, ...rounds.problems],
      nextAt: nextAt === Infinity ? undefined : nextAt,
      isCutShort: pass.isFull && pass.jobs.length === 0,
      isDueAt: (moment) => presentTime(moment) >= Math.min(look, nextAt),
    };
  }

  return async (head, tools) => {
    if (!head.connection.deployment.cups) return { jobs: [], problems: [] };
    return find(head, tools).catch((error: unknown) => {
      const message = `A request about cups failed: ${summaryOf(error)}`;
      return { jobs: [], problems: [{ code: "rpc", subject: "cups", message }] };
    });
  };
}

/** How many cups have a step that keepers have left for the whole grace period. */
export async function countOverdueCups(connection: Connection, time: number): Promise<number> {
  const { deployment } = connection;
  if (!deployment.cups) return 0;
  const dueIds = (await readRunningCups(connection)).filter(({ dueAt }) => dueAt <= time).map(({ id }) => id);
  const stages = (await readCups(connection, dueIds)).map((cup) => cupStageOf(deployment, cup, time));
  // While the time for opening runs, what is still sealed may be spoilt.
  return stages.filter(({ step, until }) => step && until === undefined && step.overdueFrom <= time).length;
}
