import { expect } from "chai";
import { simulateScenario, tellScenario } from "#rules";
import { parseScenario, progressReporter } from "../src/commands/simulate/run.ts";

const unit = (softAttack: number, hardAttack: number, softness: number, defence: number, organisation: number) => ({
  softAttack,
  hardAttack,
  softness,
  defence,
  organisation,
});
const INFANTRY = unit(12, 4, 1, 16, 72);

const CLASSIC = {
  league: "classic",
  antagonists: { M1: ["M2"] },
  a: { power: 100, modules: ["M1", "M2"] },
  b: { power: 100, modules: ["M2", "M3"] },
};
const GAUNTLET = {
  league: "gauntlet",
  days: 30,
  bot: { health: 40, damage: 9, criticalChance: 0.17, agility: 1.05, armorProtection: 0.95, defend: 5 },
  tactics: { defendBelow: 0.3 },
  enemy: { health: 60, minDamage: 3, maxDamage: 8, criticalChance: 0.1, agility: 0.87 },
};
const WAR = {
  league: "war",
  a: [{ ...INFANTRY, count: 3 }],
  b: [unit(10, 8, 0.3, 12, 70), unit(12, 4, 0.75, 16, 90), unit(6, 2, 1, 8, 60)],
};
const MIRROR = { league: "war", a: [INFANTRY], b: [INFANTRY] };

const scenarioOf = (file: object) => parseScenario(JSON.stringify(file)).scenario;
const simulate = (file: object, runs = 200) => simulateScenario(scenarioOf(file), { runs, seed: 1 });

