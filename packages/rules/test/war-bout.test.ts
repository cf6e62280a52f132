import { expect } from "chai";
import * as rules from "#rules";
import { type Draw, withLuck } from "./scripted-rolls.ts";

const { BARE_THEATRE } = rules;

/** In points. Unless told, a unit is all soft, strikes for 10, and neither breaks nor is overwhelmed. */
function unit({
  soft = 10,
  hard = 0,
  softness = 1,
  defence = 100,
  organisation = 1000,
  ...rest
}: any = {}): rules.Unit {
  const [softAttack, hardAttack] = [soft * 1000, hard * 1000];
  return {
    softAttack,
    hardAttack,
    softness: softness * 1000,
    defence: defence * 1000,
    organisation: organisation * 1000,
    ...rest,
  };
}

const army = (units: rules.Unit[], rest = {}): rules.Army => ({
  units,
  combos: [],
  supply: 1000,
  command: 1000,
  ...rest,
});
const ability = (rest = {}): rules.Ability => ({
  name: "Test",
  type: "team",
  stats: "attack",
  effect: 300,
  usage: 400,
  ...rest,
});
const targets = (...picks: number[]): Draw[] => picks.map((pick) => ["target", pick]);

function field({ attacker = 0, ground = 0, weather = 0, river = 999, surprise = 999, rounds = [999] } = {}): Draw[] {
  return [
    ["attacker", attacker, [0, 1]],
    ["ground", ground],
    ["weather", weather],
    ["river", river, [0, 999]],
    ["surprise", surprise, [0, 999]],
    ...rounds.map((roll): Draw => ["breakthrough", roll, [0, 999]]),
  ];
}

function fight(armies: rules.Pair<rules.Army>, scripts: Draw[][], theatre: Partial<rules.Theatre> = {}) {
  const log: any[] = [];
  const outcome = withLuck(scripts, (luck) =>
    rules.fightArmies(armies, { ...BARE_THEATRE, ...theatre }, (side) => luck.rolls(0, side), log),
  );
  const rounds = log.filter(({ type }) => type === "round");
  const ready = log.find(({ type }) => type === "ready").units;
  return {
    ...outcome,
    log,
    events: rounds,
    /** By round, side and place, in points. */
    hits: rounds.map(({ units }) => units.map((side: any) => side.map(({ hitsTaken }: any) => hitsTaken / 1000))),
    attack: ready.map((side: any) => side.map(({ softAttack }: any) => softAttack / 1000)),
    defence: ready.map((side: any) => side.map(({ defence }: any) => defence / 1000)),
  };
}

/** It breaks at the first hit, which ends the bout. */
const frail = (stats = {}) => unit({ organisation: 0.001, ...stats });

describe("A round of War", () => {
  const oneBlow = (striker: object, target: object) =>
    fight([army([unit(striker)]), army([frail(target)])], [targets(0), targets(0), field()]).hits[0][1][0];

  it("mixes hard and soft attack by the target's softness", () => {
    expect(oneBlow({ soft: 12, hard: 4, softness: 0 }, { softness: 1 })).to.equal(12);
    expect(oneBlow({ soft: 12, hard: 4 }, { softness: 0 })).to.equal(4);
    expect(oneBlow({ soft: 12, hard: 4 }, { softness: 0.3 })).to.equal(6.4);
  });

  it("gives 14 hits for a sum of 10 on defence 6, and 5 for a sum of 5", () => {
    expect([10, 6, 5].map((soft) => oneBlow({ soft }, { defence: 6 }))).to.deep.equal([14, 6, 5]);
  });

  it("keeps fractions of a hit, and rounds half up", () => {
    expect(oneBlow({ soft: 0.003 }, { softness: 0.5 })).to.equal(0.002);
    expect(oneBlow({ soft: 0.003 }, { softness: 0.499 })).to.equal(0.001);
  });

  it("sums the attacks on one target before it meets the defence", () => {
    const armies = [army([unit({ soft: 5 }), unit({ soft: 5 })]), army([frail({ defence: 6 })])] as const;
    const { events } = fight(armies, [targets(0, 0), targets(1), field()]);
    expect(events[0].units[1]).to.deep.equal([
      { target: 1, hitsTaken: 14_000, overwhelmed: true, organisation: -13_999 },
    ]);
    expect(events[0].units[0].map(({ overwhelmed }: any) => overwhelmed)).to.deep.equal([false, false]);
  });

  it("stops a unit at exactly zero, after its last attack, and never targets it again", () => {
    const armies = [army([unit()]), army([unit({ organisation: 10 }), frail(), frail()])] as const;
    const picks: Draw[] = [
      ["target", 0, [0, 2]],
      ["target", 1, [0, 1]],
      ["target", 0, [0, 0]],
    ];
    const { events, hits } = fight(armies, [picks, targets(0, 0, 0, 0, 0, 0), field({ rounds: [999, 999, 999] })]);
    expect(events.map(({ units }) => units[0][0].target)).to.deep.equal([0, 2, 1]);
    expect(events[1].units[1].map(({ target }: any) => target)).to.deep.equal([null, 0, 0]);
    expect(hits.map((round) => round[0][0])).to.deep.equal([30, 20, 10]);
  });
});

