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
import { gasFor, type Head, presentTime } from "../head.ts";
import { lagProblem, roleProblem } from "../plan.ts";
import type { Problem } from "../problems.ts";
import { type Duty, isUnanswered, type Job, JOBS_AT_ONCE, type Tools, type Work } from "./duty.ts";
import { RoundSupply } from "./rounds.ts";

/** Each seal takes a pairing of some 50 ms to try, so a pass begins on no more cups once it has met this many. */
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

function obstacleTo({ kind }: CupStep, { id, rules }: SeenCup, { connection, lag }: Head): Problem | undefined {
  if (leagueByRules(rules)) return kind === "draw" ? lagProblem({ lag, deployment: connection.deployment }) : undefined;
  const message = `This version does not know the code of cup ${id}'s Referee. Upgrade Botarena.`;
  return { code: "unknown-league", subject: `cup ${id}`, message };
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

/** One pass over the cups that are due. It also gives those in which only spoilt seals are left, by `sealsOf`. */
async function findWork(
  head: Head,
  tools: Tools,
  policy: CupPolicy,
  knownSpoilt: ReadonlySet<string>,
): Promise<[Work, ReadonlySet<string>]> {
  const { connection } = head;
  const present = presentTime(head);
  const running = await readRunningCups(connection);
  const { due = [], later = [] } = Object.groupBy(running, ({ dueAt }) => (dueAt <= present ? "due" : "later"));
  const rounds = new RoundSupply(connection.deployment, tools.relays, present);
  const jobs: Job[] = [];
  const problems: Problem[] = [];
  /** Chain times at which some cup needs another look. */
  const looks = later.slice(0, 1).map(({ dueAt }) => dueAt);
  const spoilt = new Set<string>();
  let sealsTried = 0;
  const isFull = (): boolean => jobs.length === JOBS_AT_ONCE || sealsTried >= SEALS_A_PASS;

  async function serve(id: number, worker: Omit<CupWorker, "roundOf">): Promise<void> {
    const cup = await readCup(connection, id);
    const { step, until } = cupStageOf(connection.deployment, cup, cup.seenAt);
    if (until !== undefined) looks.push(until);
    if (!step || (policy.part === "overdue-openings" && step.kind !== "open")) return;
    // A chain may make no block until somebody sends, and judging asks nothing of its clock.
    const now = step.kind === "judge" ? present : cup.seenAt;
    const dueAt = stepDueAt(step, worker.role);
    if (now < dueAt) return void looks.push(dueAt);
    const problem = obstacleTo(step, cup, head);
    if (problem) return void problems.push(problem);

    const isTimed = step.kind === "open" && cup.openingEndsAt !== undefined;
    if (isTimed && knownSpoilt.has(sealsOf(cup))) return void spoilt.add(sealsOf(cup));
    let lacksRound = false;
    const roundOf: CupWorker["roundOf"] = async (round) => {
      const signed = await rounds.fetch(round);
      lacksRound = !signed;
      return signed;
    };
    const work = await nextCupWork(connection, { ...cup, seenAt: now }, { ...worker, roundOf });
    if (work) {
      const gas = least(await gasFor(head, work.call), TRANSACTION_GAS_CAP);
      const words = { summary: describeCupWork(id, work), done: describeCupWork(id, work, true) };
      jobs.push({ action: "cup", cup: id, ...words, battles: [], call: work.call, gas });
    } else if (!lacksRound) {
      spoilt.add(sealsOf(cup));
    }
    // Seals count only if the round is out, or a cup that cannot be opened yet would fill every pass.
    if (step.kind === "open" && !lacksRound) sealsTried += cup.entries.filter(({ state }) => state === "sealed").length;
  }

  const worker = due.length > 0 && (await workerOf(head, tools, policy));
  for (const { id } of due) {
    if (!worker || isFull()) break;
    try {
      await serve(id, worker);
    } catch (error) {
      const message = `A request about cup ${id} failed: ${summaryOf(error)}`;
      problems.push({ code: "rpc", subject: `cup ${id}`, message });
      if (isUnanswered(error)) break;
    }
  }

  const look = Math.min(...looks);
  const nextAt = rounds.awaited || isFull() ? present : look > present ? look : present + NEXT_BLOCK_SECONDS;
  const work: Work = {
    jobs,
    problems: [...problems, ...rounds.problems],
    nextAt: nextAt === Infinity ? undefined : nextAt,
    isCutShort: isFull() && jobs.length === 0,
    isDueAt: (moment) => presentTime(moment) >= Math.min(look, nextAt),
  };
  return [work, isFull() ? new Set([...knownSpoilt, ...spoilt]) : spoilt];
}

/** Opens, draws and judges cups, a step of each. No trouble with a cup stops another cup, or any other duty. */
export function cups(policy: CupPolicy): Duty {
  let spoilt: ReadonlySet<string> = new Set();
  return async (head, tools) => {
    if (!head.connection.deployment.cups) return { jobs: [], problems: [] };
    try {
      const [work, found] = await findWork(head, tools, policy, spoilt);
      spoilt = found;
      return work;
    } catch (error) {
      const message = `A request about cups failed: ${summaryOf(error)}`;
      return { jobs: [], problems: [{ code: "rpc", subject: "cups", message }] };
    }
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
