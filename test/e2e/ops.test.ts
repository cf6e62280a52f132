import { type ChildProcess, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { PROBLEM_CODES } from "#keeper";
import type { World } from "#local";
import { recordPath } from "#node";
import { packageRoot } from "#node/package";
import { createDesk, type Desk } from "../../scripts/faults/process.ts";
import { runHere, startMock } from "../support/operator.ts";
import { describeWith } from "../support/programs.ts";
import { enterPlayers, passTime, settleAll, startAll, startWorld } from "../support/world.ts";
import { until } from "../support/until.ts";

const shipped = (name: string) => readFileSync(join(packageRoot, "ops", name), "utf8");

/** Every series that a rule names, with each value that it asks of a label. */
const NAMED = [...shipped("alerts.yml").matchAll(/(arena_\w+)(?:\{(\w+)=~?"(.*?)"\})?/g)].flatMap(
  ([, name, label, values]) => values?.split("|").map((value) => `${name}{${label}="${value}"}`) ?? [name!],
);

function expectNamedSeries(text: string, prefix: string) {
  const series = text.split("\n").flatMap((line) => [line.split(" ")[0], line.split("{")[0]]);
  expect(series).to.include.members(NAMED.filter((name) => name.startsWith(prefix)));
}

describeWith("prometheus-node-exporter", "the set-up in ops/", () => {
  let world: World;
  let desk: Desk;
  const children: ChildProcess[] = [];

  before(async () => {
    world = await startWorld({ disputeWindow: 3600, margin: 300 });
    desk = createDesk(world.deployment);
  });
  afterEach(() => children.splice(0).forEach((child) => child.kill("SIGKILL")));
  after(() => desk.close().then(world.close));

  /** A file's command after this program's name, with the desk for the user's home. */
  function commandIn(file: string, program = "bin/arena.js") {
    const line = shipped(file)
      .split("\n")
      .find((text) => !text.startsWith("#") && text.includes(program))!;
    return line
      .split(`${program} `)[1]!
      .split(" >>")[0]!
      .replaceAll('"', "")
      .replace(/\$HOME|\/home\/arena/, desk.folder);
  }

  function arena(command: string) {
    const run = desk.spawn(command.split(" "), { ARENA_RPC_URL: world.rpcUrl, ARENA_PORT: "0" });
    children.push(run.child);
    return run;
  }

  /** Starts a command that must name the port of a job in prometheus.yml, on a free port instead, and scrapes it. */
  async function scrape(job: string, command: string, start: (command: string) => ChildProcess, wanted: string) {
    const [, port] = new RegExp(`job_name: botarena-${job}\\n[^]*?127.0.0.1:(\\d+)`).exec(shipped("prometheus.yml"))!;
    expect(command).to.include(port);
    const free = await startMock(() => ({}));
    free.close();
    const child = start(command.replace(port!, new URL(free.url).port));
    return until(async () => {
      expect(child.exitCode, `the exit code of "${command}"`).to.equal(null);
      const text = await fetch(`${free.url}/metrics`).then(
        (reply) => reply.text(),
        () => "",
      );
      return text.includes(wanted) ? text : "";
    });
  }

  function exporter(command: string) {
    children.push(spawn("prometheus-node-exporter", command.split(" "), { stdio: "ignore" }));
    return children.at(-1)!;
  }

  it("has rules for every problem, and for no other program's metrics", () => {
    expect(NAMED).to.include.members(PROBLEM_CODES.map((code) => `arena_keeper_problem{code="${code}"}`));
    expect(NAMED.filter((name) => !/^arena_(keeper|site)_/.test(name))).to.deep.equal([]);
  });

  it("exposes what the rules name of a keeper in cron and on the timer, and counts across its runs", async () => {
    await enterPlayers(world, [1, 2, 3, 4]);
    await startAll(world);
    await passTime(world, 301);
    await settleAll(world, 2);
    expect(commandIn("botarena-keeper.service")).to.equal(commandIn("crontab"));
    for (const file of ["crontab", "botarena-keeper.service"]) expect(await arena(commandIn(file)).ended).to.equal(0);
    const command = commandIn("botarena-metrics.service", "prometheus-node-exporter");
    const text = await scrape("keeper", command, exporter, "node_textfile_scrape_error");
    expectNamedSeries(text, "arena_keeper_");
    expect(text.split("\n")).to.include.members([
      "node_textfile_scrape_error 0",
      "arena_keeper_passes_total 3",
      'arena_keeper_battles_total{event="overturned"} 1',
    ]);
  });

  it("keeps the keeper at work when its metrics cannot be written", async () => {
    const run = arena(`keeper --once --metrics-file ${desk.folder}`);
    expect([await run.ended, run.output.stdout]).to.match(/^0,[^]*metrics cannot be kept in .*EISDIR/);
  });

  it("exposes what the rules name of the watcher", async () => {
    const start = (command: string) => arena(command).child;
    expectNamedSeries(await scrape("watcher", commandIn("botarena-watch.service"), start, "problem{"), "arena_keeper_");
  });

  it("exposes what the rules name of the site", async () => {
    const start = (command: string) => arena(command).child;
    expectNamedSeries(await scrape("site", commandIn("botarena-serve.service"), start, "arena_site_"), "arena_site_");
  });

  it("hosts the weekly cup", async () => {
    const [, flags] = /cup create (.*?) --keystore/.exec(shipped("crontab"))!;
    const words = flags!.match(/"[^"]*"|\S+/g)!.map((word) => word.replaceAll('"', ""));
    const { stdout } = await runHere(["cup", "create", ...words, "--json"], {
      ARENA_RPC_URL: world.rpcUrl,
      ARENA_DEPLOYMENT: join(desk.folder, recordPath(world.deployment.chainId)),
    });
    expect(JSON.parse(stdout)).to.include({ cup: 1, title: "Weekly cup", places: 32, stage: "entering" });
  });
});
