import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { getBlock } from "viem/actions";
import {
  type Call,
  callOffCupCall,
  cupStageOf,
  type CupWork,
  type CupWorker,
  ether,
  nextCupWork,
  readCup,
  readCupCredit,
  readKeeper,
  type SeenCup,
  stepDueAt,
  withdrawCupCreditCall,
} from "#client";
import { describeCupWork, isAwaited, lagOf, lagProblem, roleProblem } from "#keeper";
import { PassingFaultError, Relays, systemClock } from "#node";
import { openLog } from "#node/service";
import { sendAlone } from "../admin/send.ts";
import { cupNamed, type Desk, openDesk, type SigningFlags } from "./desk.ts";
import { printCup } from "./show.ts";

export interface RunFlags extends SigningFlags {
  readonly wait?: boolean;
  /** Leave each step to the keepers until it is overdue. */
  readonly defersToKeepers?: boolean;
}

/** A keeper may take the same step first. That is no failure. */
export async function sendUnlessOvertaken({ connection, wallet }: Desk, cup: SeenCup, call: Call): Promise<void> {
  try {
    await sendAlone(wallet, call);
  } catch (error) {
    const now = await readCup(connection, cup.id);
    if (isDeepStrictEqual({ ...now, seenAt: cup.seenAt }, cup)) throw error;
  }
}

async function workerAt(desk: Desk, { wait }: RunFlags): Promise<CupWorker> {
  const { connection, deployment, wallet } = desk;
  const { address } = wallet.account;
  const isKeeper = !roleProblem({ address, deployment, keeper: await readKeeper(connection, address) });
  const log = await openLog({ json: false, stream: process.stderr });
  const relays = new Relays({ drand: deployment.drand, urls: desk.relays, clock: systemClock, log });
  async function roundOf(round: number): ReturnType<CupWorker["roundOf"]> {
    const answer = await relays.round(round);
    if (typeof answer !== "string") return answer;
    const { timestamp } = await getBlock(connection.client);
    if (wait || isAwaited(answer, deployment.drand, round, Number(timestamp))) return undefined;
    throw new PassingFaultError(`No drand relay has round ${round}. If this lasts, name other relays with --relay.`);
  }
  return { role: isKeeper ? "keeper" : "anyone", roundOf };
}

async function workIn(desk: Desk, cup: SeenCup, worker: CupWorker, flags: RunFlags): Promise<CupWork | undefined> {
  const { connection, deployment } = desk;
  const { step, giveUpAt = Infinity } = cupStageOf(deployment, cup, cup.seenAt);
  if (step?.kind === "call-off") return nextCupWork(connection, cup, { ...worker, role: "anyone" });
  if (!step || (flags.defersToKeepers && cup.seenAt < stepDueAt(step, "watcher"))) return undefined;
  if (cup.seenAt >= giveUpAt && step.round !== undefined && !(await worker.roundOf(step.round).catch(() => undefined)))
    return { kind: "call-off", call: callOffCupCall(deployment, cup), count: 0, pay: 0n };
  const work = await nextCupWork(connection, cup, worker);
  // Only a keeper's draw has the short margin.
  const isExposed = work?.kind === "draw" && worker.role === "keeper";
  const lag = isExposed && lagProblem({ deployment, lag: lagOf(connection, systemClock, cup.seenAt) });
  if (lag && !flags.wait) throw new PassingFaultError(lag.message);
  return lag ? undefined : work;
}

/** Takes the steps that are due, or with `wait` all of them. Then it withdraws the key's credit, and prints the cup. */
export async function advanceCup(desk: Desk, id: number, flags: RunFlags): Promise<void> {
  const { connection, deployment, wallet } = desk;
  const worker = await workerAt(desk, flags);
  let cup = await readCup(connection, id);
  for (; cup.endedAt === undefined; cup = await readCup(connection, id)) {
    const work = await workIn(desk, cup, worker, flags);
    if (!work && !flags.wait) break;
    if (work) console.error(`▸ ${describeCupWork(id, work)}`);
    await (work ? sendUnlessOvertaken(desk, cup, work.call) : sleep(connection.client.pollingInterval));
  }

  const { address } = wallet.account;
  const credit = await readCupCredit(connection, address);
  // Each withdrawal costs gas, so pay for work waits until the cup has ended.
  const withdrawn = cup.endedAt === undefined ? 0n : credit;
  if (withdrawn > 0n) await sendAlone(wallet, withdrawCupCreditCall(deployment, address));
  printCup(deployment, cup, flags, { withdrawn });
  if (withdrawn > 0n && !flags.json) console.log(`\nWithdrew ${ether(withdrawn)} to ${address}.`);
}

export async function runCup(name: string, flags: RunFlags): Promise<void> {
  const { id } = cupNamed(name);
  await advanceCup(await openDesk(flags), id, flags);
}
