import { expect } from "chai";
import { keccak256, toHex } from "viem";
import * as rules from "../src/public.ts";
import { battleOf } from "./battles.ts";

const { classic, gauntlet, gauntlet2, war } = rules;
const OPTIONS = { runs: 400, seed: 1 };
const PAGE_TACTICS = rules.encodeTactics({ fleeBelow: 30, defendBelow: 0 });
const seedOf = (count: number) => keccak256(toHex(count));
const modulesOf = (...names: string[]) => names.map((name) => rules.MODULES.find((it) => it.name === name)!.id);

describe("botarena/rules", () => {
  it("gives every version by name and by its rules, and the newest of each", () => {
    expect(Object.values(rules)).to.include.members([...rules.LEAGUES]);
    for (const league of rules.LEAGUES) expect(rules.leagueByRules(league.rules)).to.equal(league);
    expect(rules.leagueByRules("unverified classic/1")).to.equal(undefined);
    expect(rules.NEWEST_LEAGUES).to.have.ordered.members([classic, gauntlet2, rules.war2]);
  });

  it("gives the page's tactics, which every call uses when they are left out", () => {
    expect([classic, gauntlet, gauntlet2, war].map(rules.defaultTactics)).to.deep.equal([
      0,
      PAGE_TACTICS,
      PAGE_TACTICS,
      0,
    ]);
    const { squad } = battleOf([]).entrants[0];
    const days = 100;
    const startedAt = days * 86_400;
    const wild = { size: 0, floor: 4, echoes: [] };
    const battleWith = (tactics?: number): any => ({ startedAt, entrants: Array(4).fill({ squad, tactics }) });
    for (const oddsWith of [
      (tactics?: number) => rules.bracketOdds(gauntlet2, battleWith(tactics), OPTIONS),
      (tactics?: number) => rules.playBracket(gauntlet2, battleWith(tactics), rules.luckOf(seedOf(1)), { log: true }),
      (tactics?: number) => rules.ticketOdds(gauntlet2, { squad, tactics, startedAt }, wild, OPTIONS),
      (tactics?: number) =>
        rules.judgeBuild(gauntlet2, { squad, tactics }, { generation: 3, startedAt, days }, OPTIONS),
    ]) {
      expect(oddsWith()).to.deep.equal(oddsWith(PAGE_TACTICS)).and.not.deep.equal(oddsWith(0));
    }
  });

  it("rates the War that new arenas play", () => {
    const bots = [1, 2, 3, 4].map(rules.starterTraits);
    const [newest, first] = [rules.NEWEST_LEAGUES[2]!, war].map((league) => rules.warRatingsOf(league));
    const rate = ({ rateBot, rateSquad, bestSquads }: rules.WarRatings) => [
      rateBot(bots[0]!),
      rateSquad(bots.slice(1)),
      bestSquads(bots),
    ];
    expect(rate(rules)).to.deep.equal(rate(newest!)).and.not.deep.equal(rate(first!));
  });

  it("leaves out of every foursome a ticket that wants echoes now", () => {
    const queue = [1, 2, 3, 4].map((id) => ({ id, owner: `0x${id}`, league: 0, group: 0, enteredAt: 0 }));
    const withHasty = queue.with(3, { ...queue[3]!, mode: "now" } as (typeof queue)[0]);
    const clock = { now: 0, spreadStep: 1 };
    expect([queue, withHasty].map((tickets) => rules.matchTickets(tickets, clock).length)).to.deep.equal([1, 0]);
    expect(rules.waitOf(queue[0]!, withHasty, clock)).to.deep.equal({ for: "owners", missing: 1 });
  });

  it("gives the stats with which a bot runs each version's Gauntlet, and the week of its line", () => {
    const battle = battleOf([], { startedAt: 1_800_000_000 });
    const bot = battle.entrants[0].squad[0];
    for (const league of [gauntlet, gauntlet2]) {
      const [opening] = rules.playBracket(league, battle, rules.luckOf(seedOf(1)), { log: true }).bouts[0].log;
      expect(opening).to.have.deep.nested.property("runners[0].bot", rules.gauntletStatsOf(league, bot));
    }
    const week = rules.gauntletWeekAt(gauntlet2, battle.startedAt);
    expect(rules.gauntletWeekAt(gauntlet2, week.endsAt - 1)).to.deep.equal(week);
    expect(rules.gauntletWeekAt(gauntlet2, week.endsAt).machines).not.to.deep.equal(week.machines);
  });

  it("gives the odds of the rewards that are rolled", () => {
    const fighters = [1, 2, 3, 4].map(rules.starterTraits);
    const rolled = Array.from({ length: 2000 }, (_, count) => rules.rollReward(seedOf(count), fighters).generation);
    const odds = rules.rewardOdds(fighters);
    expect(odds).to.have.length(10);
    odds.forEach((chance, generation) =>
      expect(rolled.filter((it) => it === generation).length / rolled.length).to.be.closeTo(chance, 0.03),
    );
  });

  it("tells what a verdict adds to each record", () => {
    // Entrant 0 beats 1, 3 beats 2, and 3 wins the final.
    expect([0, 1, 2, 3].map((entrant) => rules.recordOf(0, 0b110, entrant))).to.deep.equal([
      { wins: 1, losses: 1 },
      { wins: 0, losses: 1 },
      { wins: 0, losses: 1 },
      { wins: 2, losses: 0 },
    ]);
  });

  it("finds a build for a pool, the parents that forge it, and its odds there", () => {
    const modules = modulesOf("Dome", "Boiler", "Claws", "Treads", "Antenna", "Hammer", "Cyclops");
    const { entrants } = battleOf([11, 12, 13, 14].map((id) => ({ id, modules })));
    const pool = { size: 4, floor: 4, echoes: entrants.map((entrant) => ({ ...entrant, startedAt: 0 })) };
    const setting = { generation: 3, startedAt: 0, rivals: pool.echoes };
    const { entrant, win } = rules.bestBuild(classic, setting, OPTIONS);
    expect([win.rate, rules.judgeBuild(classic, entrant, setting, OPTIONS).rate]).to.deep.equal([1, 1]);
    expect(rules.judgeBuild(classic, { squad: [{ modules }] }, setting, OPTIONS).rate).to.equal(0.5);
    expect(rules.ticketOdds(classic, { ...entrant, startedAt: 0 }, pool, OPTIONS).rate).to.equal(1);

    const best = entrant.squad[0].modules;
    const halves = [0, 1].map((half) => best.map((id, slot) => (slot % 2 === half ? id : modules[slot]!)));
    const bots = [modules, ...halves].map((modules) => ({ generation: 3, modules }));
    const parents = rules.findParents(bots, best)!;
    expect(rules.forgeableBuilds(parents)).to.deep.include(best);
    expect(rules.forgeTraits(parents, best)).to.deep.equal({ generation: 2, modules: best });
    expect(rules.findParents(bots.slice(1), best)).to.equal(undefined);
  });
});
