// The steps that move a cup on, as calls. A keeper, a watcher, the command line and the page all take them from here.
import { cupFieldOf, cupRounds } from "#rules";
import type { Call } from "../calls.ts";
import type { Connection } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import type { SignedRound } from "../drand/signature.ts";
import { callOffCupCall, cupsCall } from "./calls.ts";
import { type Cup, feeSharesOf, fieldOfCup } from "./cup.ts";
import type { SeenCup } from "./reads.ts";
import { openingOf, unsealEntries } from "./seals.ts";
import { cupStageOf, type CupStep } from "./stage.ts";
import { leagueOfCup } from "./terms.ts";

/** Upper bounds, which the contract's tests hold. */
export const CUP_GAS = {
  /** What one call is sized for, unless another budget is given. A transaction's cap is 16,777,216. */
  budget: 10_000_000,
  /** The round, reading the cup, and a credit for each of 64 entrants at its end. */
  fixed: 2_400_000,
  /** One squad of own bots, held against 63 others. */
  opening: 110_000,
  classicFight: 200_000,
  /** The longest that Gauntlet's and War's rules allow. */
  longestFight: 3_800_000,
} as const;

export interface CupWork {
  readonly kind: CupStep["kind"];
  readonly call: Call;
  /** How many entries it opens, or fights it judges. */
  readonly count: number;
  /** What it credits to its sender, in wei. */
  readonly pay: bigint;
}

export interface CupWorker {
  /** A keeper of the arena, with its bond posted, draws at once. A watcher takes only steps that are overdue. */
  readonly role: "keeper" | "anyone" | "watcher";
  /** Gives a verified round, or nothing if it is not out yet. */
  readonly roundOf: (round: number) => Promise<SignedRound | undefined>;
  /** The most gas that the call may need. It always has at least one entry or fight in it. */
  readonly gas?: number | undefined;
}

/** From when this worker takes a step. */
export function stepDueAt(step: CupStep, role: CupWorker["role"]): number {
  if (role === "anyone") return step.anyoneFrom;
  if (step.keeperFrom === undefined) return Infinity;
  return role === "keeper" ? step.keeperFrom : step.overdueFrom;
}

function countWithin({ gas = CUP_GAS.budget }: CupWorker, each: number): number {
  return Math.max(1, Math.floor((gas - CUP_GAS.fixed) / each));
}

async function openWork(connection: Connection, cup: Cup, worker: CupWorker): Promise<CupWork | undefined> {
  const { deployment } = connection;
  const round = await worker.roundOf(cup.timelockRound);
  if (!round) return undefined;
  const secrets = [...(await unsealEntries(connection, cup, round))];
  const openings = secrets
    .slice(0, countWithin(worker, CUP_GAS.opening))
    .map(([entry, secret]) => ({ entry, ...openingOf(secret) }));

  // Recording the round is dear, and starts the time for opening. That is needed only once spoilt seals alone are left.
  const hasSpoilt = cup.entries.filter(({ state }) => state === "sealed").length > secrets.length;
  const startsTime = hasSpoilt && openings.length === secrets.length && cup.openingEndsAt === undefined;
  if (openings.length === 0 && !startsTime) return undefined;
  const call = cupsCall(deployment, "open", [cup.id, startsTime ? round.signature : "0x", openings]);
  return { kind: "open", call, count: openings.length, pay: BigInt(openings.length) * feeSharesOf(deployment).open };
}

async function judgeWork(
  deployment: Deployment,
  cup: Cup,
  round: number,
  worker: CupWorker,
): Promise<CupWork | undefined> {
  const signature = cup.seed ? "0x" : (await worker.roundOf(round))?.signature;
  if (!signature) return undefined;
  const rounds = cupRounds(cupFieldOf(fieldOfCup(cup)).length);
  const each = leagueOfCup(cup).key === "classic" ? CUP_GAS.classicFight : CUP_GAS.longestFight;
  const judged = cup.verdicts.length;
  const sizes = rounds
    .flatMap(({ fights, size }) => Array<number>(fights).fill(size))
    .slice(judged, judged + countWithin(worker, each));
  const shares = sizes.reduce((sum, size) => sum + size - 1, judged === 0 ? 1 : 0);
  const call = cupsCall(deployment, "judge", [cup.id, signature, judged + sizes.length]);
  return { kind: "judge", call, count: sizes.length, pay: BigInt(shares) * feeSharesOf(deployment).judge };
}

/**
 * The next call for a cup. Nothing, if its step is not due, its round is not out, or only spoilt seals are left while the
 * time for opening runs. Once the call is mined, read the cup and ask again.
 */
export async function nextCupWork(
  connection: Connection,
  cup: SeenCup,
  worker: CupWorker,
): Promise<CupWork | undefined> {
  const { deployment } = connection;
  const { step } = cupStageOf(deployment, cup, cup.seenAt);
  if (!step || cup.seenAt < stepDueAt(step, worker.role)) return undefined;
  if (step.round !== undefined)
    return step.kind === "open" ? openWork(connection, cup, worker) : judgeWork(deployment, cup, step.round, worker);
  if (step.kind === "call-off") return { kind: "call-off", call: callOffCupCall(deployment, cup), count: 0, pay: 0n };
  const pay = BigInt(cup.entries.length) * feeSharesOf(deployment).draw;
  return { kind: "draw", call: cupsCall(deployment, "draw", [cup.id]), count: 0, pay };
}
