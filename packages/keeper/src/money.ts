import { randomBytes } from "node:crypto";
import { toHex, zeroAddress } from "viem";
import {
  abilitiesOf,
  type BattleKind,
  dataGasOf,
  type Deployment,
  gasFiguresOf,
  keeperPayOf,
  kindOfStart,
  type Reader,
  rollupFeeOf,
} from "#client";
import { most } from "#node";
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

/** What one more battle adds to a batch, from start to settle. One echo battle in four has a reward. */
function gasOfBattle(deployment: Priced, kind: BattleKind, squadSize: number): bigint {
  const { start, settle, reward } = gasFiguresOf(deployment);
  return start(kind, squadSize) + settle(kind, squadSize) + (kind === "live" ? reward : reward / 4n);
}

/** The mean size of a start's data and a settle's, once compressed: a part of the round, and a part for each battle. */
const BYTES_A_TRANSACTION = { fixed: 100, battle: 26 };

/** What a rollup adds to the start and the settle of so many battles: the OP Stack a fee, and Arbitrum more gas. */
export async function rollupChargesOf(
  reader: Reader,
  battles: number,
  gas: bigint,
): Promise<{ readonly fee: bigint; readonly gas: bigint }> {
  // The data is not known yet, so noise of its size stands in.
  const data = toHex(randomBytes(BYTES_A_TRANSACTION.fixed + BYTES_A_TRANSACTION.battle * battles));
  const call = { to: zeroAddress, data };
  const [fee, dataGas] = await Promise.all([rollupFeeOf(reader, call, gas / 2n), dataGasOf(reader, call)]);
  return { fee: 2n * fee, gas: 2n * dataGas };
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

/** With a reader of the chain, a rollup's charges count too. */
export async function breakEvenOf(deployment: Priced, reader?: Reader): Promise<BreakEven> {
  async function priceOf(kind: BattleKind, count: bigint): Promise<bigint> {
    const pay = count * keeperPayOf(deployment.parameters, kind === "live" ? FOURSOME : 1);
    const gas = gasFiguresOf(deployment).batch + count * gasOfBattle(deployment, kind, 1);
    const rollup = reader ? await rollupChargesOf(reader, Number(count), gas) : { fee: 0n, gas: 0n };
    return most(0n, pay - rollup.fee) / (gas + rollup.gas);
  }
  const pricesOf = async (kind: BattleKind): Promise<BreakEvenPrices> => ({
    alone: await priceOf(kind, 1n),
    batched: await priceOf(kind, LARGE_BATCH),
  });
  return { live: await pricesOf("live"), ...(abilitiesOf(deployment).fightEchoes && { echo: await pricesOf("echo") }) };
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
  const { gracePeriod } = deployment.parameters;
  const isUrgent = (tickets: PlannedStart): boolean =>
    tickets.every(({ enteredAt }) => now >= enteredAt + gracePeriod - LEAD_SECONDS);
  if (starts.some(isUrgent)) return true;
  const pay = keeperPayOf(deployment.parameters, starts.flat().length);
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
