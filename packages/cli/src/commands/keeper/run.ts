import type { Logger } from "pino";
import {
  DEFAULTS,
  type Observer,
  previewKeeper,
  type PreviewOptions,
  previewWatcher,
  requireSolved,
  runKeeper,
  runWatcher,
} from "#keeper";
import {
  EXIT_PASSING_FAULT,
  hasKey,
  NeedsPersonError,
  type Network,
  openNetwork,
  openWallet,
  PassingFaultError,
  redact,
} from "#node";
import { keepHeapSmall, onStopSignal, openLog, retryStart } from "#node/service";
import type { SigningFlags } from "../../settings.ts";
import { whileHoldingKey } from "./key-lock.ts";
import { describePreview, stringifyPreview } from "./report.ts";

const LOCAL_INTERVAL_MS = 1000;

/** The flags of `arena keeper` and `arena watch`. Times are in seconds, and amounts in wei. */
export interface RoleFlags extends SigningFlags {
  readonly once?: boolean;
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
export async function runRole(role: Role, flags: RoleFlags): Promise<void> {
  keepHeapSmall();
  // A dry run logs to standard error, which leaves its report alone.
  const stream = flags.dryRun ? process.stderr : process.stdout;
  const log = await openLog({ level: flags.logLevel, json: flags.json, stream });
  const isService = !flags.once && !flags.dryRun;
  const stop = new AbortController();
  onStopSignal(isService ? 0 : EXIT_PASSING_FAULT, (name) => {
    log.info(`Stopping on ${name}`);
    stop.abort(isService ? undefined : new PassingFaultError(`Stopped by ${name}. The next run takes over.`));
  });
  const open = (): Promise<Network> => openNetwork(flags);
  const network = await (isService ? retryStart({ log, signal: stop.signal }, open) : open());
  if (!network) return;
  const settings = {
    ...network.connection,
    relays: network.relays,
    log,
    feeCeiling: flags.maxFee,
    lowBalance: flags.lowBalance,
    maxGas: flags.maxGas === undefined ? undefined : BigInt(flags.maxGas),
    waitMs: millisecondsOf(flags.wait),
    waitForProfit: flags.waitForProfit,
    resolve: flags.resolve,
  };
  if (flags.dryRun) return dryRun(role, flags, network, settings);

  const wallet = await openWallet(network, flags, ROLES[role].localKey);
  const intervalMs = millisecondsOf(flags.interval) ?? (network.isLocal ? LOCAL_INTERVAL_MS : DEFAULTS.intervalMs);
  const pace = { once: flags.once, intervalMs, resendMs: millisecondsOf(flags.resendAfter) };
  const observe = await monitor(flags, intervalMs, log);
  const [{ address }, { chainId, contracts }, { signal }] = [wallet.account, network.deployment, stop];
  const holder = { role, arena: contracts.arena, once: Boolean(flags.once) };
  const hasRun = await whileHoldingKey({ holder, address, network, lockDir: flags.lockDir, log, stop }, async () => {
    log.info({ address, arena: holder.arena, chainId }, `The ${role} ${address} serves the arena ${holder.arena}`);
    requireSolved(await ROLES[role].run({ ...settings, ...pace, wallet, observe, signal }));
  });
  if (signal.reason instanceof PassingFaultError) throw signal.reason;
  log.info(signal.aborted ? "Stopped" : hasRun ? "Nothing more to do" : "The other run is still at work");
}

async function dryRun(role: Role, flags: RoleFlags, network: Network, settings: PreviewOptions): Promise<void> {
  const keyless = role === "watcher" && !hasKey(flags);
  const address = keyless ? undefined : (await openWallet(network, flags, ROLES[role].localKey)).account.address;
  const preview = await ROLES[role].preview({ ...settings, address });
  console.log(redact(flags.json ? stringifyPreview(preview) : describePreview(preview)));
  requireSolved(preview.problems);
}

async function monitor(flags: RoleFlags, intervalMs: number, log: Logger): Promise<Observer | undefined> {
  const { once, metricsFile, metricsHost, stuckAfter } = flags;
  const port = once ? undefined : flags.metricsPort;
  if (port !== flags.metricsPort && !metricsFile) log.warn("One run serves no --metrics-port. Use --metrics-file.");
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
