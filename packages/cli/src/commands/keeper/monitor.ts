import { Hono } from "hono";
import type { Logger } from "pino";
import { collectDefaultMetrics, Counter, Gauge, Registry } from "prom-client";
import { formatEther } from "viem";
import { BATTLE_CHANGES, isHeldUp, type Observer, type Pass, type Problem, PROBLEM_CODES } from "#keeper";
import { listen } from "#node/service";

const inEther = (wei: bigint): number => Number(formatEther(wei));

export interface Monitor {
  readonly observe: Observer;
  /** Answers `/metrics` and `/health`. */
  readonly app: Hono;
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
  const open = gauge("open_battles", "Live battles that wait for a result.");
  const openEchoes = gauge("open_echo_battles", "Echo battles that wait for a result. Only a keeper counts them.");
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
    open.set(head.overview.openBattleCount);
    chainTime.set(head.overview.time);
  };
}

/** Nothing held the pass up, and it either got its work mined or had none. */
function isSound({ problems, effects, again }: Pass): boolean {
  return !isHeldUp(problems) && (effects.length > 0 || !again);
}

/** A service is stuck once `stuckAfterMs` has gone by without a sound pass, so a pass that hangs counts too. */
export function createMonitor(stuckAfterMs: number, now: () => number = Date.now): Monitor {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const record = metricsIn(registry);
  const health = new Gauge({ name: "arena_keeper_healthy", help: "1 unless it is stuck.", registers: [registry] });
  let lastSound = now();
  let problems: readonly Problem[] = [];
  const isHealthy = (): boolean => now() - lastSound <= stuckAfterMs;

  const app = new Hono()
    .get("/metrics", async (context) => {
      health.set(Number(isHealthy()));
      return context.text(await registry.metrics(), 200, { "content-type": registry.contentType });
    })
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
  return { app, observe };
}

/** Serves a service's metrics and health for as long as the process lives. */
export async function serveMetrics(
  host: string,
  askedPort: number,
  stuckAfter: number,
  log: Logger,
): Promise<Observer> {
  const { app, observe } = createMonitor(1000 * stuckAfter);
  const { server, port } = await listen(app, host, askedPort, "--metrics-port or --metrics-host");
  server.unref().on("connection", (socket) => socket.unref());
  log.info({ port }, `Serving /metrics and /health on ${host}, port ${port}`);
  return observe;
}
