import { createRequire } from "node:module";
import { expect } from "chai";
import { cuss } from "cuss";
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from "obscenity";
import { LEAGUES, luckOf, MACHINES, machineNameOf, MODULES, NAME_WORDS, playBracket, starterTraits } from "#rules";
import { botNameOf, fullNameOf, playerNameOf } from "../src/public.ts";

const ADDRESS = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266";
const naughtyWords: Record<string, string[]> = createRequire(import.meta.url)("naughty-words");

const everyName = (lists: readonly (readonly string[])[]) =>
  lists.reduce<string[][]>((names, list) => names.flatMap((name) => list.map((word) => [...name, word])), [[]]);
const NAMES = Object.values(NAME_WORDS).flatMap(everyName);

describe("names", () => {
  it("never change", () => {
    expect([1, 2, 3].map((id) => botNameOf(starterTraits(id)))).to.deep.equal([
      "Rumbly Cog",
      "Agent Gondola",
      "Lady Mantis",
    ]);
    expect(playerNameOf(ADDRESS)).to.equal("Loyal Plum Hare");
  });

  it("stay with a bot under a new number, and in an echo that is born later", () => {
    const bot = { ...starterTraits(1), id: 12, bornAt: 5 };
    const name = botNameOf(bot);
    const broughtOver = { ...bot, id: 3 };
    const echo = { ...bot, id: 2 ** 31 + 12, bornAt: 99 };
    expect([bot, broughtOver, echo].map(fullNameOf)).to.deep.equal([`${name} #12`, `${name} #3`, `${name} #12`]);
    for (const id of [0, 2 ** 32 - 1]) expect(fullNameOf({ ...bot, id })).to.equal(`Wild ${name}`);
  });

  it("seldom repeat", () => {
    const names = Array.from({ length: 1000 }, (_, id) => botNameOf(starterTraits(id)));
    expect(new Set(names).size).to.be.above(950);
  });

  it("follow from an address in any letter case, and from nothing that is not one", () => {
    expect(playerNameOf(ADDRESS.toLowerCase() as any)).to.equal(playerNameOf(ADDRESS));
    expect(() => playerNameOf("0x12")).to.throw("address must be an address");
  });

  it("can stand in every league's log", () => {
    for (const league of LEAGUES) {
      const fighter = (id: number) => ({ id, ...starterTraits(id), bornAt: 0, heat: 0 });
      const squadOf = (center: number) => Array.from({ length: league.squadSize }, (_, wing) => fighter(center + wing));
      const battle: any = {
        startedAt: 0,
        entrants: [10, 20, 30, 40].map((id) => ({ squad: squadOf(id), tactics: 0 })),
      };
      const { entrants, log } = playBracket(league, battle, luckOf("0x01"), { log: true }).bouts[0];
      const sides = [battle.entrants[entrants[0]], battle.entrants[entrants[1]]] as const;
      const text = log.map((event) => league.narrate(event, sides, fullNameOf)).join(" ");
      for (const bot of sides.flatMap(({ squad }) => squad)) expect(text, league.rules).to.include(fullNameOf(bot));
    }
  });

  it("are short, and have no word twice and none of a module or a machine", () => {
    const taken = [...MODULES.map(({ name }) => name), ...MACHINES.flatMap((_, id) => machineNameOf(id).split(" "))];
    for (const words of Object.values(NAME_WORDS).map((lists) => [...lists.flat(), ...new Set(taken)])) {
      expect(words.filter((word, place) => words.indexOf(word) !== place)).to.deep.equal([]);
    }
    expect(NAMES.filter((name) => name.join(" ").length > 20)).to.deep.equal([]);
  });

  it("are on no list of profanity, in any combination, whole or in part, apart or run together", () => {
    const listed = new Set([...Object.keys(cuss), ...Object.values(naughtyWords).flat()].map((it) => it.toLowerCase()));
    const matcher = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
    const runsOf = (name: string[]) =>
      name.flatMap((_, from) => name.slice(from).map((_, more) => name.slice(from, from + more + 1)));
    const phrases = new Set(NAMES.flatMap(runsOf).flatMap((run) => [run.join(" "), run.join("")]));
    const offends = (phrase: string) => listed.has(phrase.toLowerCase()) || matcher.hasMatch(phrase);
    expect(["Dirty Sanchez", "JollyFucker"].every(offends)).to.equal(true);
    expect([...phrases].filter(offends)).to.deep.equal([]);
  });
});
