import { expect } from "chai";
import * as rules from "#rules";
import { type Draw, withRolls } from "./scripted-rolls.ts";

const BOT = { health: 40, damage: 9, criticalChance: 170, agility: 1050, armorProtection: 950, defend: 5 };
const ENEMY = { health: 60, minDamage: 3, maxDamage: 8, criticalChance: 100, agility: 870 };

interface Setup {
  bot?: Partial<rules.GauntletStats>;
  enemy?: Partial<rules.Enemy>;
  tactics?: Partial<rules.GauntletTactics>;
  health?: number;
  days?: number;
}

function fight({ bot, enemy, tactics, health = 40, days = 20 }: Setup, rolls: rules.Rolls) {
  const runner = {
    bot: { ...BOT, ...bot },
    tactics: { fleeBelow: 0, defendBelow: 0, ...tactics },
    coefficient: rules.dayCoefficient(days),
  };
  const log: rules.EncounterEvent[] = [];
  return { ...rules.fightEncounter(runner, { ...ENEMY, ...enemy }, health, rolls, log), log };
}

const scripted = (setup: Setup, ...script: Draw[][]) => withRolls(script.flat(), (rolls) => fight(setup, rolls));

const NO_DODGE: Draw = ["reflex", 0];
const CRITICAL: Draw[] = [NO_DODGE, ["critical", 0]];
const ENEMY_CRITICAL: Draw[] = [NO_DODGE, ["enemy critical", 0]];
const BOT_DODGES: Draw[] = [
  ["reflex", 149],
  ["dodge", 0],
];
const hit = (damage: number): Draw[] => [NO_DODGE, ["critical", 999], ["damage", damage, [1, 9]]];
const blow = (roll: number, armor: number): Draw[] => [
  ["enemy damage", roll, [3, 8]],
  ["armor", armor, [0, 7]],
];
const strike = (roll: number, armor: number): Draw[] => [NO_DODGE, ["enemy critical", 999], ...blow(roll, armor)];

/** The health that one ordinary blow costs, in a fight that the bot then ends. */
function damageOf(setup: Setup, roll: number, armor: number) {
  return 40 - scripted({ ...setup, enemy: { health: 2 } }, hit(1), strike(roll, armor), hit(1)).health;
}

