import { expect } from "chai";
import * as rules from "#rules";
import { battleOf } from "./battles.ts";

/** The first common module of each slot, but for the ones named. */
function wearing(...names: rules.ModuleName[]) {
  const modules = rules.SLOTS.map((_, slot) => rules.moduleId(slot, 0));
  for (const { id, slot } of rules.MODULES.filter(({ name }) => names.includes(name))) modules[slot] = id;
  return { generation: 3, modules };
}

function play(bots: Partial<rules.Fighter>[]) {
  const battle = battleOf(bots);
  return { battle, ...rules.playBracket(rules.classic, battle, rules.luckOf("0x0"), { log: true }) };
}

describe("Classic", () => {
  it("strikes for Power × (1 + 2 × counters)", () => {
    const antagonistsOf = (module: string) => (module === "M1" ? ["M2"] : []);
    const blow = (mine: string[], yours: string[]) =>
      rules.blowDamage(100, rules.countersOf(mine, yours, antagonistsOf).length);
    expect(blow(["M1", "M2"], ["M2", "M3"])).to.equal(300);
    expect(blow(["M2", "M3"], ["M1", "M2"])).to.equal(100);
  });

  it("counts counters across slots, and each antagonist of one module", () => {
    const counters = rules.countersBetween(wearing("Horns"), wearing("Arms"));
    expect(counters.map((pair) => pair.map((id) => rules.moduleOf(id).name))).to.deep.equal([
      ["Horns", "Dome"],
      ["Horns", "Arms"],
    ]);
  });

  it("lets a bot that falls land its last blow", () => {
    expect(rules.duel([1500, 1500], [300, 100])).to.deep.equal({ armor: [1000, 0], rounds: 5 });
  });

  it("stops a duel in which nobody does damage", () => {
    expect(rules.duel([5, 5], [0, 0])).to.deep.equal({ armor: [5, 5], rounds: rules.MAX_DUEL_ROUNDS });
  });

  it("repairs no armor before the final", () => {
    const { bouts } = play([{ generation: 0 }, { generation: 9 }, { generation: 3 }, { generation: 1 }]);
    expect(bouts.map(({ scores }) => scores)).to.deep.equal([
      [1500 - 10 * 36, 1500 - 10 * 160],
      [1500 - 14 * 109, 1500 - 14 * 81],
      [1140 - 3 * 109, 366 - 3 * 160],
    ]);
  });

  it("sends on the less damaged of two that fall together, with 1 armor", () => {
    const ring = wearing("Crate", "Battery", "Pistons", "Hover", "Rotor", "Cannon", "Goggles");
    const { bouts } = play([wearing(), ring]);
    expect(bouts[0]).to.deep.include({ scores: [1500 - 3 * 567, 1500 - 3 * 729], winner: 0, level: false });
    expect(bouts[2].log[0]).to.deep.include({ type: "opening", armor: [1, 1] });
  });

  it("tells a bout round by round", () => {
    const { battle, bouts } = play([{ ...wearing(), generation: 0 }, wearing("Crate", "Battery")]);
    const [a, b] = battle.entrants;
    expect(bouts[0].log.map((event) => rules.classic.narrate(event, [a, b]))).to.deep.equal([
      "#1 has 1500 armor and strikes for 800 (Dome counters Crate, Boiler counters Battery). " +
        "#2 has 1500 armor and strikes for 81 (no counters).",
      "Round 1: #1 takes 81 (armor 1419). #2 takes 800 (armor 700).",
      "Round 2: #1 takes 81 (armor 1338). #2 takes 800 (armor -100).",
    ]);
  });
});
