import { expect } from "chai";
import { getAddress, parseEther } from "viem";
import { type Cup, type CupTerms, fieldOfCup } from "#client";
import { classic, hashWords, playCup, starterTraits } from "#rules";
import { formIn, termsOf } from "../src/cups/plan.ts";
import { nextFightOf, roundsOf } from "../src/cups/rounds.ts";
import { adviceFor } from "../src/odds/advice.ts";

const addressOf = (number: number) => getAddress(hashWords(number).slice(0, 42));

function judgedCup(size: number) {
  const entries = Array.from({ length: size }, (_, place) => ({
    entrant: addressOf(place),
    state: "legal",
    lineup: { squad: [starterTraits(place + 1)], tactics: 0 },
  }));
  const cup = { entries, closesAt: 1e9, seed: hashWords(size) } as unknown as Cup;
  const { fights } = playCup(classic, fieldOfCup(cup), cup.seed!);
  return { cup: { ...cup, verdicts: fights.map(({ verdict }) => verdict!) }, fights };
}

describe("A cup's bracket on the page", () => {
  it("shows the watched results and whom they send on, and no other, at any size", () => {
    for (const size of [2, 3, 4, 7, 11, 16, 33]) {
      const { cup, fights } = judgedCup(size);
      for (const count of new Set([0, 1, fights.length - 1, fights.length])) {
        const watched = [...Array(count).keys()];
        const shown = roundsOf(cup, watched).flatMap((round) => round.fights);
        expect(shown.map(({ winner }) => winner)).to.deep.equal(
          fights.map(({ index, winner }) => (index < count ? winner : undefined)),
        );
        for (const { index, slots } of shown) {
          const known = slots.map(({ from = -1 }, at) => (from < count ? fights[index]!.entries[at] : undefined));
          expect(slots.map(({ entry }) => entry)).to.deep.equal(known);
        }
        expect(nextFightOf(cup, watched)).to.equal(count < fights.length ? count : undefined);
      }
    }
  });

  it("names its rounds, and counts the byes", () => {
    const rounds = roundsOf(judgedCup(11).cup, []).map(({ name, fights, byes }) => [name, fights.length, byes.length]);
    expect(rounds).to.deep.equal([
      ["Play-in", 3, 5],
      ["Round of 8", 2, 0],
      ["Final", 1, 0],
    ]);
  });
});

describe("The host's form", () => {
  const [host, friend] = [addressOf(1), addressOf(2)];
  const deployment: any = { cups: { allowsStakes: true, referees: { "classic/1": host } } };
  const setting = { deployment, league: classic, now: 1e9, host, holders: new Map([["Ada", friend]]) };
  const terms = (choices: Record<string, string>) => termsOf(formIn(new URLSearchParams(choices), false), setting);

  it("reads an amount as people type it, or says why it cannot", () => {
    for (const stake of ["0.01", "0,01", ".01", " 0.01 ETH", "0,010"])
      expect((terms({ stake }) as CupTerms).stake, stake).to.equal(parseEther("0.01"));
    for (const stake of ["-1", "1e3", "one", "1.2.3", `0.${"0".repeat(18)}1`])
      expect(terms({ stake }), stake).to.match(/an amount of ether/);
    expect(terms({ prize: "1,000" })).to.match(/two ways/);
  });

  it("reads a pasted list of guests, with the host on it and each guest once", () => {
    const guests = `\n@Ada; ${friend.toLowerCase()},\t0x${friend.slice(2).toUpperCase()}\n\n`;
    expect(terms({ who: "guests", guests })).to.deep.include({ guests: [host, friend], places: 2 });
    expect(terms({ who: "guests", guests: host })).to.match(/Name somebody/);
    expect(terms({ who: "guests", guests: friend.replace(/[a-f]/, (letter) => letter.toUpperCase()) })).to.match(
      /checksum/,
    );
  });

  it("refuses a closing time or a number of places that no cup can have", () => {
    for (const closes of ["at", "constructor", "1999-01-01T10:00", "2999-01-01T10:00"])
      expect(terms({ closes }), closes).to.match(/closing time/);
    for (const places of ["1", "65", "2.5"]) expect(terms({ places }), places).to.match(/places/);
  });
});

describe("Advice on a build", () => {
  it("gives a tip whose figure is the one that the changed build then gets", () => {
    const setting = { generation: 3, startedAt: 1e9 };
    const { modules } = starterTraits(1);
    const { win, tip } = [...adviceFor(classic, { squad: [{ modules }] }, setting, 0)].at(-1)!;
    const changed = modules.with(Math.floor(tip!.module / 6), tip!.module);
    const [after] = adviceFor(classic, { squad: [{ modules: changed }] }, setting, 0);
    expect(after!.win).to.deep.equal(tip!.win);
    expect(tip!.win.rate).to.be.above(win.rate);
  });
});
