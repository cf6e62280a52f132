import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Logger } from "pino";
import type { Address } from "viem";
import {
  type AgentOptions,
  DEFAULTS,
  type Observer,
  previewKeeper,
  type PreviewOptions,
  previewWatcher,
  type Problem,
  runKeeper,
  runWatcher,
  severityOf,
} from "#keeper";
import {
  EXIT_PASSING_FAULT,
  hasKey,
  type KeyOptions,
  NeedsPersonError,
  type Network,
  type NetworkOptions,
  openNetwork,
  openWallet,
  PassingFaultError,
  redact,
} from "#node";
import { keepHeapSmall, openLog, retryStart } from "#node/service";
import { type Holder, holderOf, LOCK_EXPIRY_MS, takeLock } from "./lock.ts";
import { describePreview, stringifyPreview } from "./report.ts";

const LOCAL_INTERVAL_MS = 1000;
/** Long enough to outlast the lock of a run that was killed a moment ago. */
const LOCK_WAIT_MS = LOCK_EXPIRY_MS + 2000;
/** A request that hangs need not be waited for: to stop at any instant is safe. */
const GRACE_MS = 3000;

/** The flags of `arena keeper` and `arena watch`. Times are in seconds, and amounts in wei. */
export interface ServiceOptions extends NetworkOptions, KeyOptions {
  readonly once?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
  readonly maxFee?: bigint;
  readonly lowBalance?: bigint;
  readonly interval?: number;
  readonly resendAfter?: number;
  readonly lockDir?: string;
  readonly logLevel: string;
  readonly metricsPort?: number;
  readonly metricsHost: string;
  readonly metricsFile?: string;
  readonly stuckAfter: number;
  /** The keeper's only. */
  readonly wait?: number;
  readonly maxGas?: number;
  readonly waitForProfit?: boolean;
  /** The watcher's only. */
  readonly resolve?: boolean;
}

/** All that tells a keeper from a watcher. */
const ROLES = {
  keeper: { localKey: "cronKeeper", run: runKeeper, preview: previewKeeper },
  watcher: { localKey: "watcher", run: runWatcher, preview: previewWatcher },
} as const;
type Role = keyof typeof ROLES;

function millisecondsOf(seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : 1000 * seconds;
}

/** Runs a role as its flags say: as a dry run, once, or as a service. */
export async function runRole(role: Role, options: ServiceOptions): Promise<void> {
  keepHeapSmall();
  // A dry run logs to standard error, which leaves its report alone.
  const stream = options.dryRun ? process.stderr : process.stdout;
  const log = await openLog({ level: options.logLevel, json: options.json, stream });
  const isService = !options.once && !options.dryRun;
  const stop = stopOnSignals(log, !isService);
  const open = (): Promise<Network> => openNetwork(options);
  const network = await (isService ? retryStart({ log, signal: stop.signal }, open) : open());
  if (!network) return;
  const settings = {
    deployment: network.deployment,
    trust: network.connection.trust,
    relays: network.relays,
    log,
    feeCeiling: options.maxFee,
    lowBalance: options.lowBalance,
    maxGas: options.maxGas === undefined ? undefined : BigInt(options.maxGas),
    waitMs: millisecondsOf(options.wait),
    waitForProfit: options.waitForProfit,
    resolve: options.resolve,
  };
  if (options.dryRun) return dryRun(role, options, network, settings);

  const wallet = await openWallet(network, options, ROLES[role].localKey);
  const intervalMs = millisecondsOf(options.interval) ?? (network.isLocal ? LOCAL_INTERVAL_MS : DEFAULTS.intervalMs);
  const pace = { once: options.once, intervalMs, resendMs: millisecondsOf(options.resendAfter) };
  const observe = await monitor(options, intervalMs, log);
  const path = lockPath(options, network, wallet.account.address);
  await runLocked(role, { ...settings, ...pace, wallet, observe }, path, stop);
}

