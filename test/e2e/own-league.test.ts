import { writeFileSync } from "node:fs";
import { expect } from "chai";
import { pino } from "pino";
import type { Address } from "viem";
import { createApi, readOverview, readQueue, stringifyDeployment } from "#client";
import { IN_MEMORY } from "#indexer";
import { enter, player, startBattles, WRONG_FINAL } from "#local";
import { LOOPBACK } from "#node";
import { requireConformance } from "#node/conformance";
import { pageFolder } from "#node/package";
import { NEWEST_LEAGUES } from "#rules";
import { startSite } from "#site";
import sumo from "../../examples/league/sumo.ts";
import {
  admin,
  dueBattles,
  FOUR,
  keep,
  logged,
  removeRival,
  statuses,
  useKeeperRig,
  watch,
  world,
} from "../support/keeper-rig.ts";
import { rejectionOf, runBare, runHere, scratchFolder } from "../support/operator.ts";
import { BOUT, codeHashOf, deployReferee, TWIN } from "../support/own-league.ts";
import { until } from "../support/until.ts";
import { enterPlayers, passTime, settleAll } from "../support/world.ts";

const SUMO = 3;

describe("A league of one's own", () => {
  useKeeperRig();
  const folder = scratchFolder();
  const trust = (...twins: (typeof sumo)[]) => ({ trust: { codeHashes: [codeHashOf("SumoReferee")], twins } });

  function environment() {
    writeFileSync(folder.file("record.json"), stringifyDeployment(world.deployment));
    return { ARENA_RPC_URL: world.rpcUrl, ARENA_DEPLOYMENT: folder.file("record.json") };
  }
  const arena = (line: string) => runHere(line.split(" "), environment());
  const refusal = async (line: string) => (await rejectionOf(arena(line))).message;
  const faultsOf = async (referee: Address, options = {}) =>
    (await rejectionOf(requireConformance(world.node, referee, options))).message;

  async function openSumo() {
    await admin("addLeague", await deployReferee(world.admin, "SumoReferee"));
    await passTime(world, world.deployment.parameters.priceNotice);
  }

  describe("the check of a Referee", () => {
    it("passes our own, each with its twin", async () => {
      for (const twin of NEWEST_LEAGUES) {
        const report = await requireConformance(world.node, world.deployment.referees[twin.rules]!, {
          twin,
          battles: 48,
        });
        expect(report.longestGas).to.be.within(50_000, 8_000_000);
      }
    });

    for (const [name, fault] of Object.entries({
      Unseated: /Seating: bout \d of battle \d+ is between the entrants/,
      Overflowing: /Verdict: battle 0 has the verdict 8/,
      Timed: /Determinism: its code reads the block/,
      Dividing: /Verdict: it reverts, or runs out of gas, on the legal battle/,
      Endless: /Gas: battle 0 takes \d+/,
    })) {
      it(`finds the fault of ${name}`, async () => {
        expect(await faultsOf(await deployReferee(world.admin, name), { battles: 24 })).to.match(fault);
      });
    }

    it("finds a twin that differs at one end of a range", async () => {
      const referee = await deployReferee(world.admin, "SumoReferee");
      const fight: typeof sumo.fight = (bout) =>
        bout.sides[0].squad[0].generation === 9 ? { scores: [0, 1] } : sumo.fight(bout);
      expect(await faultsOf(referee, { twin: { ...sumo, fight }, battles: 24 })).to.match(/Twin: it scores battle \d+/);
      expect(await faultsOf(referee, { twin: { ...sumo, tacticsCount: 2 } })).to.include("in tacticsCount");
    });

    it("is run by `league add`, which tells how to serve the league", async () => {
      expect(await refusal(`admin league add ${await deployReferee(world.admin, "Unseated")}`)).to.include("Seating:");
      expect((await readOverview(world.connection)).leagues).to.have.length(SUMO);
      const referee = await deployReferee(world.admin, "SumoReferee");
      const flag = `--trust-referee ${codeHashOf("SumoReferee")}`;
      expect((await arena(`admin league check ${referee} --twin ${TWIN}`)).stdout)
        .to.include(flag)
        .and.include("twin");
      expect((await arena(`admin league add ${referee}`)).stderr).to.include(flag);
      expect((await readOverview(world.connection)).leagues[SUMO]).to.include({ referee, rules: "unverified sumo/1" });
    });
  });

  it("holds no keeper up while it is not trusted, and is no longer mentioned once it is closed", async () => {
    await openSumo();
    await enterPlayers(world, FOUR, SUMO);
    const { code, stdout, stderr } = await runBare(
      "bin/arena.js",
      `keeper --once --lock-dir .`,
      folder.path,
      environment(),
    );
    expect(code, stderr).to.equal(0);
    expect((stdout + stderr).split(`--trust-referee ${codeHashOf("SumoReferee")}`)).to.have.length(2);
    expect(await readQueue(world.connection)).to.have.length(4);
    await admin("closeLeague", SUMO);
    expect(await keep()).to.deep.equal([]);
  });

  for (const twins of [[], [sumo]]) {
    it(`is kept and watched ${twins.length > 0 ? "with its twin" : "by calls to its Referee"}`, async () => {
      await openSumo();
      await dueBattles(SUMO);
      await startBattles(world, [[await enter(world, await player(world, "solo"), { league: SUMO, mode: "now" })]]);
      await settleAll(world, WRONG_FINAL);
      expect(await watch()).to.deep.equal(["unknown-league"]);
      expect(await watch(trust(...twins))).to.deep.equal([]);
      expect(await statuses(1, 2)).to.deep.equal(["overturned", "overturned"]);

      await removeRival();
      await enterPlayers(world, FOUR, SUMO);
      await enter(world, await player(world, "solo"), { league: SUMO, mode: "now", tactics: 2 });
      expect(await keep({ ...trust(...twins), waitMs: 400_000 }), JSON.stringify(logged.lines)).to.deep.equal([]);
      expect(await statuses(3, 4)).to.deep.equal(["settled", "settled"]);
      expect(await watch(trust())).to.deep.equal([]);
      expect(await statuses(3, 4)).to.deep.equal(["settled", "settled"]);
    });
  }

  it("is not settled where the twin contradicts the Referee", async () => {
    await openSumo();
    await dueBattles(SUMO);
    await removeRival();
    // The first side wins where the Referee has the second, and the other way round.
    const fight: typeof sumo.fight = (bout) => {
      const [{ scores }, [a, b]] = [sumo.fight(bout), bout.sides];
      return { scores: [scores[1] - scores[0] || b.squad[0].id - a.squad[0].id, 0] };
    };
    expect(await keep(trust({ ...sumo, fight }))).to.deep.equal(["referee-differs"]);
    expect(await statuses(1)).to.deep.equal(["open"]);
  });

  it("is replayed by its Referee or its twin, once it is trusted", async () => {
    await openSumo();
    await dueBattles(SUMO);
    await settleAll(world);
    const flag = `--trust-referee ${codeHashOf("SumoReferee")}`;
    expect(await refusal("replay 1")).to.include(flag);
    expect((await arena(`replay 1 ${flag}`)).stdout).to.match(
      /Sumo league \(sumo\/1\)[^]*Scores: \d+ to \d+[^]*is right/,
    );
    expect(
      (await arena(`replay 1 --trust-referee ${codeHashOf("SumoReferee").toUpperCase()} --twin ${TWIN}`)).stdout,
    ).to.include("The first shoves for");
    expect(await refusal(`replay 1 --twin ${TWIN}`)).to.include("only for a trusted Referee");
    expect(await refusal(`replay 1 --trust-referee ${world.deployment.deployer}`)).to.include("is not a code hash");
    expect(await refusal(`replay 1 ${flag} --twin nowhere.ts`)).to.include("There is no twin at");
  });

  it("is simulated by its twin", async () => {
    const { winRate, margin } = JSON.parse((await arena(`simulate ${BOUT} --twin ${TWIN} --seed 1 --json`)).stdout);
    // Strengths of 21 and 19, by the stance and the generations.
    expect(winRate).to.be.within(0.6 - margin, 0.63 + margin);
    expect((await arena(`simulate ${BOUT} --twin ${TWIN} --runs 1`)).stdout).to.include("The second shoves for");
    expect(await refusal(`simulate ${BOUT}`)).to.include("--twin");
  });

  it("has a ladder and previews on a site that trusts it", async () => {
    await openSumo();
    await dueBattles(SUMO);
    await settleAll(world);
    await passTime(world, world.deployment.parameters.disputeWindow + 1);
    const site = await startSite({
      connection: { ...world.connection, ...trust() },
      ...{ database: IN_MEMORY, host: LOOPBACK, port: 0, pageFolder, relays: [], pollMs: 100 },
      network: { name: "Local" },
      log: pino({ enabled: false }),
    });
    try {
      const rated = () => createApi(site.url).moves(1);
      await until(async () => (await rated().catch(() => undefined))?.items.length === 4);
      const page = async (path: string) => (await fetch(site.url + path)).text();
      expect(JSON.parse(await page("/config.json")).trustedReferees).to.deep.equal([codeHashOf("SumoReferee")]);
      const { items } = JSON.parse(await page("/api/battles?league=Sumo"));
      expect([items[0].rules, JSON.parse(await page("/api/battles/1")).rules]).to.deep.equal(["sumo/1", "sumo/1"]);
      expect(await page("/battles/1")).to.include("Battle 1 in Sumo");
      expect(await page(`/hall-of-fame?of=seasons&league=${SUMO}`)).to.include("Sumo ladder");
    } finally {
      await site.close();
    }
  });
});
