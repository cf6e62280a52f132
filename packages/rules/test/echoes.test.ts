import { expect } from "chai";
import * as rules from "#rules";

const DAY = 86_400;
const NOW = 1000 * DAY;
const STARTERS = 10;
/** Horns in the first slot, and common modules in the rest. Add the generation. */
const HORNED = 0x50;

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

/** Starters with these ids, unless genes are named. */
function echoOf(
  [center, ...wings]: number[],
  { genes = [] as number[], startedAt = NOW, heat = 0, tactics = 0 } = {},
): rules.Echo {
  const bot = (id: number, place: number) => {
    const traits = place < genes.length ? rules.traitsOf(genes[place]) : rules.starterTraits(id);
    return { id, ...traits, bornAt: startedAt - id, heat };
  };
  return { squad: [bot(center, 0), ...wings.map((id, wing) => bot(id, wing + 1))], tactics, startedAt };
}

function draw(
  ticket: rules.Echo,
  pool: rules.Echo[],
  seed: number,
  { poolFloor = 256, league = rules.LEAGUES[0] } = {},
) {
  const setup = { ticket, poolSize: pool.length, poolFloor };
  return rules.drawBattle(league, setup, rules.drawLuckOf(rules.hashWords(seed)), (place) => pool[place]);
}

/** Pearson's measure of how far these counts are from even. Its mean is one less than their number. */
function chiSquared(counts: number[]) {
  const expected = counts.reduce((sum, count) => sum + count) / counts.length;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

describe("A ticket's class", () => {
  it("gives wild entrants the tactics that deployed arenas hold", () => {
    expect(rules.WILD_TACTICS).to.equal(3030);
  });

  // By Power: 160, 109, 94, 81, 70, 61, 53, 47, 41, 36.
  const classes: [string, genes: number[], generation: number, steps?: number][] = [
    ["a starter", [3], STARTERS],
    ["three starters", [3, 3, 3], STARTERS],
    ["generation 3 with a unique module", [HORNED + 3], 3],
    ["a bot forged from starters", [2], 2],
    ["starters beside one unique module", [3, 3, HORNED + 3], 3],
    ["an average of 81 exactly", [HORNED + 0, HORNED + 7, HORNED + 9], 3],
    ["an average just under 81", [HORNED + 0, HORNED + 8, HORNED + 8], 4, 2],
    ["an average just under 109", [HORNED + 0, 3, 3], 2, 3],
    ["the best", [HORNED + 0], 0],
    ["the worst", [HORNED + 9], 9],
  ];
  for (const [what, genes, generation, steps = 0] of classes) {
    it(`is ${generation} and ${steps} steps for ${what}, and in version 2 has no steps`, () => {
      const squad = genes.map(rules.traitsOf);
      expect(rules.classOf(squad)).to.equal(generation + 16 * steps);
      expect([rules.classOf(squad, { version: 2 }), rules.classIn(rules.classOf(squad), { version: 2 })]).to.deep.equal(
        [generation, generation],
      );
    });
  }

  it("has a name", () => {
    expect([STARTERS, 2, 2 + 3 * 16].map(rules.nameOfClass)).to.deep.equal(["starters", "generation 2", "Power 106"]);
  });
});

describe("The draw", () => {
  const ticket = echoOf([5000]);

  it("is even over the whole pool, for each of the three rivals", () => {
    const pool = range(300).map((place) => ({ ...echoOf([place + 1]), place }));
    const counts = range(3).map(() => pool.map(() => 0));
    const setup = { ticket, poolSize: pool.length, poolFloor: 256 };
    let repeats = 0;
    for (const seed of range(4500)) {
      const places = rules.placesDrawn(setup, rules.drawLuckOf(rules.hashWords(seed)));
      for (const [rival, place] of places.entries()) counts[rival][place]++;
      if (new Set(places).size < 3) repeats++;
    }
    // With 299 degrees of freedom, one even draw in 500 falls outside these bounds.
    for (const each of counts) expect(chiSquared(each)).to.be.within(229, 380);
    expect(Math.min(...counts.flat())).to.be.above(0);
    expect(repeats / 4500, "battles that draw an echo twice").to.be.closeTo(0.01, 0.005);
  });

  it("counts a small pool as 1,024 places, of which the empty ones are wild", () => {
    const pool = range(256).map((place) => echoOf([place + 1]));
    const draws = range(1000).map((seed) => draw(ticket, pool, seed, { poolFloor: rules.POOL_FLOOR }));
    expect(draws.flatMap(({ echoes }) => echoes).filter(Boolean).length / 3000).to.be.closeTo(0.25, 0.025);
    for (const { inputs, echoes } of draws) {
      expect(inputs.entrants.slice(1).map(({ squad }) => rules.isWild(squad[0]))).to.deep.equal(
        echoes.map((echo) => !echo),
      );
    }
  });

  it("puts the ticket first, and gives an echo its bots, heats and tactics, at the age that it had", () => {
    const [squad, echo] = [echoOf([7, 8, 9]), echoOf([1, 2, 3], { startedAt: NOW - 400 * DAY, heat: 4, tactics: 77 })];
    const { inputs, echoes } = draw(squad, [echo], 1, { poolFloor: 1 });
    expect([inputs.startedAt, inputs.entrants[0].squad.map(rules.botIdOf), echoes]).to.deep.equal([
      NOW,
      [7, 8, 9],
      [echo, echo, echo],
    ]);
    for (const rival of inputs.entrants.slice(1)) {
      expect(rival.tactics).to.equal(77);
      expect(rival.squad.map((bot) => ({ ...bot, id: rules.botIdOf(bot) }))).to.deep.equal(
        echoOf([1, 2, 3], { heat: 4 }).squad,
      );
    }
  });

  it("puts a wild entrant in the place of an echo that has any of the ticket's bots", () => {
    for (const ids of [
      [7, 1, 2],
      [1, 2, 7],
      [9, 1, 2],
      [1, 8, 2],
    ]) {
      const { inputs, echoes } = draw(echoOf([7, 8, 9]), [echoOf(ids)], 1, { poolFloor: 1 });
      expect(echoes).to.deep.equal([undefined, undefined, undefined]);
      expect(
        inputs.entrants
          .slice(1)
          .flatMap(({ squad }) => squad)
          .every(rules.isWild),
      ).to.equal(true);
    }
  });

  it("makes wild entrants of the ticket's class and age, with no heat and with tactics that the league has", () => {
    const kinds = [3, 2, ...range(10).map((generation) => HORNED + generation)];
    const rolls = new rules.SeededRolls(1);
    for (const league of rules.LEAGUES) {
      for (const seed of range(100)) {
        const genes = range(league.squadSize).map(() => kinds[rolls.int("kind", 0, seed % kinds.length)]);
        const own = echoOf(
          range(league.squadSize).map((place) => place + 1),
          { genes, heat: 9 },
        );
        for (const { squad, tactics } of draw(own, [], seed, { league }).inputs.entrants.slice(1)) {
          expect(rules.classOf(squad)).to.equal(rules.classOf(own.squad));
          expect(squad.map(({ bornAt, heat }) => [bornAt, heat])).to.deep.equal(
            own.squad.map(({ bornAt }) => [bornAt, 0]),
          );
          expect(tactics).to.be.within(0, league.tacticsCount - 1);
        }
      }
    }
  });
});

describe("The share of titles", () => {
  const BATTLES = 1200;

  function titlesOf(league: rules.League, ticketOf: (battle: number) => rules.Echo, pool: rules.Echo[]) {
    const rolls = new rules.SeededRolls(1);
    const titles = range(BATTLES).filter((battle) => {
      const { inputs } = draw(ticketOf(battle), pool, battle, { league });
      return rules.playBracket(league, inputs, rules.simulatedLuck(rolls)).champion === 0;
    });
    return titles.length / BATTLES;
  }

  for (const league of rules.LEAGUES) {
    it(`is about a quarter for a newcomer's starters in ${league.rules}, against echoes and wild entrants`, () => {
      const tactics = rules.WILD_TACTICS % league.tacticsCount;
      const squadOf = (index: number) =>
        echoOf(
          range(league.squadSize).map((place) => 3 * index + place + 1),
          { tactics },
        );
      expect(titlesOf(league, (battle) => squadOf(128 + battle), range(128).map(squadOf))).to.be.closeTo(0.25, 0.04);
    });
  }

  it("is no more than about a quarter for the newest bot, in a pool of its own copies", () => {
    const copy = (index: number) => echoOf([index + 1], { genes: [3] });
    expect(titlesOf(rules.LEAGUES[0], () => copy(256), range(256).map(copy))).to.be.below(0.3);
  });
});
