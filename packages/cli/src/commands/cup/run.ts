import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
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
import { describeCupWork, lagOf, lagProblem, roleProblem, RoundSupply } from "#keeper";
import { PassingFaultError, Relays, systemClock } from "#node";
import { openLog } from "#node/service";
import { sendAlone } from "../../send.ts";
import type { SigningFlags } from "../../settings.ts";
import { cupNamed, type SigningNetwork, openCupsToSign } from "./open.ts";
import { printCup } from "./show.ts";

export interface RunFlags extends SigningFlags {
  readonly wait?: boolean;
  /** Leave each step to the keepers until it is overdue. */
  readonly defersToKeepers?: boolean;
}

/** A keeper may take the same step first. That is no failure. */
export async function sendUnlessOvertaken(
  { connection, wallet }: SigningNetwork,
  cup: SeenCup,
  call: Call,
): Promise<void> {
  try {
    await sendAlone(wallet, call);
  } catch (error) {
    const now = await readCup(connection, cup.id);
    if (isDeepStrictEqual({ ...now, seenAt: cup.seenAt }, cup)) throw error;
  }
}

/** What is due, if anything. A run that does not wait fails where something holds it up. */
async function workIn(
  { connection, deployment }: SigningNetwork,
  cup: SeenCup,
  { role, relays }: { readonly role: CupWorker["role"]; readonly relays: Relays },
  flags: RunFlags,
): Promise<CupWork | undefined> {
  const rounds = new RoundSupply(deployment, relays, cup.seenAt);
  const roundOf: CupWorker["roundOf"] = (round) => rounds.fetch(round);
  const { step, giveUpAt = Infinity } = cupStageOf(deployment, cup, cup.seenAt);
  if (step?.kind === "call-off") return nextCupWork(connection, cup, { roundOf, role: "anyone" });
  if (!step || (flags.defersToKeepers && cup.seenAt < stepDueAt(step, "watcher"))) return undefined;
  if (cup.seenAt >= giveUpAt && step.round !== undefined && !(await roundOf(step.round)))
    return { kind: "call-off", call: callOffCupCall(deployment, cup), count: 0, pay: 0n };
  const work = await nextCupWork(connection, cup, { roundOf, role });
  // Only a keeper's draw has the short margin.
  const isExposed = work?.kind === "draw" && role === "keeper";
  const problem = isExposed
    ? lagProblem({ deployment, lag: lagOf(connection, systemClock, cup.seenAt) })
    : rounds.problems[0];
  if (problem && !flags.wait) throw new PassingFaultError(problem.message);
  return problem ? undefined : work;
}

/** Takes the steps that are due, or with `wait` all of them. Then it withdraws the key's credit, and prints the cup. */
export async function advanceCup(network: SigningNetwork, id: number, flags: RunFlags): Promise<void> {
  const { connection, deployment, wallet } = network;
  const { address } = wallet.account;
  const isKeeper = !roleProblem({ address, deployment, keeper: await readKeeper(connection, address) });
  const log = await openLog({ json: false, stream: process.stderr });
  const relays = new Relays({ drand: deployment.drand, urls: network.relays, clock: systemClock, log });
  const worker = { role: isKeeper ? "keeper" : "anyone", relays } as const;
  let cup = await readCup(connection, id);
  for (; cup.endedAt === undefined; cup = await readCup(connection, id)) {
    const work = await workIn(network, cup, worker, flags);
    if (!work && !flags.wait) break;
    if (work) console.error(`▸ ${describeCupWork(id, work)}`);
    await (work ? sendUnlessOvertaken(network, cup, work.call) : sleep(connection.client.pollingInterval));
  }

  const credit = await readCupCredit(connection, address);
  // Each withdrawal costs gas, so pay for work waits until the cup has ended.
  const withdrawn = cup.endedAt === undefined ? 0n : credit;
  if (withdrawn > 0n) await sendAlone(wallet, withdrawCupCreditCall(deployment, address));
  printCup(deployment, cup, flags, { withdrawn });
  if (withdrawn > 0n && !flags.json) console.log(`\nWithdrew ${ether(withdrawn)} to ${address}.`);
}

export async function runCup(name: string, flags: RunFlags): Promise<void> {
  const { id } = cupNamed(name);
  await advanceCup(await openCupsToSign(flags), id, flags);
}