describe("A scenario", () => {
  // The figures come from an independent reading of the rules in floating point.
  for (const [file, winRate, meanRounds] of [
    [CLASSIC, 1, 5],
    [GAUNTLET, 0.765, 9.29],
    [WAR, 0.528, 8.72],
  ] as const) {
    it(`of ${file.league} is won ${winRate} of the time, in ${meanRounds} rounds`, () => {
      const summary = simulate(file, 50_000);
      expect(summary.win.rate).to.be.closeTo(winRate, 0.01);
      expect(summary.meanRounds).to.be.closeTo(meanRounds, meanRounds / 100);
      expect(summary.histogram.reduce((sum, { runs }) => sum + runs, 0)).to.equal(50_000);
    });
  }

  it("is the same with its numbers in quotes, and the game's words in any letter case", () => {
    const war = { ...WAR, attacker: "a", ground: "mountains", river: true, surprise: "random", encirclement: false };
    const combos = { a: [{ type: "degrade", stats: "both", effect: 0.1, usage: 1 }] };
    const modules = {
      ...CLASSIC,
      antagonists: undefined,
      a: { power: 50, modules: ["Dome"] },
      b: { power: 50, modules: ["Crate"] },
    };
    for (const file of [{ ...CLASSIC, version: 1 }, modules, GAUNTLET, { ...war, combos }]) {
      const typed = JSON.stringify(file, (_, value) =>
        typeof value === "object" || value === undefined ? value : ` ${value}`.toUpperCase(),
      );
      expect(tellScenario(parseScenario(typed).scenario, 1)).to.deep.equal(tellScenario(scenarioOf(file), 1));
    }
  });

  it("counts a level bout as half a win", () => {
    expect(simulate({ ...CLASSIC, antagonists: {} }).win).to.deep.equal({ rate: 0.5, margin: 0 });
    expect(simulate(MIRROR).win.rate).to.equal(0.5);
  });

  it("uses the game's own counters unless it names others", () => {
    const file = {
      league: "classic",
      a: { power: 50, modules: ["Dome"] },
      b: { power: 50, modules: ["Crate"], armor: 150 },
    };
    expect(tellScenario(scenarioOf(file), 1)).to.deep.equal([
      "Round 1: A takes 50 (armor 1450). B takes 150 (armor 0).",
    ]);
  });

  it("flees in no rounds, and only when strictly under the line", () => {
    const fleeing = (startHealth: number, fleeBelow: number) =>
      simulate({ ...GAUNTLET, bot: { ...GAUNTLET.bot, health: 100, agility: 2 }, startHealth, tactics: { fleeBelow } });
    expect(fleeing(6, 0.07)).to.deep.include({ meanRounds: 0, histogram: [{ rounds: 0, runs: 200 }] });
    expect(
      [fleeing(7, 0.07), fleeing(7, 0.071), fleeing(1, 0)].map(({ outcomes }) => outcomes.fled.rate),
    ).to.deep.equal([0, 1, 0]);
  });

  const boost = { effect: 0.5, usage: 1 };
  const TILTS: [object, number][] = [
    [{ attacker: "a", ground: "mountains" }, 0],
    [{ attacker: "b", ground: { attack: 1.5 } }, 1],
    [{ attacker: "a", river: true }, 0],
    [{ attacker: "a", river: false }, 0.5],
    [{ attacker: "a", surprise: true }, 1],
    [{ attacker: "b", breakthrough: { chance: 1, attack: 1.5 } }, 0],
    [{ supply: { b: 0.8 } }, 1],
    [{ command: { b: 1.2 } }, 0],
    [{ combos: { a: [boost] } }, 1],
    [{ b: [{ ...INFANTRY, ability: { ...boost, type: "degrade" } }] }, 0],
  ];
  for (const [tilt, winRate] of TILTS) {
    it(`of equal armies with ${JSON.stringify(tilt).slice(0, 70)} is won ${winRate} of the time`, () => {
      expect(simulate({ ...MIRROR, ...tilt }).win.rate).to.equal(winRate);
    });
  }

  it("has weather and encirclement only if it names them", () => {
    const file = { ...MIRROR, b: [{ ...unit(0, 0, 1, 99, 36), count: 2 }] };
    const extras = [{}, { weather: { attack: 0.5 } }, { encirclement: { attack: 0.5 } }];
    expect(extras.map((extra) => simulate({ ...file, ...extra }, 1).meanRounds)).to.satisfy(
      ([bare, wet, encircled]: number[]) => bare === 6 && wet === 12 && encircled > 6 && encircled <= 12,
    );
  });

  const REFUSED: [object | string, string][] = [
    [
      { ...WAR, league: "chess" },
      "Expected one of classic, gauntlet, war, or a league whose file --twin names\n  → at league",
    ],
    [[], "expected object, received array"],
    [{ ...WAR, version: 2, armies: [] }, "This release reads format version 1. Upgrade Botarena\n  → at version"],
    ['{"league": "war",\n"league": "war"}', 'line 2: the key "league" comes twice'],
    ["{league: 1}", "it is not JSON"],
    [{ ...CLASSIC, a: { ...CLASSIC.a, armour: 9 } }, '"armour": expected one of power, modules, armor\n  → at a'],
    [{ ...CLASSIC, a: { power: 0, modules: [] } }, "expected number to be >=1\n  → at a.power"],
    [{ ...CLASSIC, b: { power: 1, modules: ["M1", "M1"] } }, "Expected each module once\n  → at b.modules"],
    [{ ...CLASSIC, antagonists: undefined }, 'a.modules[0]: the game has no module "M1"'],
    [{ ...GAUNTLET, days: undefined }, "expected number, received undefined\n  → at days"],
    [{ ...GAUNTLET, tactics: { fleeBelow: 30 } }, "expected number to be <=1\n  → at tactics.fleeBelow"],
    [{ ...GAUNTLET, bot: { ...GAUNTLET.bot, agility: 0.2 } }, "expected number to be >=0.3\n  → at bot.agility"],
    [{ ...GAUNTLET, startHealth: 41 }, "startHealth: expected at most bot.health (40), not 41."],
    [{ ...GAUNTLET, enemy: { ...GAUNTLET.enemy, minDamage: 9 } }, "enemy.minDamage: expected at most enemy.maxDamage"],
    [
      { ...WAR, b: [INFANTRY, { ...INFANTRY, defence: undefined, defense: 1 }] },
      '"defense": expected one of name, count, softAttack, hardAttack, softness, defence, organisation, kind, ability\n  → at b[1]',
    ],
    [{ ...WAR, a: [{ ...INFANTRY, softness: "" }] }, "expected number, received string\n  → at a[0].softness"],
    [{ ...WAR, a: [] }, "Expected a list of 1 to 1,000 units\n  → at a"],
    [{ ...WAR, a: [{ ...INFANTRY, count: 1000 }, INFANTRY] }, "a: expected at most 1,000 units, not 1,001."],
    [{ ...WAR, ground: "swamp" }, '"mountains", "random" or an object with attack, defence\n  → at ground'],
    [{ ...WAR, river: { chance: 2 } }, "expected number to be <=1\n  → at river.chance"],
    [{ ...WAR, weather: { atack: 1 } }, '"atack": expected one of attack, defence\n  → at weather'],
    [
      { ...WAR, combos: { a: [{ ...boost, only: "tank", type: "degrade" }] } },
      "combos.a[0].only: expected the kind of a unit of b",
    ],
    [
      { ...WAR, combos: { a: [{ effect: 2, usage: 1, type: "degrade" }] } },
      "Expected at most 1 for a degrade\n  → at combos.a[0].effect",
    ],
    [
      { ...WAR, a: [{ ...INFANTRY, count: 51, ability: boost }] },
      "a: expected at most 50 abilities and combos, not 51.",
    ],
    [
      { ...WAR, a: [{ ...INFANTRY, count: 12, ability: boost }] },
      "a: expected boosts that together multiply a stat by at most 100.",
    ],
  ];
  for (const [file, message] of REFUSED) {
    it(`is refused with: ${message}`, () => {
      expect(() => parseScenario(typeof file === "string" ? file : JSON.stringify(file))).to.throw(message);
    });
  }
});

describe("The progress of a simulation", () => {
  function writtenAt(isTTY: boolean, times: number[]): string[] {
    const written: string[] = [];
    let clock = 0;
    const report = progressReporter(4000, { isTTY, write: (text) => written.push(text) }, () => clock);
    times.forEach((time, step) => {
      clock = time;
      report(1000 * (step + 1));
    });
    return written;
  }

  it("is silent on a short run, and a line a second in a log", () => {
    expect(writtenAt(false, [100, 200, 300, 400])).to.deep.equal([]);
    expect(writtenAt(false, [600, 1200, 1800, 2400])).to.deep.equal([
      "Simulating: 50% (2,000 of 4,000 runs)\n",
      "Simulating: 100% (4,000 of 4,000 runs)\n",
    ]);
  });

  it("leaves no trace on a terminal", () => {
    expect(writtenAt(true, [1, 2, 1800, 2400])).to.deep.equal([
      "\r\x1b[KSimulating: 75% (3,000 of 4,000 runs)",
      "\r\x1b[K",
    ]);
  });
});
