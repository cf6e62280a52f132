import { expect } from "chai";
import * as rules from "#rules";

function botWith(names: string[], rest = {}): rules.Fighter {
  const modules = rules.SLOTS.map((_, slot) => rules.moduleId(slot, 1));
  for (const module of rules.MODULES) if (names.includes(module.name)) modules[module.slot] = module.id;
  return { id: 1, generation: 3, modules, bornAt: 0, heat: 0, ...rest };
}

function starters(first: number): rules.BattleInputs {
  const bot = (id: number) => ({ id, ...rules.starterTraits(id), bornAt: 0, heat: id % 14 });
  const entrant = (at: number): rules.Entrant => ({ squad: [bot(at), bot(at + 1), bot(at + 2)], tactics: 0 });
  return { startedAt: 0, entrants: [entrant(first), entrant(first + 3), entrant(first + 6), entrant(first + 9)] };
}

describe("A bot in War", () => {
  const modules = ["Dome", "Boiler", "Claws", "Treads", "Tanks", "Hammer", "Cyclops"];

  it("takes its stats, kind and ability from its modules", () => {
    expect(rules.unitOf(rules.war, botWith(modules))).to.deep.equal({
      softAttack: (140 + 12 + 14 + 5) * 1000,
      hardAttack: (80 + 8 + 8) * 1000,
      softness: 400,
      defence: (130 + 10 - 12) * 1000,
      organisation: (900 - 30 - 90) * 1000,
      kind: "roller",
      ability: { name: "Refuel", type: "team", stats: "both", effect: 240, usage: 400, only: "roller" },
    });
  });

  it("grows with Power in all but softness", () => {
    expect(rules.unitOf(rules.war, botWith(modules, { generation: 0 }))).to.include({
      organisation: 780 * 1146,
      softness: 400,
    });
    expect(rules.unitOf(rules.war, botWith(modules, { generation: 9 }))).to.include({
      organisation: 780 * 917,
      softness: 400,
    });
  });
});

for (const league of [rules.war, rules.war2]) {
  describe(`The tables of ${league.rules}`, () => {
    const { base, bonuses, combos } = rules.warTablesOf(league);

    it("give positive stats and a softness up to 1, whatever the modules", () => {
      for (const stat of Object.keys(base) as (keyof rules.UnitStats)[]) {
        const extreme = (pick: (...values: number[]) => number) =>
          rules.SLOTS.reduce((sum, _, slot) => {
            const choices = rules.MODULES.filter((module) => module.slot === slot);
            return sum + pick(...choices.map(({ id }) => bonuses[id][stat]));
          }, base[stat]);
        expect(extreme(Math.min), stat).to.be.above(0);
        if (stat === "softness") expect(extreme(Math.max)).to.be.at.most(100);
      }
    });

    it("make each combo of three modules of one slot, which bring no other", () => {
      for (const combo of combos) {
        const modules = combo.modules.map(rules.moduleOf);
        expect(modules.map(({ slot }) => slot)).to.deep.equal(Array(3).fill(combo.slot));
        expect(
          rules.combosOf(
            league,
            modules.map(({ name }) => botWith([name])),
          ),
        ).to.deep.equal([combo]);
      }
    });
  });
}

describe("The best squads of war/2", () => {
  it("answer each other in a cycle, through soft and hard Drives and both kinds of Weapon", () => {
    const leans = new Set<string>();
    let rivals: rules.Entrant[] | undefined;
    for (let seed = 1; seed <= 5; seed++) {
      const { entrant, win } = rules.bestBuild(
        rules.war2,
        { generation: 3, startedAt: 0, rivals },
        { runs: 4000, seed },
      );
      expect(win.rate).to.be.within(0.58, 0.8);
      const { units } = rules.armyOf(rules.war2, entrant.squad);
      const mostly = (holds: (unit: rules.Unit) => boolean) => units.filter(holds).length >= 2;
      leans.add(`${mostly((unit) => unit.softness > 500)} ${mostly((unit) => unit.softAttack > unit.hardAttack)}`);
      rivals = [entrant];
    }
    expect(leans.size).to.equal(4);
  });
});

describe("A squad in War", () => {
  it("takes command from its center, and loses supply with its summed heat", () => {
    const [leader, follower] = [botWith(["Monitor"], { heat: 13 }), botWith(["Crate"], { heat: 3 })];
    expect(rules.armyOf(rules.war, [leader, follower, follower])).to.include({ command: 1060, supply: 905 });
    expect(rules.armyOf(rules.war, [follower, leader, leader])).to.include({ command: 1000, supply: 855 });
  });

  it("has a combo when each bot brings one of its modules", () => {
    const combosOf = (...weapons: string[]) =>
      rules
        .combosOf(
          rules.war,
          weapons.map((name) => botWith([name])),
        )
        .map(({ name }) => name);
    expect(combosOf("Drill", "Hammer", "Saw")).to.deep.equal(["Demolition"]);
    expect(combosOf("Drill", "Hammer", "Hammer")).to.deep.equal([]);
  });
});

describe("A War battle", () => {
  const battles = Array.from({ length: 300 }, (_, index) => {
    const battle = starters(1 + 12 * index);
    const play = (log: boolean) => rules.playBracket(rules.war, battle, rules.luckOf(rules.hashWords(index)), { log });
    return { battle, play };
  });

  it("ends the same with a log as without, and the log accounts for every hit", () => {
    for (const { play } of battles) {
      const { bouts } = play(true);
      expect(bouts.map((bout) => ({ ...bout, log: [] }))).to.deep.equal(play(false).bouts);
      for (const { log, scores } of bouts as readonly rules.Bout<any>[]) {
        const left = log[0].units.flat().map(({ organisation }: any) => organisation);
        for (const { units } of log.filter(({ type }) => type === "round")) {
          const reported = units.flat().map(({ organisation }: any) => organisation);
          expect(units.flat().map(({ hitsTaken }: any, at: number) => (left[at] -= hitsTaken))).to.deep.equal(reported);
        }
        expect(log.at(-1)).to.deep.include({ type: "end", scores });
      }
    }
  });

  it("starts its final with full organisation", () => {
    const { battle, play } = battles[0];
    const { entrants, log } = play(true).bouts[2] as rules.Bout<any>;
    const organisations = (units: any[]) => units.flat().map(({ organisation }) => organisation);
    expect(organisations(log.find(({ type }) => type === "ready").units)).to.deep.equal(
      organisations(
        entrants.map((entrant) => battle.entrants[entrant].squad.map((bot) => rules.unitOf(rules.war, bot))),
      ),
    );
  });

  it("is told in sentences that cover every kind of event", () => {
    const story = battles
      .slice(0, 40)
      .flatMap(({ battle, play }) =>
        play(true).bouts.flatMap(({ log, entrants: [a, b] }) =>
          log.map((event) => rules.war.narrate(event, [battle.entrants[a], battle.entrants[b]])),
        ),
      )
      .join("\n");
    expect(story).not.to.match(/undefined|NaN|\d\.\d{4}/);
    for (const phrase of [
      /Squad #\d+ attacks across a river\. Ground: \w+\. Weather: \w+\./,
      /#\d+ uses Smokescreen: −24% attack for the enemy\./,
      /#\d+ uses Refuel: \+24% attack and defence for the squad's walkers\./,
      /pulls off/,
      /is taken by surprise/,
      /Round \d+: Squad #\d+ breaks through/,
      /is encircled/,
      /#\d+ takes [\d.]+ from #\d+ and #\d+ \(it breaks\)/,
      /has no unit left that can fight/,
    ]) {
      expect(story).to.match(phrase);
    }
  });
});