async function runLocked(role: Role, agent: AgentOptions, path: string, stop: AbortController): Promise<void> {
  const { wallet, deployment, log, once } = agent;
  const [{ address }, { arena }, { signal }] = [wallet.account, deployment.contracts, stop];
  const holder = { role, arena, once: Boolean(once) };
  const release = await takeLock({
    path,
    holder,
    waitMs: once ? LOCK_WAIT_MS : Infinity,
    signal,
    onWait: () => {
      const conflict = conflictOf(holder, holderOf(path), address);
      if (conflict) log.warn(conflict.message);
      else log.info(`Another run holds the lock of ${address}; waiting for it`);
    },
    onLost: () => stop.abort(new PassingFaultError(`Another run has taken the lock of ${address}, so this one ended.`)),
  });
  if (release) {
    log.info({ address, arena, chainId: deployment.chainId }, `The ${role} ${address} serves the arena ${arena}`);
    requireSolved(await ROLES[role].run({ ...agent, signal }).finally(release));
  }
  if (signal.reason instanceof PassingFaultError) throw signal.reason;
  const conflict = !release && once && conflictOf(holder, holderOf(path), address);
  if (conflict) throw conflict;
  log.info(signal.aborted ? "Stopped" : release ? "Nothing more to do" : "The other run is still at work");
}

/** Nothing, if the run that holds the key does this run's work too. A keeper does a watcher's. */
function conflictOf(own: Holder, other: Holder | undefined, address: Address): Error | undefined {
  if (!other || (other.arena === own.arena && [own.role, "keeper"].includes(other.role))) return undefined;
  const message = `${address} is in use by a ${other.role} of the arena ${other.arena}, so the arena ${own.arena} has no ${own.role}. Give each its own key.`;
  return other.once ? new PassingFaultError(message) : new NeedsPersonError(message);
}

async function dryRun(
  role: Role,
  options: ServiceOptions,
  network: Network,
  settings: Omit<PreviewOptions, "client">,
): Promise<void> {
  const keyless = role === "watcher" && !hasKey(options);
  const address = keyless ? undefined : (await openWallet(network, options, ROLES[role].localKey)).account.address;
  const preview = await ROLES[role].preview({ ...settings, client: network.client, address });
  console.log(redact(options.json ? stringifyPreview(preview) : describePreview(preview)));
  requireSolved(preview.problems);
}

/** The worst problem becomes the exit code. */
function requireSolved(problems: readonly Problem[]): void {
  const lasting = problems.find((problem) => severityOf(problem) === "person");
  if (lasting) throw new NeedsPersonError(lasting.message);
  const passing = problems.find((problem) => severityOf(problem) === "passing");
  if (passing) throw new PassingFaultError(passing.message);
}

function stopOnSignals(log: Logger, leavesWork: boolean): AbortController {
  const stop = new AbortController();
  const onSignal = (name: string): void => {
    log.info(`Stopping on ${name}`);
    stop.abort(leavesWork ? new PassingFaultError(`Stopped by ${name}. The next run takes over.`) : undefined);
    setTimeout(() => process.exit(leavesWork ? EXIT_PASSING_FAULT : 0), GRACE_MS).unref();
  };
  // Not `once`: with no listener left, the lock library would end the process on the signal.
  process.on("SIGTERM", onSignal).on("SIGINT", onSignal);
  return stop;
}

async function monitor(options: ServiceOptions, intervalMs: number, log: Logger): Promise<Observer | undefined> {
  const { once, metricsFile, metricsHost, stuckAfter } = options;
  const port = once ? undefined : options.metricsPort;
  if (port !== options.metricsPort && !metricsFile) log.warn("One run serves no --metrics-port. Use --metrics-file.");
  if (port === undefined && !metricsFile) return undefined;
  if (!once && intervalMs >= 1000 * stuckAfter) {
    throw new NeedsPersonError("--stuck-after must be longer than --interval, or an idle service would look stuck.");
  }
  const { keepMetricsFile, serveMetrics } = await import("./monitor.ts");
  const observers: Observer[] = [];
  if (port !== undefined) observers.push(await serveMetrics(metricsHost, port, stuckAfter, log));
  if (metricsFile) observers.push(keepMetricsFile(metricsFile, stuckAfter, log));
  return (pass) => observers.forEach((observe) => observe(pass));
}

/** One lock for each nonce: a key on a chain. Local chains all share one id, so they go by port. */
function lockPath({ lockDir = tmpdir() }: ServiceOptions, network: Network, address: Address): string {
  const chain = network.isLocal ? `local-${new URL(network.rpcUrls[0]).port}` : network.chain.id;
  return join(lockDir, `botarena-${chain}-${address}.lock`);
}