describe("The end of a War bout", () => {
  it("goes to the side that still stands, even with the lower total", () => {
    const armies = [army([frail(), unit({ organisation: 1 })]), army([frail({ soft: 90 })])] as const;
    expect(fight(armies, [targets(0, 0), targets(0), field()]).scores).to.deep.equal([1000, -19_999]);
  });

  it("counts what went below zero when both break", () => {
    const armies = [army([unit({ organisation: 7 })]), army([unit({ organisation: 4 })])] as const;
    const { scores, log } = fight(armies, [targets(0), targets(0), field()]);
    expect(scores).to.deep.equal([-3000, -6000]);
    expect(log.at(-1).broken).to.deep.equal([true, true]);
  });

  it("comes after 50 rounds, and counts broken units too", () => {
    const armies = [army([unit({ soft: 2 })]), army([unit({ soft: 0, organisation: 1 }), unit({ soft: 1 })])] as const;
    const zeros = (count: number) => targets(...Array(count).fill(0));
    const { rounds, scores } = fight(armies, [zeros(50), zeros(51), field({ rounds: Array(50).fill(999) })]);
    expect([rounds, ...scores]).to.deep.equal([50, 950_000, -1000 + 902_000]);
  });
});

describe("War's modifiers and events", () => {
  const duel = (theatre: Partial<rules.Theatre>, draws = {}, own = {}) =>
    fight([army([frail()], own), army([frail()])], [targets(0), targets(0), field(draws)], theatre);
  const scale = { name: "test", attack: 1200, defence: 1500 };

  it("give the ground to the defender, whichever side that is", () => {
    const grounds = [...BARE_THEATRE.grounds, scale];
    expect(duel({ grounds }, { ground: 1 })).to.deep.include({ attack: [[10], [12]], defence: [[100], [150]] });
    expect(duel({ grounds }, { ground: 1, attacker: 1 }).attack).to.deep.equal([[12], [10]]);
  });

  it("give the weather to both sides", () => {
    expect(duel({ weathers: [scale] })).to.deep.include({ attack: [[12], [12]], defence: [[150], [150]] });
  });

  it("give a river to the attacker, when its chance comes up", () => {
    const river = { chance: 250, attack: 800, defence: 700 };
    expect(duel({ river }, { river: 249 })).to.deep.include({ attack: [[8], [10]], defence: [[70], [100]] });
    expect(duel({ river }, { river: 250 }).attack).to.deep.equal([[10], [10]]);
  });

  it("multiply supply and command", () => {
    expect(duel({}, {}, { supply: 900, command: 1050 })).to.deep.include({
      attack: [[9.45], [10]],
      defence: [[94.5], [100]],
    });
  });

  const twoRounds = (theatre: Partial<rules.Theatre>, draws: object) =>
    fight(
      [army([unit({ defence: 10 })]), army([unit({ defence: 10, organisation: 20 })])],
      [targets(0, 0), targets(0, 0), field({ rounds: [999, 999], ...draws })],
      theatre,
    );

  it("weaken a surprised defender in the first round alone", () => {
    const { hits, log } = twoRounds({ surprise: { chance: 300, attack: 250, defence: 500 } }, { surprise: 299 });
    expect(hits.flat(2)).to.deep.equal([2.5, 15, 10, 10]);
    expect(log).to.deep.include({ type: "surprise", surprised: 1 });
  });

  it("strengthen the attacker in the round of a breakthrough alone", () => {
    const { hits, events } = twoRounds(
      { breakthrough: { chance: 200, attack: 1200, defence: 1000 } },
      { rounds: [199, 200] },
    );
    expect(hits.flat(2)).to.deep.equal([10, 14, 10, 10]);
    expect(events.map(({ breakthrough }) => breakthrough)).to.deep.equal([0, null]);
  });

  it("encircle a side at two to one, and not at three to two", () => {
    const strong = army([unit(), unit({ organisation: 2000 }), unit({ soft: 0, organisation: 5 })]);
    const weak = army([frail({ defence: 20 }), frail({ defence: 20 })]);
    const scripts = [targets(0, 0, 0, 0, 0), targets(2, 1, 0), field({ rounds: [999, 999] })];
    const { hits, events } = fight([strong, weak], scripts, { encirclement: { attack: 800, defence: 500 } });
    expect(events.map(({ encircled }) => encircled)).to.deep.equal([null, 1]);
    expect(hits).to.deep.equal([
      [
        [0, 10, 10],
        [20, 0],
      ],
      [
        [8, 0, 0],
        [0, 30],
      ],
    ]);
  });
});

