import { existsSync, readFileSync } from "node:fs";
import { Hono } from "hono";
import type { Logger } from "pino";
import { collectDefaultMetrics, Counter, Gauge, Registry } from "prom-client";
import { inEther } from "#client";
import { BATTLE_CHANGES, isHeldUp, type Observer, type Pass, type Problem, PROBLEM_CODES } from "#keeper";
import { writeWhole } from "#node/files";
import { listen } from "#node/service";

export interface Monitor {
  readonly observe: Observer;
  /** Answers `/metrics` and `/health`. */
  readonly app: Hono;
  readonly registry: Registry;
}

function metricsIn(registry: Registry): Observer {
  const registers = [registry];
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `arena_keeper_${name}`, help, labelNames, registers });
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: `arena_keeper_${name}_total`, help, labelNames, registers });
  const passes = counter("passes", "Passes over the arena.");
  const transactions = counter("transactions", "Transactions that were mined and did not revert.");
  const gas = counter("gas_used", "Gas that those transactions used.");
  const battles = counter("battles", "Battles that those transactions changed.", "event");
  const echoBattles = counter("echo_battles", "Those of them that are echo battles.", "event");
  const spent = counter("spent_ether", "What the key's transactions cost, with those that reverted.");
  const earned = counter("earned_ether", "What they earned, at the prices in force.");
  const problem = gauge("problem", "1 while the last pass had this problem.", "code");
  const balance = gauge("balance_ether", "The key's balance.");
  const open = gauge("open_battles", "Battles that wait for a result.");
  const openEchoes = gauge("open_echo_battles", "Those of them that are echo battles. Only a keeper counts them.");
  const chainTime = gauge("chain_time_seconds", "The time of the last block that was read.");
  for (const event of BATTLE_CHANGES) for (const counted of [battles, echoBattles]) counted.inc({ event }, 0);

  return ({ head, effects, wasted = 0n, problems, survey }) => {
    passes.inc();
    spent.inc(inEther(wasted));
    for (const mined of effects) {
      transactions.inc();
      gas.inc(mined.gasUsed);
      spent.inc(inEther(mined.spent));
      earned.inc(inEther(mined.earned));
      for (const event of BATTLE_CHANGES) {
        battles.inc({ event }, mined[event].length);
        echoBattles.inc({ event }, mined[event].filter((id) => mined.echoes.includes(id)).length);
      }
    }
    for (const code of PROBLEM_CODES) problem.set({ code }, Number(problems.some((found) => found.code === code)));
    if (survey) openEchoes.set(survey.openEchoBattles);
    if (!head) return;
    balance.set(inEther(head.balance));
    open.set(head.openBattleCount);
    chainTime.set(head.overview.time);
  };
}

/** Nothing held the pass up, and it either got its work mined or had none. */
function isSound({ problems, effects, again }: Pass): boolean {
  return !isHeldUp(problems) && (effects.length > 0 || !again);
}

/** The samples in Prometheus's text, each by its name with its labels. */
function samplesIn(text: string): Map<string, number> {
  const lines = [...text.matchAll(/^(arena_keeper_\S+) (\d[\d.e+-]*)$/gm)];
  return new Map(lines.map(([, series = "", value]) => [series, Number(value)]));
}

function resumeCounters(registry: Registry, samples: ReadonlyMap<string, number>): void {
  for (const [series, value] of samples) {
    const [, name = "", event] = /^(\w+)(?:\{event="(\w+)"\})?$/.exec(series) ?? [];
    const counter = registry.getSingleMetric(name);
    if (counter instanceof Counter) counter.inc(event ? { event } : {}, value);
  }
}

/**
 * It is stuck once `stuckAfterMs` has gone by without a sound pass, so a pass that hangs counts too. It goes on from
 * `earlier`, the report of the run before, so that runs from cron look like one service.
 */
export function createMonitor(stuckAfterMs: number, now: () => number = Date.now, earlier = ""): Monitor {
  const registry = new Registry();
  const record = metricsIn(registry);
  const samples = samplesIn(earlier);
  resumeCounters(registry, samples);
  const timeBefore = (name: string): number => 1000 * (samples.get(`arena_keeper_${name}`) ?? now() / 1000);
  const began = timeBefore("start_time_seconds");
  let lastSound = timeBefore("sound_time_seconds");
  let problems: readonly Problem[] = [];
  const isHealthy = (): boolean => now() - lastSound <= stuckAfterMs;

  function gauge(name: string, help: string, read: () => number): void {
    const collect = (): void => made.set(read());
    const made: Gauge = new Gauge({ name: `arena_keeper_${name}`, help, registers: [registry], collect });
  }
  gauge("healthy", "1 unless it is stuck.", () => Number(isHealthy()));
  gauge("start_time_seconds", "When the counters were zero.", () => began / 1000);
  gauge("sound_time_seconds", "When the last pass ended that nothing held up.", () => lastSound / 1000);
  gauge("report_time_seconds", "When these metrics were taken.", () => now() / 1000);

  const app = new Hono()
    .get("/metrics", async (context) =>
      context.text(await registry.metrics(), 200, { "content-type": registry.contentType }),
    )
    .get("/health", (context) => {
      const healthy = isHealthy();
      // Codes only: a message may quote a node, and this port has no password.
      return context.json({ healthy, problems: [...new Set(problems.map(({ code }) => code))] }, healthy ? 200 : 503);
    });
  const observe: Observer = (pass) => {
    record(pass);
    problems = pass.problems;
    if (isSound(pass)) lastSound = now();
  };
  return { app, observe, registry };
}

/** Serves a service's metrics and health for as long as the process lives. */
export async function serveMetrics(
  host: string,
  askedPort: number,
  stuckAfter: number,
  log: Logger,
): Promise<Observer> {
  const { app, observe, registry } = createMonitor(1000 * stuckAfter);
  collectDefaultMetrics({ register: registry });
  const { server, port } = await listen(app, host, askedPort, "--metrics-port or --metrics-host");
  server.unref().on("connection", (socket) => socket.unref());
  log.info({ port }, `Serving /metrics and /health on ${host}, port ${port}`);
  return observe;
}

/** Writes the metrics after each pass, for node_exporter's textfile collector. If it cannot, the work goes on. */
export function keepMetricsFile(path: string, stuckAfter: number, log: Logger): Observer {
  let monitor: Monitor | undefined;
  async function write(pass: Pass): Promise<void> {
    // Not before the first pass: until this run has the key's lock, the one before it may still be writing.
    monitor ??= createMonitor(1000 * stuckAfter, Date.now, existsSync(path) ? readFileSync(path, "utf8") : "");
    monitor.observe(pass);
    writeWhole(path, await monitor.registry.metrics());
  }
  return (pass) =>
    void write(pass).catch(({ code, message }: NodeJS.ErrnoException) =>
      log.warn(`The metrics cannot be kept in ${path} (${code ?? message}). Name another file with --metrics-file.`),
    );
}
