import { readFileSync } from "node:fs";
import { expect } from "chai";
import { PROBLEM_CODES } from "#keeper";
import { createMonitor } from "../src/commands/keeper/monitor.ts";

const head: any = { balance: 5n * 10n ** 17n, overview: { openBattleCount: 3, time: 99 } };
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

  it("hold every series that the alert rules name, and the rules cover every problem", async () => {
    const { app, observe } = monitored();
    observe(idle);
    const series = (await (await app.request("/metrics")).text()).split("\n").map((line) => line.split(" ")[0]);
    const rules = readFileSync(new URL("../../../ops/alerts.yml", import.meta.url), "utf8");
    const named = [...rules.matchAll(/(arena_\w+)(?:\{(\w+)=~?"(.*?)"\})?/g)].flatMap(
      ([, name, label, values]) => values?.split("|").map((value) => `${name}{${label}="${value}"}`) ?? [name],
    );
    expect(series).to.include.members(named);
    expect(named).to.include.members(PROBLEM_CODES.map((code) => `arena_keeper_problem{code="${code}"}`));
  });
});