describe("War's abilities", () => {
  const kinds = ["roller", "walker", "roller"];
  const squad = (abilities: (rules.Ability | undefined)[], rest = {}) =>
    army(
      kinds.map((kind, place) => frail({ kind, ability: abilities[place] })),
      rest,
    );
  const open = (own: rules.Army, draws: Draw[]) =>
    fight([own, squad([])], [[...draws, ...targets(0, 1, 2)], targets(0, 1, 2), field()]);
  const fired = (given: object) => open(squad([undefined, ability(given)]), [["ability", 0, [0, 999]]]);
  const [PLAIN_ATTACK, PLAIN_DEFENCE] = [
    [10, 10, 10],
    [100, 100, 100],
  ];

  it("boost the team, boost the unit itself, or degrade the enemy", () => {
    expect(fired({ type: "team" }).attack).to.deep.equal([[13, 13, 13], PLAIN_ATTACK]);
    expect(fired({ type: "self" }).attack).to.deep.equal([[10, 13, 10], PLAIN_ATTACK]);
    expect(fired({ type: "degrade" }).attack).to.deep.equal([PLAIN_ATTACK, [7, 7, 7]]);
  });

  it("scale attack, defence or both", () => {
    const ownStats = (stats: string) => [fired({ stats }).attack[0], fired({ stats }).defence[0]];
    expect(ownStats("attack")).to.deep.equal([[13, 13, 13], PLAIN_DEFENCE]);
    expect(ownStats("defence")).to.deep.equal([PLAIN_ATTACK, [130, 130, 130]]);
    expect(ownStats("both")).to.deep.equal([
      [13, 13, 13],
      [130, 130, 130],
    ]);
  });

  it("may reach only one kind", () => {
    const { attack, log } = fired({ only: "roller" });
    expect(attack[0]).to.deep.equal([13, 10, 13]);
    expect(log[1]).to.deep.include({ type: "ability", side: 0, unit: 1, reached: [0, 2] });
  });

  it("have twice the usage in the center, and multiply", () => {
    const attackAfter = (...rolls: number[]) =>
      open(
        squad([ability(), ability()]),
        rolls.map((roll) => ["ability", roll]),
      ).attack[0][0];
    expect([attackAfter(800, 400), attackAfter(799, 400), attackAfter(800, 399), attackAfter(799, 399)]).to.deep.equal([
      10, 13, 13, 16.9,
    ]);
  });

  it("are followed by the combos, whose usage is not doubled", () => {
    const own = squad([ability()], { combos: [ability({ effect: 50 })] });
    expect(
      open(own, [
        ["ability", 999],
        ["combo", 399],
      ]).attack[0],
    ).to.deep.equal([10.5, 10.5, 10.5]);
    expect(
      open(own, [
        ["ability", 999],
        ["combo", 400],
      ]).attack[0],
    ).to.deep.equal(PLAIN_ATTACK);
  });
});
