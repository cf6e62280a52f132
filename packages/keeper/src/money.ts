import { abilitiesOf, type BattleKind, type Deployment, gasFiguresOf, kindOfStart } from "#client";
import { FOURSOME } from "#rules";
import type { PlannedStart } from "./plan.ts";

type Priced = Pick<Deployment, "parameters">;

const LARGE_BATCH = 25n;
/** A keeper that waits for profit gives up this long before the grace period ends: one cron run, and the way to a block. */
const LEAD_SECONDS = 90;
const LEDGER_MS = 3_600_000;

/** In wei. */
export interface Money {
  readonly spent: bigint;
  readonly earned: bigint;
}

/** What one battle pays for its start and its settle together. */
export function shareOf(kind: BattleKind, keeperShare: bigint): bigint {
  return kind === "live" ? keeperShare : keeperShare / BigInt(FOURSOME);
}

/** What one more battle adds to a batch, from start to settle. One echo battle in four has a reward. */
function gasOfBattle(deployment: Priced, kind: BattleKind, squadSize: number): bigint {
  const { start, settle, reward } = gasFiguresOf(deployment);
  return start(kind, squadSize) + settle(kind, squadSize) + (kind === "live" ? reward : reward / 4n);
}

/** The price of one gas, in wei, at which a Classic battle just pays for its start and settle, alone and among 25. */
interface BreakEvenPrices {
  readonly alone: bigint;
  readonly batched: bigint;
}

/** For each kind of battle that the arena has. */
export interface BreakEven {
  readonly live: BreakEvenPrices;
  readonly echo?: BreakEvenPrices;
}

export function breakEvenOf(deployment: Priced): BreakEven {
  const pricesOf = (kind: BattleKind): BreakEvenPrices => {
    const [share, gas] = [shareOf(kind, deployment.parameters.keeperShare), gasOfBattle(deployment, kind, 1)];
    const priceOf = (count: bigint): bigint => (count * share) / (gasFiguresOf(deployment).batch + count * gas);
    return { alone: priceOf(1n), batched: priceOf(LARGE_BATCH) };
  };
  return { live: pricesOf("live"), ...(abilitiesOf(deployment).fightEchoes && { echo: pricesOf("echo") }) };
}

/** All the gas of these battles, if they are started together and settled together. */
export function gasOfStarts(starts: readonly PlannedStart[], deployment: Priced): bigint {
  return starts.reduce(
    (sum, tickets) => sum + gasOfBattle(deployment, kindOfStart(tickets), tickets[0].squad.length),
    gasFiguresOf(deployment).batch,
  );
}

/** Whether these battles pay for their gas and a rollup's fees, or one of them may wait no longer. */
export function isWorthStarting(
  starts: readonly PlannedStart[],
  deployment: Priced,
  { now, gasPrice, rollupFees = 0n }: { readonly now: number; readonly gasPrice: bigint; readonly rollupFees?: bigint },
): boolean {
  const { keeperShare, gracePeriod } = deployment.parameters;
  const isUrgent = (tickets: PlannedStart): boolean =>
    tickets.every(({ enteredAt }) => now >= enteredAt + gracePeriod - LEAD_SECONDS);
  if (starts.some(isUrgent)) return true;
  const pay = starts.reduce((sum, tickets) => sum + shareOf(kindOfStart(tickets), keeperShare), 0n);
  return pay >= gasPrice * gasOfStarts(starts, deployment) + rollupFees;
}

/** The batches of the last hour. One alone says little, since a settle costs more than a start and pays the same. */
export class Ledger {
  #entries: (Money & { readonly at: number })[] = [];

  /** Books a batch, and gives the totals. */
  add({ spent, earned }: Money, at: number): Money {
    this.#entries = [...this.#entries.filter((entry) => at - entry.at < LEDGER_MS), { spent, earned, at }];
    const sum = (key: keyof Money): bigint => this.#entries.reduce((total, entry) => total + entry[key], 0n);
    return { spent: sum("spent"), earned: sum("earned") };
  }
}
