import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { packageRoot } from "#node/package";
import { describeWith } from "../../../test/support/programs.ts";

const RULES = join(packageRoot, "ops/alerts.yml");

/** Samples are a minute apart, in promtool's notation. */
const KEEPER = {
  up: "1x500",
  arena_keeper_healthy: "1x500",
  arena_keeper_report_time_seconds: "0+60x500",
  arena_keeper_start_time_seconds: "-100000x500",
};
const SITE = { up: "1x60", arena_site_healthy: "1x60" };
const OVERTURNED = 'arena_keeper_battles_total{event="overturned"}';
const problem = (code: string, values: string) => ({ ...KEEPER, [`arena_keeper_problem{code="${code}"}`]: values });
const money = (spent: string, earned: string) => ({
  ...KEEPER,
  arena_keeper_spent_ether_total: spent,
  arena_keeper_earned_ether_total: earned,
});

/** What happens, its series, and the alerts that are firing at some minutes. */
const CASES: [string, Record<string, string>, Record<number, string[]>][] = [
  ["all is well", { ...money("0+0.001x500", "0+0.002x500"), [OVERTURNED]: "0x500" }, { 1: [], 30: [] }],
  ["a service stops", { up: "1x4 0x20" }, { 6: [], 8: ["ArenaServiceDown"] }],
  [
    "cron stops, and its exporter goes on",
    { ...KEEPER, arena_keeper_report_time_seconds: "0+60x4 240x20" },
    { 9: [], 10: ["ArenaKeeperStopped"] },
  ],
  ["cron has never run", { up: "1x20" }, { 4: [], 6: ["ArenaMetricsMissing"] }],
  [
    "a keeper or a watcher is stuck, and recovers",
    { ...KEEPER, arena_keeper_healthy: "1x4 0x4 1x9" },
    { 6: [], 8: ["ArenaKeeperStuck"], 11: [] },
  ],
  ["a key has no funds", problem("no-funds", "0 1x9"), { 3: ["ArenaKeeperNeedsPerson"] }],
  ["a node fails once", problem("rpc", "0x9 1 0x19"), { 11: [], 20: [] }],
  ["a node keeps failing", problem("rpc", "1x20"), { 10: ["ArenaKeeperHeldUp"] }],
  ["a balance is low", problem("low-balance", "1x20"), { 5: [], 12: ["ArenaKeeperWarning"] }],
  [
    "a result is overturned",
    { ...KEEPER, [OVERTURNED]: "0x69 1x99" },
    { 69: [], 71: ["ArenaResultOverturned"], 135: [] },
  ],
  [
    "an overturn comes before the first scrape",
    { ...KEEPER, [OVERTURNED]: "_x5 1x99" },
    { 4: [], 5: ["ArenaResultOverturned"], 70: [] },
  ],
  [
    "a restart and a second overturn come between two scrapes",
    { ...KEEPER, [OVERTURNED]: "1x200", arena_keeper_start_time_seconds: "0x99 5990x99" },
    { 99: [], 101: ["ArenaResultOverturned"], 165: [] },
  ],
  ["scrapes have a gap, long after an overturn", { ...KEEPER, [OVERTURNED]: "1x69 _x20 1x99" }, { 91: [], 145: [] }],
  ["a keeper begins to lose money", money("0x399 0+0.001x99", "0x500"), { 399: [], 420: ["ArenaKeeperLosingMoney"] }],
  ["a loss comes before the first scrape", money("0.01x500", "0x500"), { 12: ["ArenaKeeperLosingMoney"], 365: [] }],
  [
    "a restart and a second loss come between two scrapes",
    { ...money("0.01x500", "0x500"), arena_keeper_start_time_seconds: "0x399 23990x99" },
    { 399: [], 415: ["ArenaKeeperLosingMoney"] },
  ],
  ["the site is stuck", { ...SITE, arena_site_healthy: "1x9 0x9" }, { 9: [], 13: ["ArenaSiteStuck"] }],
  [
    "the site stays behind",
    { ...SITE, 'arena_site_status{status="behind"}': "1x30" },
    { 9: [], 16: ["ArenaSiteBehind"] },
  ],
];

function testOf([name, series, firing]: (typeof CASES)[number]) {
  const target = 'job="botarena-a",instance="a:1"';
  return {
    name,
    interval: "1m",
    input_series: Object.entries(series).map(([metric, values]) => ({
      series: metric.includes("{") ? metric.replace("{", `{${target},`) : `${metric}{${target}}`,
      values,
    })),
    promql_expr_test: Object.entries(firing).map(([minute, alerts]) => ({
      expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
      eval_time: `${minute}m`,
      exp_samples: alerts.map((alert) => ({ labels: `{alertname="${alert}"}`, value: 1 })),
    })),
  };
}

function promtool(...args: string[]) {
  const { status, stdout, stderr } = spawnSync("promtool", args, { encoding: "utf8" });
  expect(status, stdout + stderr).to.equal(0);
  return stdout;
}

describeWith("promtool", "the alert rules", () => {
  let folder: string;
  before(() => (folder = mkdtempSync(join(tmpdir(), "botarena-alerts-"))));
  after(() => rmSync(folder, { recursive: true }));

  it("are loaded by the shipped configuration, and each fires in some case below", () => {
    const names = readFileSync(RULES, "utf8").match(/(?<=- alert: )\w+/g)!;
    expect(promtool("check", "config", join(packageRoot, "ops/prometheus.yml"))).to.include(`${names.length} rules`);
    expect(CASES.flatMap(([, , firing]) => Object.values(firing).flat())).to.include.members(names);
  });

  for (const scene of CASES) {
    it(`fire as they should when ${scene[0]}`, () => {
      const file = join(folder, "test.json");
      writeFileSync(file, JSON.stringify({ rule_files: [RULES], evaluation_interval: "1m", tests: [testOf(scene)] }));
      promtool("test", "rules", file);
    });
  }
});