describe("A Gauntlet encounter", () => {
  describe("on scripted rolls", () => {
    it("has the bot attack first, for 1 to its damage, and a destroyed enemy does not strike back", () => {
      const result = scripted({ enemy: { health: 5 } }, hit(9));
      expect(result).to.include({ outcome: "destroyed", turns: 1, health: 40, enemyHealth: 0 });
    });

    it("doubles the damage of a critical blow, which comes on rolls under the chance", () => {
      const attack = (...draws: Draw[]) => scripted({ enemy: { health: 1 } }, [NO_DODGE, ...draws]).log[1];
      expect(attack(["critical", 169, [0, 999]])).to.include({ blow: "critical", damage: 18 });
      expect(attack(["critical", 170], ["damage", 4])).to.include({ blow: "hit", damage: 4 });
    });

    it("gives an enemy's critical blow twice its maximum, whatever the armor or the day", () => {
      const setup = { health: 16, days: 300, bot: { armorProtection: 9000 } };
      const { log } = scripted(setup, hit(1), [NO_DODGE, ["enemy critical", 99, [0, 999]]]);
      expect(log.slice(2)).to.deep.equal([
        { type: "strike", blow: "critical", damage: 16, turns: 1, health: 0, enemyHealth: 59 },
        { type: "end", outcome: "fell", turns: 1, health: 0, enemyHealth: 59 },
      ]);
    });

    it("allows the enemy no critical blow straight after the bot's, but does a turn later", () => {
      const result = scripted({ health: 17 }, CRITICAL, [NO_DODGE, ...blow(3, 0)], hit(1), ENEMY_CRITICAL);
      expect(result).to.include({ outcome: "fell", turns: 2, enemyHealth: 41 });
    });

    it("takes armor off an ordinary blow, and rounds half up", () => {
      const through = (protection: number) => rules.damageThroughArmor(7000, 5000, protection, 65);
      expect([0, 500, 2200].map(through)).to.deep.equal([7, 5, 0]);
      expect(damageOf({ bot: { armorProtection: 1000 } }, 7, 0)).to.equal(5);
      expect(damageOf({ bot: { armorProtection: 1001 } }, 7, 0)).to.equal(4);
    });

    it("rolls the armor factor from 0.5 to 0.9, with its ends half as often", () => {
      const damages = [0, 1, 2, 3, 4, 5, 6, 7].map((armor) => damageOf({ bot: { armorProtection: 2000 } }, 8, armor));
      expect(damages).to.deep.equal([3, 2, 2, 1, 1, 0, 0, 0]);
    });

    it("scales an ordinary blow by the day, before armor", () => {
      expect([0, 30, 220].map((days) => damageOf({ days }, 8, 0))).to.deep.equal([2, 7, 15]);
    });

    it("makes blows hurt more under a negative defend, and ignores protection at defend 0", () => {
      expect(damageOf({ bot: { defend: -5, armorProtection: 2000 } }, 7, 7)).to.equal(16);
      expect(damageOf({ bot: { defend: 0, armorProtection: 2000 } }, 7, 7)).to.equal(7);
    });

    it("rolls for a dodge only when the reflex beats the striker's agility / 1.15", () => {
      // The bot's agility of 0.92 sets the bar at exactly 0.80, and the reflex is 0.30 + 0.01 × floor((roll + 1) / 2).
      const setup = { bot: { agility: 920 }, enemy: { health: 1 }, health: 1 };
      const attack = (...draws: Draw[]) => scripted(setup, draws).log[1];
      expect(attack(["reflex", 100, [0, 113]], ["critical", 0])).to.include({ blow: "critical" });
      expect(attack(["reflex", 101], ["dodge", 350, [0, 999]], ["critical", 0])).to.include({ blow: "critical" });
      expect(attack(["reflex", 101], ["dodge", 349], ...ENEMY_CRITICAL)).to.include({ blow: "dodged", damage: 0 });
    });

    it("lets the bot dodge in the same way", () => {
      const { log } = scripted(
        { enemy: { health: 2 } },
        hit(1),
        [
          ["reflex", 149, [0, 149]],
          ["dodge", 0],
        ],
        hit(1),
      );
      expect(log[2]).to.include({ type: "strike", blow: "dodged", health: 40 });
    });

    it("draws no reflex at the lowest agility", () => {
      expect(scripted({ enemy: { health: 1, agility: 300 } }, [["critical", 0]]).outcome).to.equal("destroyed");
    });

    it("defends under the line on every other move: the brace repairs, and guards for that turn only", () => {
      const setup = { health: 10, tactics: { defendBelow: 90 }, enemy: { health: 2 }, bot: { armorProtection: 1000 } };
      const brace = (roll: number): Draw[] => [["brace", roll, [2, 5]]];
      const { log } = scripted(setup, brace(5), strike(8, 0), hit(1), strike(8, 0), brace(2), BOT_DODGES, hit(1));
      expect(log.map(({ type, health }) => `${type} ${health}`).join(", ")).to.equal(
        "appear 10, defend 15, strike 12, attack 12, strike 6, defend 8, strike 8, attack 8, end 8",
      );
    });

    it("rounds a repair half up, and stops it at full health", () => {
      const setup = { tactics: { defendBelow: 100 }, enemy: { health: 1 }, bot: { agility: 1500 } };
      const repair = (health: number) => scripted({ ...setup, health }, [["brace", 3]], BOT_DODGES, hit(1)).log[1];
      expect(repair(10)).to.include({ healed: 5, health: 15 });
      expect(repair(39)).to.include({ healed: 1, health: 40 });
    });

    it("wastes the move of a bot that defends with no positive defend", () => {
      for (const defend of [0, -3]) {
        const { log } = scripted({ health: 1, tactics: { defendBelow: 50 }, bot: { defend } }, ENEMY_CRITICAL);
        expect(log[1]).to.include({ type: "defend", healed: 0 });
      }
    });

    it("neither flees nor defends exactly on its lines", () => {
      const setup = { health: 12, tactics: { fleeBelow: 30, defendBelow: 30 }, enemy: { health: 1 } };
      expect(scripted(setup, hit(1)).outcome).to.equal("destroyed");
    });

    it("flees when agility / real(1.10, 1.25) beats the enemy's, and tries only once", () => {
      const setup = { health: 11, tactics: { fleeBelow: 30 }, bot: { agility: 1200 }, enemy: { agility: 1000 } };
      expect(scripted(setup, [["flee", 18, [0, 29]]])).to.include({ outcome: "fled", turns: 0, enemyHealth: 60 });
      const cornered = scripted(setup, [["flee", 19]], hit(1), BOT_DODGES, hit(1), ENEMY_CRITICAL);
      expect(cornered.log[1].type).to.equal("cornered");
    });

    it("withdraws after 50 turns", () => {
      const turns = Array<Draw[]>(50).fill([...hit(1), ...BOT_DODGES]);
      expect(scripted({}, ...turns)).to.include({ outcome: "withdrew", turns: 50, enemyHealth: 10 });
    });
  });

  describe("on seeded rolls", () => {
    function sample(setup: Setup, count: number) {
      const rolls = new rules.SeededRolls(1);
      return Array.from({ length: count }, () => fight(setup, rolls));
    }

    const share = <Item>(items: Item[], is: (item: Item) => boolean) => items.filter(is).length / items.length;
    let blows: Extract<rules.EncounterEvent, { blow: rules.Blow }>[];

    before(() => {
      const endless = { bot: { health: 1e6 }, health: 1e6, enemy: { health: 1e6, agility: 1000 } };
      blows = sample(endless, 2000).flatMap(({ log }) => log.filter((event) => "blow" in event));
    });

    it("dodges 35% of the times that the reflex is quick enough", () => {
      const dodged = (type: string) =>
        share(
          blows.filter((e) => e.type === type),
          (e) => e.blow === "dodged",
        );
      // The enemy needs 0.92 to 1.00 out of 70 steps, and the bot 0.87 to 1.05 out of 75. The top value counts half.
      expect(dodged("attack")).to.be.closeTo((0.35 * 8.5) / 70, 0.002);
      expect(dodged("strike")).to.be.closeTo((0.35 * 18.5) / 75, 0.003);
    });

    it("lands critical blows at their chance, except straight after the bot's", () => {
      const critical = (is: (type: string, before?: rules.Blow) => boolean) => {
        const landed = blows.filter(({ type, blow }, at) => blow !== "dodged" && is(type, blows[at - 1]?.blow));
        return share(landed, ({ blow }) => blow === "critical");
      };
      expect(critical((type) => type === "attack")).to.be.closeTo(0.17, 0.004);
      expect(critical((type, before) => type === "strike" && before !== "critical")).to.be.closeTo(0.1, 0.004);
      expect(critical((type, before) => type === "strike" && before === "critical")).to.equal(0);
    });

    it("flees never up to 1.10 times the enemy's agility, always above 1.25, and evenly between", () => {
      const setup = { health: 1, tactics: { fleeBelow: 50 }, enemy: { agility: 1000, health: 1 } };
      const fled = (agility: number) => share(sample({ ...setup, bot: { agility } }, 10_000), (r) => r.turns === 0);
      expect(fled(1100)).to.equal(0);
      expect(fled(1110)).to.be.closeTo(0.5 / 15, 0.006);
      expect(fled(1200)).to.be.closeTo(9.5 / 15, 0.015);
      expect(fled(1260)).to.equal(1);
    });

    it("matches a floating-point model of the rules", () => {
      const results = sample({ days: 30, tactics: { defendBelow: 30 } }, 30_000);
      expect(share(results, ({ outcome }) => outcome === "destroyed")).to.be.closeTo(0.765, 0.01);
      expect(results.reduce((sum, { turns }) => sum + turns, 0) / results.length).to.be.closeTo(9.29, 0.09);
    });
  });
});
