import { expect } from "chai";
import { createMonitor } from "../src/commands/keeper/monitor.ts";

const head: any = { balance: 5n * 10n ** 17n, openBattleCount: 3, overview: { time: 99 } };
const idle = { head, effects: [], problems: [], again: false };
const lists = { started: [4, 5], settled: [1], overturned: [], voided: [], echoes: [5] };
const mined = { ...lists, skipped: 0, gasUsed: 700, spent: 10n ** 18n, earned: 10n ** 17n };

function monitored() {
  const clock = { now: 0 };
  const { app, observe } = createMonitor(60_000, () => clock.now);
  const healthAt = async (now: number, pass?: any) => {
    clock.now = now;
    if (pass) observe(pass);
    return (await app.request("/health")).status;
  };
  return { app, observe, healthAt };
}

describe("a service's health", () => {
  it("fails when no pass ends, and recovers with the next", async () => {
    const { healthAt } = monitored();
    expect([await healthAt(60_000), await healthAt(60_001), await healthAt(60_002, idle)]).to.deep.equal([
      200, 503, 200,
    ]);
  });

  it("fails when passes end but get nowhere", async () => {
    const { healthAt, app } = monitored();
    expect(await healthAt(61_000, { ...idle, again: true })).to.equal(503);
    expect(await healthAt(62_000, { ...idle, problems: [{ code: "beacon", message: "" }] })).to.equal(503);
    expect(await (await app.request("/health")).json()).to.deep.equal({ healthy: false, problems: ["beacon"] });
    expect(await healthAt(63_000, { ...idle, problems: [{ code: "low-balance", message: "" }] })).to.equal(200);
  });
});

describe("a service's metrics", () => {
  it("count what it did and show its problems", async () => {
    const { app, observe } = monitored();
    observe({
      ...idle,
      effects: [mined, mined],
      wasted: 10n ** 18n,
      survey: { openEchoBattles: 7 } as any,
      problems: [{ code: "beacon", message: "" }],
    });
    observe({ effects: [], again: false, problems: [{ code: "rpc", message: "" }] });
    expect((await (await app.request("/metrics")).text()).split("\n")).to.include.members([
      "arena_keeper_passes_total 2",
      "arena_keeper_gas_used_total 1400",
      'arena_keeper_battles_total{event="started"} 4',
      'arena_keeper_battles_total{event="overturned"} 0',
      'arena_keeper_problem{code="beacon"} 0',
      'arena_keeper_problem{code="rpc"} 1',
      "arena_keeper_balance_ether 0.5",
      "arena_keeper_healthy 1",
      'arena_keeper_echo_battles_total{event="started"} 2',
      'arena_keeper_echo_battles_total{event="settled"} 0',
      "arena_keeper_open_echo_battles 7",
      "arena_keeper_spent_ether_total 3",
      "arena_keeper_earned_ether_total 0.2",
    ]);
  });

  it("go on from the report of the run before, so that a keeper in cron can be stuck", async () => {
    let report = "";
    async function runAt(now: number, pass: any) {
      const { observe, registry } = createMonitor(100_000, () => now, report);
      observe(pass);
      report = await registry.metrics();
      return report.split("\n");
    }
    const heldUp = { ...idle, problems: [{ code: "beacon", message: "" }] };
    await runAt(5000, { ...idle, effects: [{ ...mined, earned: 10n ** 9n }] });
    expect(await runAt(65_000, heldUp)).to.include("arena_keeper_healthy 1");
    expect(await runAt(125_000, heldUp)).to.include.members([
      "arena_keeper_healthy 0",
      "arena_keeper_passes_total 3",
      'arena_keeper_battles_total{event="started"} 2',
      "arena_keeper_earned_ether_total 1e-9",
      "arena_keeper_start_time_seconds 5",
      "arena_keeper_report_time_seconds 125",
    ]);
    expect(await runAt(185_000, idle)).to.include("arena_keeper_healthy 1");
  });
});
