import { expect } from "chai";
import { ARENA_LIBRARIES, DEVELOPMENT_BEACON, refereeNameOf } from "#client";
import { creationData, deployArena, refereeCreation } from "#node";
import { classic, gauntlet, gauntlet2, gauntletTablesOf, LEAGUES, war, war2 } from "#rules";
import { refereeOf } from "../../scripts/generate/artifacts.ts";
import { checkGauntletTables } from "../../scripts/generate/gauntlet-tables.ts";
import { refereeTable } from "../../scripts/generate/known-code.ts";
import { build, connection, freshArena, TERMS } from "./support/arena.ts";

describe("A version of a league", () => {
  beforeEach(freshArena);
  const unwritten = { ...classic, rules: "classic/99" };

  it("has a contract of its own, and release 1's keep their names", () => {
    const names = LEAGUES.map(refereeNameOf);
    expect(new Set(names).size).to.equal(LEAGUES.length);
    expect(names.slice(0, 5)).to.deep.equal([
      "ClassicReferee",
      "GauntletReferee",
      "WarReferee",
      "Gauntlet2Referee",
      "War2Referee",
    ]);
  });

  it("can be neither deployed nor made known without one", () => {
    expect(() => creationData(refereeCreation(unwritten))).to.throw("no contract named Classic99Referee");
    expect(() => refereeTable([unwritten])).to.throw("no compiled Classic99Referee");
  });

  it("never takes over the code hash of another", () => {
    expect(() => refereeTable([gauntlet, unwritten], () => refereeOf(gauntlet))).to.throw(
      "Classic99Referee has the code of gauntlet/1",
    );
  });

  it("keeps its code once it is released", () => {
    expect(Object.values(refereeTable([gauntlet, war]))).to.deep.equal(["gauntlet/1", "war/1"]);
    expect(() => refereeTable([war], () => refereeOf(war2))).to.throw("war/1 is released");
    expect(() => refereeTable([gauntlet], () => refereeOf(gauntlet2))).to.throw("gauntlet/1 is released");
    expect(() => refereeTable([gauntlet2], () => refereeOf(gauntlet))).to.throw("gauntlet/2 is released");
  });

  it("is not opened with a Referee that plays other rules", async () => {
    const steps: string[] = [];
    const deploying = deployArena(connection.client, {
      parameters: TERMS,
      drand: DEVELOPMENT_BEACON,
      relays: [],
      build: { ...build, Gauntlet2Referee: refereeOf(gauntlet).bytecode },
      onStep: (step) => steps.push(step),
    });
    await expect(deploying).to.be.rejectedWith("was deployed for gauntlet/2, but plays gauntlet/1");
    expect(steps.at(-1)).to.equal(`deploy ${ARENA_LIBRARIES.at(-1)}`);
  });

  describe("of Gauntlet gets no tables", () => {
    const tables = gauntletTablesOf(gauntlet2);
    const withSentry = (stats: object) => ({
      bestiary: { ...tables.bestiary, Sentry: { ...tables.bestiary.Sentry, ...stats } },
    });
    const withDome = (Dome: object) => ({ bonuses: { ...tables.bonuses, Dome } });
    for (const [change, fault] of [
      [withSentry({ agility: 300 }), "agility of Sentry is 300"],
      [withSentry({ agility: 605 }), "agility of Sentry is 605"],
      [withSentry({ health: 2000 }), "health of Sentry is 2000"],
      [withSentry({ minDamage: 9, maxDamage: 8 }), "maxDamage of Sentry is 8"],
      [withDome({ defend: -513 }), "defend bonus of Dome is -513"],
      [withDome({ health: 0.5 }), "health bonus of Dome is 0.5"],
      [withDome({ damage: -500 }), "damage of some bot"],
      [{ weeks: [{ name: "Calm", machines: [] }] }, "week Calm is 0"],
    ] as const) {
      it(`that its fight cannot hold: ${fault}`, () => {
        expect(() => checkGauntletTables({ ...tables, ...change })).to.throw(RangeError, fault);
      });
    }
  });
});
