import { expect } from "chai";
import { getAddress, parseEther } from "viem";
import { type Cup, cupStageOf, type CupTerms, DEVELOPMENT_BEACON, fieldOfCup, PUBLIC_PARAMETERS } from "#client";
import { classic, hashWords, playCup, starterTraits } from "#rules";
import { newsOf } from "../src/cups/news.ts";
import { choicesIn, formIn, termsOf } from "../src/cups/plan.ts";
import { nextFightOf, roundsOf } from "../src/cups/rounds.ts";
import { fateOfStake, statusOf, whyOut } from "../src/cups/status.ts";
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

describe("A cup whose entries are not all opened", () => {
  const deployment: any = { parameters: PUBLIC_PARAMETERS, drand: DEVELOPMENT_BEACON };
  const [player, openingEndsAt] = [addressOf(0), 2e9];

  /** What the first entrant reads, this many seconds after opening ends. */
  function wordsFor(states: string[], seconds: number) {
    const entries = states.map((state, place) => ({ entrant: addressOf(place), state }));
    const terms = { id: 1, host: addressOf(9), rules: "classic/1", places: 4, closesAt: 1.9e9, guests: [] };
    const cup = { ...terms, status: "open", timelockRound: 1, entries, openingEndsAt, verdicts: [] } as unknown as Cup;
    const now = openingEndsAt + seconds;
    const stage = cupStageOf(deployment, cup, now);
    return [
      statusOf({ deployment, cup, stage, now, player } as any, "").headline,
      whyOut(cup, stage, cup.entries[0]!) && fateOfStake(cup, stage),
      newsOf(deployment, cup, player, now)?.title,
    ];
  }

  it("calls an entrant back while there is time to open their own", () => {
    expect(wordsFor(["sealed", "legal"], -1)).to.deep.equal([
      "1 seal still shut",
      undefined,
      "Your entry is not open, and time is running",
    ]);
    expect(wordsFor(["legal", "sealed"], -1)[2]).to.equal("Entries to your cup have closed");
  });

  it("speaks of revealed builds only if some will fight, and of a lost stake only if somebody will win it", () => {
    const fields = [
      ["sealed", "sealed"],
      ["sealed", "legal"],
      ["legal", "sealed"],
      ["sealed", "legal", "legal"],
      ["legal", "legal", "sealed"],
    ];
    expect(fields.map((states) => wordsFor(states, 0))).to.deep.equal([
      ["No entry stands", "will be given back.", "Your entry is out"],
      ["One entry stands", "stays in the pot.", "Your entry is out"],
      ["One entry stands", undefined, undefined],
      ["The builds are revealed", "stays in the pot.", "Your entry is out"],
      ["The builds are revealed", undefined, "The builds of your cup are revealed"],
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
    const guests = `\n@Ada; ${friend.toLowerCase()},\t0x${friend.slice(2).toUpperCase()} ${friend.toUpperCase()}\n\n`;
    expect(terms({ who: "guests", guests })).to.deep.include({ guests: [host, friend], places: 2 });
    expect(terms({ who: "guests", guests: host })).to.match(/Name somebody/);
    expect(terms({ who: "guests", guests: friend.replace(/[a-f]/, (letter) => letter.toUpperCase()) })).to.match(
      /checksum/,
    );
  });

  it("understands a link's choices only if the form offers them", () => {
    const understood = (search: string) => Object.values(choicesIn(new URLSearchParams(search)));
    expect(understood("who=anyone&format=own-bots&fees=each&generation=0")).to.deep.equal([
      "anyone",
      "own-bots",
      "each",
      0,
    ]);
    expect(understood("who=all&format=mine&fees=nobody&generation=10")).to.deep.equal(Array(4).fill(undefined));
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
