import { expect } from "chai";
import * as rules from "#rules";
import { Population } from "../../../scripts/balance/population.ts";
import { battleOf } from "./battles.ts";

describe("The bracket", () => {
  it("seats four tickets in each of the 24 orders", () => {
    expect(new Set(rules.SEATS.map(String)).size).to.equal(24);
    for (const seats of rules.SEATS) expect(seats).to.have.members([0, 1, 2, 3]);
  });

  it("gives a level bout to the younger bot, wherever it sits", () => {
    const twins = battleOf([{ id: 5 }, { id: 9 }, { id: 2 }, { id: 7 }]);
    for (let seating = 0; seating < rules.SEATINGS; seating++) {
      const { bouts, champion } = rules.playBracket(rules.classic, twins, { ...rules.luckOf("0x0"), seating });
      expect(bouts.map(({ level }) => level)).to.deep.equal([true, true, true]);
      expect(champion).to.equal(1);
    }
  });

  it("gives each bout's winner a win and its loser a loss", () => {
    // The second side wins the first semifinal, the first side the second, and the second side the final.
    expect([0, 1, 2, 3].map((entrant) => rules.recordOf(0, 0b101, entrant))).to.deep.equal([
      { wins: 0, losses: 1 },
      { wins: 1, losses: 1 },
      { wins: 2, losses: 0 },
      { wins: 0, losses: 1 },
    ]);
  });

  for (const league of rules.LEAGUES) {
    it(`is the same in ${league.rules} with a log as without, and is told in full by its verdict`, () => {
      const population = new Population(league, 1);
      for (let n = 0; n < 40; n++) {
        const battle = population.battle(() => ({}));
        const luck = rules.luckOf(rules.hashWords(n));
        const quiet = rules.playBracket(league, battle, luck);
        const logged = rules.playBracket(league, battle, luck, { log: true });
        expect({ ...logged, bouts: logged.bouts.map((bout) => ({ ...bout, log: [] })) }).to.deep.equal(quiet);
        expect(rules.championOf(luck.seating, quiet.verdict)).to.equal(quiet.champion);
        rules.pairingsOf(luck.seating, quiet.verdict).forEach((pairing, index) => {
          expect(quiet.bouts[index]).to.deep.include(pairing);
        });
        const sentences = logged.bouts.flatMap(({ entrants: [a, b], log }) =>
          log.map((event) => league.narrate(event, [battle.entrants[a], battle.entrants[b]])),
        );
        expect(sentences.join("\n"))
          .to.match(/\.$/)
          .and.not.match(/undefined|NaN|\[object/);
      }
    });
  }

  it("finds a league by the name of its rules", () => {
    expect(rules.LEAGUES.map((league) => rules.leagueByRules(league.rules))).to.deep.equal(rules.LEAGUES);
    expect(rules.leagueByRules("classic/99")).to.equal(undefined);
  });

  it("finds a league as a person types it, and takes a bare name for the newest version", () => {
    const found = ["war", " War ", "WAR/1", "war/9", "wa", ""].map((text) => rules.leagueByName(rules.LEAGUES, text));
    expect(found).to.deep.equal([rules.war2, rules.war2, rules.war, undefined, undefined, undefined]);
  });
});
