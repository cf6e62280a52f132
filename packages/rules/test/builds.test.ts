import { expect } from "chai";
import * as rules from "#rules";

const SETTING = { generation: 3, startedAt: 1000 * rules.DAY_SECONDS };
const namesOf = ({ modules }: rules.Fighter) => modules.map((id) => rules.moduleOf(id).name);

/** A league in which the higher score of a bot's modules wins, so that its best build is known. */
function scoredBy(scoreOf: (names: string[]) => number): rules.League {
  const fight = ({ sides: [a, b] }: rules.BoutSetup) => ({
    scores: [scoreOf(namesOf(a.squad[0])), scoreOf(namesOf(b.squad[0]))] as const,
  });
  return { ...rules.classic, fight };
}

describe("The search for the best build", () => {
  it("finds the one build that a league wants", () => {
    const wanted = ["Wedge", "Joystick", "Mitts", "Hover", "Thrust", "Saw", "Radar"];
    const league = scoredBy((names) => names.filter((name) => wanted.includes(name)).length);
    const rival = (hits: number): rules.Entrant => {
      const modules = wanted.map((name, slot) =>
        slot < hits ? rules.MODULES.find((module) => module.name === name)!.id : rules.moduleId(slot, 0),
      );
      return { squad: [{ id: 9, generation: 3, modules, bornAt: 0, heat: 0 }], tactics: 0 };
    };
    const rivals = [0, 1, 2, 3, 4, 5, 6, 7].map(rival);
    const { entrant, win } = rules.bestBuild(league, { ...SETTING, rivals }, { runs: 4000, seed: 1 });
    expect(namesOf(entrant.squad[0])).to.deep.equal(wanted);
    expect(win.rate).to.be.closeTo(7.5 / 8, win.margin);
  });

  it("takes no more unique modules than the Forge allows", () => {
    const uniques = (names: string[]) => rules.UNIQUE_MODULES.filter(({ name }) => names.includes(name)).length;
    const { entrant } = rules.bestBuild(scoredBy(uniques), SETTING, { runs: 1000, seed: 1 });
    expect(uniques(namesOf(entrant.squad[0]))).to.equal(2);
  });

  it("judges on bouts that had no part in the choice, so that luck does not pass for strength", () => {
    const coin = ({ luck }: rules.BoutSetup) => ({ scores: [luck.rolls(0, 0).int("coin", 0, 1), 0.5] as const });
    const rates = Array.from(
      { length: 100 },
      (_, seed) => rules.bestBuild({ ...rules.classic, fight: coin }, SETTING, { runs: 25, seed }).win.rate,
    );
    expect(rates.reduce((sum, rate) => sum + rate) / rates.length).to.be.closeTo(0.5, 0.03);
  });

  it("gives the same build for the same seed, in every league", () => {
    for (const league of rules.LEAGUES) {
      const search = () => rules.bestBuild(league, SETTING, { runs: 50, seed: 7 });
      expect(search()).to.deep.equal(search());
      expect(search().entrant.squad).to.have.length(league.squadSize);
    }
  });

  it("shows that the build which solves gauntlet/1 is an ordinary one in gauntlet/2", () => {
    const names = ["Bucket", "Vault", "Arms", "Raptor", "Solar", "Coil", "Goggles"];
    const modules = names.map((name) => rules.MODULES.find((module) => module.name === name)!.id);
    const build: rules.Entrant = {
      squad: [{ id: 1, generation: 3, modules, bornAt: 0, heat: 0 }],
      tactics: rules.encodeTactics({ fleeBelow: 0, defendBelow: 100 }),
    };
    const rateIn = (league: rules.League, week: number) => {
      const setting = { ...SETTING, startedAt: SETTING.startedAt + week * rules.WEEK_SECONDS };
      return rules.judgeBuild(league, build, setting, { runs: 2000, seed: 1 }).rate;
    };
    expect(rateIn(rules.gauntlet, 0)).to.be.at.least(0.92);
    for (const week of [0, 1, 2]) expect(rateIn(rules.gauntlet2, week)).to.be.below(0.7);
  });
});
