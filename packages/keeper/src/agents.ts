import type { Logger } from "pino";
import { type Client, parseEther, parseGwei } from "viem";
import type { Deployment, Trust, Wallet } from "#client";
import { affordableGas, backendOf, type Clock, Relays, systemClock, TRANSACTION_GAS_CAP } from "#node";
import { abandoned } from "./duties/abandoned.ts";
import { type BattlePolicy, battles } from "./duties/battles.ts";
import { cups } from "./duties/cups.ts";
import { disputes } from "./duties/disputes.ts";
import { type Duty, together, type Tools } from "./duties/duty.ts";
import { cancelStaleTransaction, withdrawCredit } from "./duties/upkeep.ts";
import { passesOf } from "./idle.ts";
import { type Observer, runOnce, serve } from "./loops.ts";
import { Ledger } from "./money.ts";
import type { Agent } from "./pass.ts";
import type { Problem } from "./problems.ts";
import { standingBy } from "./standby.ts";

export const DEFAULTS = {
  intervalMs: 5000,
  waitMs: 45_000,
  resendMs: 15_000,
  feeCeiling: parseGwei("20"),
  lowBalance: parseEther("0.01"),
  maxGas: TRANSACTION_GAS_CAP,
} as const;

export interface ReadingOptions {
  readonly deployment: Deployment;
  /** The Referees of an operator's own to serve too. */
  readonly trust?: Trust | undefined;
  readonly log: Logger;
  /** drand relays, in order of preference. By default, the deployment's. */
  readonly relays?: readonly string[] | undefined;
  readonly clock?: Clock;
  /** The most that one gas may cost, in wei. */
  readonly feeCeiling?: bigint;
  /** Wei below which the balance is reported, and the key's credit withdrawn. */
  readonly lowBalance?: bigint;
}

export interface AgentOptions extends ReadingOptions {
  /** It must hold its key, and nothing else may send with it. */
  readonly wallet: Wallet;
  /** What it reads through, if not the wallet. Code that this client has found to be known is not read again. */
  readonly client?: Client;
  readonly signal?: AbortSignal;
  /** The pause of a service that has nothing to do. */
  readonly intervalMs?: number;
  /** Do what there is to do and return, instead of serving until the signal aborts. */
  readonly once?: boolean;
  /** With `once`, wait for the rounds that are due this soon after the start. */
  readonly waitMs?: number;
  /** How long a transaction may wait for a block before more is offered. */
  readonly resendMs?: number;
  /** Gas is play money, so a loss gets no warning. */
  readonly playMoney?: boolean;
  /** Hears of every pass. */
  readonly observe?: Observer | undefined;
}

export interface WatchPolicy {
  /** Also resolve, or in the end void, the battles that no keeper settled, and draw and judge such cups. */
  readonly resolve: boolean;
}

/** A dry run has no clock, and so shows the work that a real run might leave to another keeper. */
export function keeperDuties(policy: Partial<BattlePolicy>, clock?: Clock): Duty[] {
  const { maxGas = DEFAULTS.maxGas, waitForProfit = false } = policy;
  const paidWork = together(battles({ maxGas, waitForProfit }), cups({ maxGas, part: "keeper" }));
  return [disputes(), clock ? standingBy(paidWork, clock) : paidWork];
}

export function watcherDuties({ resolve }: Partial<WatchPolicy>): Duty[] {
  const leftCups = cups({ maxGas: DEFAULTS.maxGas, part: resolve ? "overdue" : "overdue-openings" });
  return [disputes(), resolve ? together(leftCups, abandoned) : leftCups];
}

export function toolsOf({ deployment, log, relays = deployment.relays, clock = systemClock }: ReadingOptions): Tools {
  return { relays: new Relays({ drand: deployment.drand, urls: relays, clock, log }) };
}

async function run(options: AgentOptions, duties: readonly Duty[]): Promise<readonly Problem[]> {
  const { wallet, deployment, log, signal } = options;
  const { feeCeiling = DEFAULTS.feeCeiling, lowBalance = DEFAULTS.lowBalance } = options;
  const backend = backendOf(wallet, deployment.chainId);
  const agent: Agent = {
    ...toolsOf(options),
    connection: { client: options.client ?? wallet, deployment, trust: options.trust },
    address: wallet.account.address,
    backend,
    affordableGas: async (balance) => affordableGas(balance, await backend.market(), feeCeiling),
    // Without ether, the key could not pay for a dispute either.
    duties: [withdrawCredit(lowBalance), ...duties, cancelStaleTransaction],
    log,
    signal,
    clock: options.clock ?? systemClock,
    resendMs: options.resendMs ?? DEFAULTS.resendMs,
    feeCeiling,
    lowBalance,
    ledger: options.playMoney ? undefined : new Ledger(),
  };
  if (options.once) return runOnce(agent, options.waitMs ?? DEFAULTS.waitMs, options.observe);
  await serve(agent, passesOf(agent), options.intervalMs ?? DEFAULTS.intervalMs, options.observe);
  return [];
}

/** Disputes wrong results, settles, starts and runs cups. With `once`, it returns the problems that it had to leave. */
export function runKeeper(options: AgentOptions & Partial<BattlePolicy>): Promise<readonly Problem[]> {
  return run(options, keeperDuties(options, options.clock ?? systemClock));
}

/** Disputes wrong results and opens cups' entries that keepers have left, with any key that can pay for gas. It returns as `runKeeper` does. */
export function runWatcher(options: AgentOptions & Partial<WatchPolicy>): Promise<readonly Problem[]> {
  return run(options, watcherDuties(options));
}
