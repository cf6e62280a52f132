import { expect } from "chai";
import { battleDays, gauntlet, starterTraits, war } from "#rules";
import {
  type Bench,
  benchIn,
  choicesOf,
  realIdsOf,
  shuffledBench,
  understoodIn,
  withChange,
  withRealBot,
} from "../src/lab/bench.ts";
import { battleOf, fieldOf, type RealBot, squadAt } from "../src/lab/field.ts";
import { labLink } from "../src/odds/links.ts";

const DAY = 86_400;
const benchAt = (search: string) => benchIn(new URLSearchParams(search));

function real(id: number, days = 0, heat = 0): RealBot {
  return { ...starterTraits(id), id, bornAt: 0, heat, age: days * DAY };
}

function reloaded(bench: Bench) {
  const written = Object.entries(choicesOf(bench)).filter(([, value]) => value !== undefined);
  return benchIn(new URLSearchParams(written.map(([name, value]) => [name, String(value)])));
}

describe("The Lab's bench", () => {
  it("is all in its address", () => {
    const changed = withChange(
      withRealBot(shuffledBench(), { corner: 2, place: 1 }, 60),
      { corner: 2, place: 1 },
      { heat: 0 },
    );
    const bench = { ...changed, tactics: [0, 3799, 10_200, 1], days: 0 };
    const { bots, days, bench: back } = fieldOf(reloaded(bench), [real(60, 9, 5)]);
    expect({ bots, days, tactics: back.tactics }).to.deep.equal({
      bots: fieldOf(bench, [real(60, 9, 5)]).bots,
      days: 0,
      tactics: bench.tactics,
    });
    expect(bots.find(({ id }) => id === 60)).to.include({ real: true, heat: 0 });
  });

  it("takes a bot, or a build, from a link", () => {
    expect(realIdsOf(benchAt("bot=60"))).to.deep.equal([60]);
    const build = { ...starterTraits(5), generation: 0 };
    const corners = [{ squad: [{ bot: build }, { bot: 7 }], tactics: 55 }];
    const [bench, inGauntlet] = [war, gauntlet].map((league) => benchAt(labLink(league, corners).split("?")[1]!));
    const [center, wing] = squadAt(fieldOf(bench!, [real(7)]), 0, war);
    expect(center).to.deep.include({ ...build, real: false });
    expect([wing!.id, inGauntlet!.tactics[0]]).to.deep.equal([7, 55]);
    expect(labLink(war, corners), "War has no tactics").to.equal(labLink(war, [{ squad: corners[0]!.squad }]));
  });

  it("leaves out what it cannot read", () => {
    const junk = "a=x5000000f-0-<b>_99999&b=x50000003-x6666663-99999999999&c=x&days=9999";
    expect(benchAt(junk)).to.deep.equal(benchAt(""));
  });

  it("names each corner of which it leaves something out", () => {
    const misread = (search: string) =>
      Object.entries(understoodIn(new URLSearchParams(search)))
        .filter(([name, isUnderstood]) => !isUnderstood && new URLSearchParams(search).has(name))
        .map(([name]) => name);
    expect(misread("a=5h2-x3-7_3030&b=6")).to.deep.equal([]);
    expect(misread("a=5&b=5&c=6h99&d=1-2-3-4&bot=9")).to.deep.equal(["b", "c", "d", "bot"]);
  });

  it("never holds a real bot twice, nor a made-up one with its number", () => {
    expect(realIdsOf(benchAt("a=5-5&b=5-6"))).to.deep.equal([5, 6]);
    expect(realIdsOf(withRealBot(benchAt("a=5&b=6"), { corner: 1, place: 0 }, 5))).to.deep.equal([6, 5]);
    expect(new Set(fieldOf(benchAt("a=9002"), [real(9002)]).bots.map(({ id }) => id)).size).to.equal(12);
  });

  it("runs the Gauntlet at the average age of its real centers, unless another is tried", () => {
    const bots = [real(1, 120), real(2, 120), real(3, 120), real(4, 0), real(5, 999)];
    const daysAt = (search: string) => battleDays(battleOf(fieldOf(benchAt(search), bots), gauntlet));
    expect(daysAt("a=1-5&b=2&c=3&d=4")).to.equal(90);
    expect(daysAt("c=1")).to.equal(120);
    expect(daysAt("c=1&days=7")).to.equal(7);
    expect(daysAt("")).to.equal(15);
  });
});
