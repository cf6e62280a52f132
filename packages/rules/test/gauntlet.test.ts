import { expect } from "chai";
import * as rules from "#rules";
import { battleOf } from "./battles.ts";
import { type Draw, withLuck, withRolls } from "./scripted-rolls.ts";

const DAY = 86_400;

/** The run that a bout's score stands for. */
const runOfScore = (score: number) => ({
  destroyed: Math.floor((score % rules.RUN_POINTS.survival) / rules.RUN_POINTS.destroyed),
  health: Math.floor((score % rules.RUN_POINTS.destroyed) / rules.RUN_POINTS.health),
  dealt: score % rules.RUN_POINTS.health,
});

describe("Gauntlet", () => {
  describe("days", () => {
    it("change the coefficient at each limit, and not a day before", () => {
      const limits = [5, 10, 15, 25, 45, 50, 80, 100, 130, 150, 180, 220];
      const coefficients = [600, 700, 950, 1000, 1200, 1300, 1400, 1525, 1775, 1975, 1990, 2000, 2225];
      expect(limits.map((limit) => rules.dayCoefficient(limit - 1))).to.deep.equal(coefficients.slice(0, -1));
      expect(limits.map(rules.dayCoefficient)).to.deep.equal(coefficients.slice(1));
      expect(() => rules.dayCoefficient(-1)).to.throw("expected 0 or more");
    });

    it("are the average age of the four bots, rounded down", () => {
      const bots = [0, 0, 0, 20 * DAY].map((bornAt) => ({ bornAt }));
      const days = (startedAt: number) => rules.battleDays(battleOf(bots, { startedAt }));
      expect([days(21 * DAY - 1), days(21 * DAY)]).to.deep.equal([15, 16]);
    });
  });

  describe("tactics", () => {
    it("fit a ticket's 16 bits, and each number stands for one pair", () => {
      const all = Array.from({ length: rules.gauntlet.tacticsCount }, (_, tactics) => tactics);
      expect(all.length).to.be.below(2 ** 16);
      expect(all.map(rules.decodeTactics).map(rules.encodeTactics)).to.deep.equal(all);
      expect(rules.decodeTactics(0)).to.deep.equal({ fleeBelow: 0, defendBelow: 0 });
      expect(rules.encodeTactics({ fleeBelow: 40, defendBelow: 100 })).to.equal(4140);
    });

    it("are refused unless they are whole percents", () => {
      expect(() => rules.encodeTactics({ fleeBelow: 101, defendBelow: 0 })).to.throw(/flee line .* 0 to 100, not 101/);
      expect(() => rules.encodeTactics({ fleeBelow: 0, defendBelow: 0.3 })).to.throw(/defend line .* not 0.3/);
      expect(() => rules.decodeTactics(10_201)).to.throw("from 0 to 10200");
    });
  });

  describe("tables", () => {
    /** The least or the most of a stat that any bot can have. */
    function extreme(pick: (...values: number[]) => number, stat: keyof rules.GauntletStats) {
      const base = pick(
        ...rules.POWER_BY_GENERATION.map(
          (_, generation) => rules.gauntletTablesOf(rules.gauntlet).baseOf(generation)[stat],
        ),
      );
      const slots = Map.groupBy(rules.MODULES, ({ slot }) => slot).values();
      const bonuses = [...slots].map((modules) =>
        pick(...modules.map(({ id }) => rules.gauntletBonusOf(rules.gauntlet, id)[stat] ?? 0)),
      );
      return bonuses.reduce((sum, bonus) => sum + bonus, base);
    }

    it("give a bot its generation's stats plus its modules'", () => {
      const traits = { generation: 3, modules: [0, 6, 12, 18, 24, 35, 36] };
      expect(rules.gauntletStatsOf(rules.gauntlet, traits)).to.deep.equal({
        health: 401 + 12 + 10,
        damage: 43 - 3 + 6 + 3,
        criticalChance: 200 + 25 + 20 - 30,
        agility: 1000 - 80,
        armorProtection: 500 + 200 - 150 - 150,
        defend: 12 - 3,
      });
    });

    it("keep every bot within what the Referee and the score assume, and let defend go negative", () => {
      for (const stat of rules.GAUNTLET_STATS) {
        expect(extreme(Math.max, stat), stat).to.be.below(10_000);
        if (stat !== "defend") expect(extreme(Math.min, stat), stat).to.be.above(0);
      }
      expect(extreme(Math.min, "agility")).to.be.above(rules.MIN_AGILITY);
      expect(extreme(Math.min, "defend")).to.be.below(0);
      for (const { id } of rules.MODULES)
        expect(Math.abs((rules.gauntletBonusOf(rules.gauntlet, id).agility ?? 0) % 10)).to.equal(0);
    });

    it("do the same for eight machines or more", () => {
      const bestiary = Object.entries(rules.gauntletTablesOf(rules.gauntlet).bestiary);
      expect(bestiary.length).to.be.at.least(8);
      for (const [name, { health, minDamage, maxDamage, agility }] of bestiary) {
        expect(health * rules.LINE_LENGTH, name).to.be.within(1, rules.RUN_POINTS.health - 1);
        expect(minDamage, name).to.be.within(1, maxDamage);
        expect(agility, name).to.be.above(rules.MIN_AGILITY);
        expect(agility % 10, name).to.equal(0);
      }
    });
  });

  describe("weeks", () => {
    const MONDAY = Date.UTC(2027, 0, 4) / 1000;
    const weekAt = (time: number) => rules.gauntletWeekAt(rules.gauntlet2, time);

    it("turn on Monday at 00:00 UTC, and come round again", () => {
      expect(weekAt(MONDAY - 1).endsAt).to.equal(MONDAY);
      const names = [-1, 0, 1, 2].map((later) => weekAt(MONDAY + later * rules.WEEK_SECONDS).name);
      expect(names).to.deep.equal(["Hunt", "Siege", "Swarm", "Hunt"]);
    });

    it("give a battle the machines of the week in which it started, and no others", () => {
      const squad: [rules.Fighter] = [
        { id: 1, generation: 3, modules: [0, 6, 12, 18, 24, 30, 36], bornAt: 0, heat: 0 },
      ];
      const ticket = { squad, tactics: 0 };
      const luck = rules.simulatedLuck(new rules.SeededRolls(1));
      for (const startedAt of [MONDAY - 1, MONDAY, MONDAY + rules.WEEK_SECONDS]) {
        const log: rules.GauntletEvent[] = [];
        const battle = { startedAt, entrants: [ticket, ticket, ticket, ticket] } as const;
        for (let bout = 0; bout < 20; bout++)
          rules.gauntlet2.fight({ battle, index: 0, sides: [ticket, ticket], carried: undefined, luck }, log);
        const met = log.flatMap((event) => (event.type === "opening" ? event.line.map(rules.machineNameOf) : []));
        expect(new Set(met)).to.deep.equal(new Set(weekAt(startedAt).machines));
      }
    });
  });

  describe("runs", () => {
    // At the lowest agility an enemy draws no reflex, and the bot, twice as quick, can always flee.
    const bot = { health: 50, damage: 10, criticalChance: 0, agility: 600, armorProtection: 0, defend: 0 };
    const enemy = { health: 15, minDamage: 1, maxDamage: 15, criticalChance: 1000, agility: 300 };
    const hit: Draw[] = [
      ["critical", 0],
      ["damage", 10],
    ];
    const costlyWin: Draw[] = [...hit, ["reflex", 0], ["dodge", 999], ["enemy critical", 0], ...hit];
    const run = (fleeBelow: number, script: Draw[]) =>
      withRolls(script, (rolls) => {
        const runner = { bot, tactics: { fleeBelow, defendBelow: 0 }, coefficient: 1000 };
        return rules.runLine(runner, [enemy, enemy, enemy], rolls);
      });

    it("carry health on, end when it is gone, and count no overkill", () => {
      expect(run(0, [...costlyWin, ...costlyWin.slice(0, -2)])).to.deep.equal({ destroyed: 1, health: 0, dealt: 25 });
    });

    it("do not count an enemy that was fled from", () => {
      expect(run(50, [...costlyWin, ["flee", 0], ["flee", 0]])).to.deep.equal({ destroyed: 1, health: 20, dealt: 15 });
    });

    it("rank by survival, then enemies destroyed, then health, then damage dealt", () => {
      const worstFirst = [
        { destroyed: 3, health: 0, dealt: 9999 },
        { destroyed: 4, health: 0, dealt: 9999 },
        { destroyed: 0, health: 1, dealt: 9999 },
        { destroyed: 0, health: 2, dealt: 0 },
        { destroyed: 0, health: 9999, dealt: 9999 },
        { destroyed: 1, health: 1, dealt: 0 },
        { destroyed: 1, health: 1, dealt: 1 },
        { destroyed: 5, health: 1, dealt: 0 },
      ];
      const scores = worstFirst.toReversed().map(rules.scoreOfRun);
      expect(scores.sort((a, b) => a - b).map(runOfScore)).to.deep.equal(worstFirst);
    });
  });

  describe("bouts", () => {
    it("draw one line from the field's stream, and run it on each side's own", () => {
      const battle = battleOf([]);
      const sides = [battle.entrants[0], battle.entrants[1]] as const;
      const mites = Array<Draw>(5).fill(["enemy", 0, [0, rules.MACHINES.length - 1]]);
      const criticals = Array<Draw[]>(5)
        .fill([
          ["reflex", 0],
          ["critical", 0],
        ])
        .flat();
      const stumble: Draw[] = [
        ["reflex", 0],
        ["critical", 999],
        ["damage", 1],
        ["reflex", 0],
        ["enemy critical", 0],
      ];
      const { scores } = withLuck([criticals, [...stumble, ...criticals], mites], (luck) =>
        rules.gauntlet.fight({ battle, index: 0, sides, carried: undefined, luck }),
      );
      const { health } = rules.gauntletStatsOf(rules.gauntlet, sides[0].squad[0]);
      expect(scores.map(runOfScore)).to.deep.equal([
        { destroyed: 5, health, dealt: 5 * 45 },
        { destroyed: 5, health: health - 28, dealt: 5 * 45 },
      ]);
    });

    it("each have a new line and full health, and a log that ends in the scores", () => {
      const battle = battleOf([], { startedAt: 100 * DAY });
      const { health } = rules.gauntletStatsOf(rules.gauntlet, battle.entrants[0].squad[0]);
      const { bouts } = rules.playBracket(rules.gauntlet, battle, rules.luckOf(rules.hashWords(1)), { log: true });
      expect(new Set(bouts.map(({ log }) => JSON.stringify(log[0]))).size).to.equal(3);
      for (const { log, scores } of bouts) {
        expect(log[0]).to.include({ type: "opening", days: 100 });
        expect(log[1]).to.include({ type: "appear", side: 0, stage: 0, health });
        expect(log.filter((event) => event.type === "finish").map(rules.scoreOfRun)).to.deep.equal(scores);
      }
    });

    it("are told move by move", () => {
      const [a, b] = battleOf([]).entrants;
      const at = { side: 1, stage: 0, machine: 4, turns: 1, health: 30, enemyHealth: 12 } as const;
      const events: rules.GauntletEvent[] = [
        { ...at, type: "appear" },
        { ...at, type: "cornered" },
        { ...at, type: "attack", blow: "critical", damage: 78 },
        { ...at, type: "strike", blow: "dodged", damage: 0 },
        { ...at, type: "defend", healed: 9 },
        { ...at, type: "strike", blow: "hit", damage: 11 },
        { ...at, type: "end", outcome: "destroyed" },
        { type: "finish", side: 1, destroyed: 1, health: 30, dealt: 90 },
      ];
      expect(events.map((event) => rules.gauntlet.narrate(event, [a, b]))).to.deep.equal([
        "#2 (health 30) meets the Sentry (health 12).",
        "#2 tries to flee, but the Sentry is too quick.",
        "#2 lands a critical blow on the Sentry for 78 (12 left).",
        "#2 dodges the Sentry.",
        "#2 defends and repairs 9 (health 30).",
        "#2 takes 11 from the Sentry (health 30).",
        "#2 destroys the Sentry.",
        "#2 survives with 30 health: 1 destroyed, 90 damage dealt.",
      ]);
    });
  });
});
