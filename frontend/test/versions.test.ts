import { expect } from "chai";
import { battleDays, classic, gauntlet, gauntlet2, gauntletWeekAt, type League, starterTraits } from "#rules";
import { nameAmong, versionsOf } from "../src/chain/versions.ts";
import { benchIn, leagueIn } from "../src/lab/bench.ts";
import { battleOf, fieldOf } from "../src/lab/field.ts";
import { JOBS } from "../src/odds/jobs.ts";
import { labLink } from "../src/odds/links.ts";
import { startingSoon } from "../src/odds/opposition.ts";
import { sharesOf, weeksFrom } from "../src/odds/weeks.ts";

const MONDAY = Date.UTC(2027, 0, 4) / 1000;

const listed = (league: League | undefined, open = true) => ({ league, open });
const RELEASE_1 = [listed(classic), listed(gauntlet)];
const REBALANCED = [listed(classic), listed(gauntlet, false), listed(undefined), listed(gauntlet2)];
const inLab = (search: string, arena: typeof RELEASE_1) => leagueIn(new URLSearchParams(search), arena).rules;

describe("A league's versions on the page", () => {
  it("are those of the arena, and are numbered only where there are two", () => {
    const gauntletsOf = (versions: League[]) =>
      versions.filter(({ key }) => key === "gauntlet").map((league) => [league.rules, nameAmong(league, versions)]);
    expect(gauntletsOf(versionsOf(RELEASE_1))).to.deep.equal([["gauntlet/1", "Gauntlet"]]);
    const both = [
      ["gauntlet/2", "Gauntlet v2"],
      ["gauntlet/1", "Gauntlet v1"],
    ];
    expect(gauntletsOf(versionsOf(REBALANCED))).to.deep.equal(both);
    expect(gauntletsOf(versionsOf([listed(gauntlet2)], gauntlet))).to.deep.equal(both);
  });

  it("stay as a link to the Lab names them, and else are the ones that the arena has open", () => {
    expect(inLab(labLink(gauntlet, []).split("?")[1]!, REBALANCED)).to.equal("gauntlet/1");
    expect(inLab("league=gauntlet", RELEASE_1)).to.equal("gauntlet/1");
    expect(inLab("league=gauntlet", REBALANCED)).to.equal("gauntlet/2");
    expect(inLab("league=gauntlet", [listed(gauntlet), listed(gauntlet2, false)])).to.equal("gauntlet/1");
    for (const search of ["bot=60", "league=gauntlet/99"]) expect(inLab(search, REBALANCED)).to.equal("classic/1");
  });
});

describe("Gauntlet's weeks on the page", () => {
  it("follow each other from Monday to Monday, in a league whose line changes", () => {
    const [current, next] = weeksFrom(gauntlet2, MONDAY - 1);
    expect([current!.endsAt, next!.startsAt]).to.deep.equal([MONDAY, MONDAY]);
    expect(next).to.deep.include(gauntletWeekAt(gauntlet2, MONDAY));
    expect([weeksFrom(gauntlet, MONDAY), weeksFrom(classic, MONDAY)]).to.deep.equal([[], []]);
  });

  it("count a machine as often as its week lists it", () => {
    expect(sharesOf({ name: "", machines: ["Rust Mite", "Colossus", "Colossus", "Colossus"] })).to.deep.equal([
      { machine: 9, share: "3 in 4" },
      { machine: 0, share: "1 in 4" },
    ]);
  });

  it("have shares that add up to the whole, even in sevenths", () => {
    const siege = weeksFrom(gauntlet2, MONDAY).find(({ name }) => name === "Siege")!;
    expect(sharesOf(siege).map(({ share }) => share)).to.deep.equal(["2 in 7", "2 in 7", "2 in 7", "1 in 7"]);
  });

  it("give a ticket this week's odds to the last second", () => {
    const entrant = { squad: [{ ...starterTraits(1), id: 1, bornAt: 0, heat: 0 }], tactics: 0 } as const;
    for (const now of [MONDAY - 1800, MONDAY - 1, MONDAY]) {
      const { startedAt } = startingSoon(entrant, now);
      expect(gauntletWeekAt(gauntlet2, startedAt)).to.deep.equal(gauntletWeekAt(gauntlet2, now));
    }
  });

  it("are tried in the Lab apart from the age", () => {
    const battle = battleOf(fieldOf(benchIn(new URLSearchParams("days=200")), [], MONDAY), gauntlet2);
    expect([battle.startedAt, battleDays(battle)]).to.deep.equal([MONDAY, 200]);
  });
});

describe("The Forge's best build", () => {
  it("is sought by the arena's own rule for a level bout", () => {
    const parents = [starterTraits(1), starterTraits(2), starterTraits(3)] as const;
    const ticket = startingSoon({ squad: [{ ...parents[0], id: 1, bornAt: 0, heat: 0 }], tactics: 0 }, MONDAY);
    const question = { rules: classic.rules, parents, ticket, against: { waiting: [], strangers: [] } };
    const [byIds, byLots] = [2, 3].map((version) => [...JOBS.bestForged({ ...question, version })]);
    expect(byIds).not.to.deep.equal(byLots);
  });
});
