import { expect } from "chai";
import { network } from "hardhat";
import { refereeNameOf } from "#client";
import * as rules from "#rules";
import { refereeInputs } from "./differential/cases.ts";

for (const league of rules.NEWEST_LEAGUES.filter(rules.isWar)) {
  describe(`The longest ${league.rules} battle`, () => {
    /** A squad can hold only one combo of each slot. */
    const combos = [...new Map(rules.warTablesOf(league).combos.map((combo) => [combo.slot, combo])).values()];

    /** Three of these hold those combos at once, and each has the ability that scales the most units and stats. */
    function bot(id: number): rules.Fighter {
      const modules = rules.SLOTS.map((_, slot) => rules.MODULES.findLast((module) => module.slot === slot)!.id);
      for (const combo of combos) modules[combo.slot] = combo.modules[id % 3];
      return { id, generation: 0, modules, bornAt: 0, heat: rules.MAX_HEAT };
    }
    const entrant = (id: number): rules.Entrant => ({ squad: [bot(id), bot(id + 1), bot(id + 2)], tactics: 0 });
    const battle: rules.BattleInputs = { startedAt: 0, entrants: [entrant(1), entrant(4), entrant(7), entrant(10)] };
    const seed = rules.hashWords(1);
    const always = <Item extends object>(item: Item) => ({ ...item, chance: rules.WAR_ONE, usage: rules.WAR_ONE });
    let ethers: any;
    let referee: any;

    before(async () => {
      ({ ethers } = await network.create());
      referee = await ethers.deployContract("LongestWar");
    });

    it("has all 150 rounds with six units, and every ability and event, and the most combos", async () => {
      const organisation = Number(await referee.ORGANISATION());
      const { river, surprise, breakthrough } = rules.LEAGUE_THEATRE;
      const theatre = {
        ...rules.LEAGUE_THEATRE,
        river: always(river),
        surprise: always(surprise),
        breakthrough: always(breakthrough),
      };
      const armyOf = (index: bigint): rules.Army => {
        const army = rules.armyOf(league, battle.entrants[Number(index)].squad);
        const units = army.units.map((unit) => ({ ...unit, organisation, ability: always(unit.ability!) }));
        return { ...army, units, combos: army.combos.map(always) };
      };
      const log: rules.WarEvent[] = [];
      const [, bouts] = (await referee.replay(refereeInputs(seed, battle))).toArray(true);
      for (const [index, [[a, b], scores]] of bouts.entries()) {
        const ours = rules.fightArmies(
          [armyOf(a), armyOf(b)],
          theatre,
          (side) => rules.luckOf(seed).rolls(index, side),
          log,
        );
        expect(scores).to.deep.equal(ours.scores.map(BigInt));
      }
      const attacks = log.flatMap((event) => (event.type === "round" ? event.units.flat() : []));
      expect(attacks.filter(({ target }) => target !== null)).to.have.length(3 * 50 * 6);
      expect(log.filter(({ type }) => type === "ability" || type === "combo")).to.have.length(
        3 * 2 * (3 + combos.length),
      );
    });

    it("replays in under 8,000,000 gas", async () => {
      expect(await referee.replay.estimateGas(refereeInputs(seed, battle))).to.be.below(8_000_000);
    });

    it("needs a Referee no larger than a contract may be", async () => {
      const code = await (await ethers.deployContract(refereeNameOf(league))).getDeployedCode();
      expect(ethers.dataLength(code)).to.be.at.most(24_576);
    });
  });
}
