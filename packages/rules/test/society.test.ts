import { expect } from "chai";
import * as rules from "#rules";
import { adviceOf, bestModules } from "../../../scripts/balance/society/advice.ts";
import { Arena, TERMS } from "../../../scripts/balance/society/arena.ts";
import { harvestOf, PLANS } from "../../../scripts/balance/society/farming.ts";
import { measureSociety } from "../../../scripts/balance/society/index.ts";
import { laddersOf } from "../../../scripts/balance/society/ladders.ts";
import { KINDS } from "../../../scripts/balance/society/players.ts";
import { simulate, type Society } from "../../../scripts/balance/society/simulate.ts";
import {
  farmingFinding,
  ladderFindings,
  outcomesOf,
  resultOf,
  titleFindings,
} from "../../../scripts/balance/society/targets.ts";

const SETTING = { leagues: rules.NEWEST_LEAGUES, prices: TERMS, days: 15, scale: 0.1, seed: 1 };

const sum = (values: readonly number[]) => values.reduce((a, b) => a + b, 0);

describe("The simulated society", () => {
  let society: Society;
  before(() => (society = simulate(SETTING)));

  it("has 500 players, and 50 newcomers", () => {
    expect(sum(Object.values(KINDS).map(({ count }) => count))).to.equal(500 + KINDS.newcomer.count);
    expect(KINDS.newcomer).to.include({ count: 50, joinsOnDay: 60 });
  });

  it("holds each bot that was bought, won or forged, and not melted, once", () => {
    const { bought, won, forged } = society.arena.counts;
    const ids = society.players.flatMap(({ bots }) => bots.map(({ id }) => id));
    expect(forged).to.be.above(50);
    expect(won).to.equal(outcomesOf(society).filter((outcome) => outcome.won).length);
    expect(ids).to.have.length(bought + won + forged - 3 * forged);
    expect(new Set(ids).size).to.equal(ids.length);
    expect(sum(society.supply.at(-1)!)).to.equal(ids.length);
  });

  it("has a battle or a place in the queue for each fee that was paid", () => {
    const { arena, players } = society;
    const tickets = [...arena.battles.flatMap((battle) => battle.tickets), ...arena.queue];
    expect(players.reduce((total, { spent }) => total + spent, 0n)).to.equal(
      BigInt(tickets.length) * TERMS.entryFee +
        BigInt(arena.counts.bought) * TERMS.starterPrice +
        BigInt(arena.counts.forged) * TERMS.forgePrice,
    );
    expect(new Set(tickets.map(({ entry }) => entry)).size).to.equal(tickets.length);
  });

  it("starts each ticket as its mode says, and rests each bot", () => {
    const outcomes = outcomesOf(society);
    const modes = (live: boolean) => new Set(outcomes.flatMap((it) => (it.live === live ? it.ticket.entry.mode : [])));
    expect(modes(true)).to.have.all.keys("live", "patient");
    expect(modes(false)).to.have.all.keys("now", "patient");
    const restsUntil = new Map<number, number>();
    for (const { ticket, live, waited } of outcomes) {
      if (ticket.entry.mode === "patient" && !live) expect(waited).to.equal(TERMS.patience);
      for (const { id, heat } of ticket.squad) {
        expect(ticket.enteredAt).to.be.at.least(restsUntil.get(id) ?? 0);
        restsUntil.set(id, rules.cooldownAfter(heat, ticket.enteredAt + waited, TERMS).readyAt);
      }
    }
  });

  it("fights on inside the dispute window, for whole evenings, and with wallets that are new", () => {
    const tickets = outcomesOf(society).map(({ ticket }) => ticket);
    const isSoon = (earlier: { enteredAt: number }, later?: { enteredAt: number }) =>
      later !== undefined && later.enteredAt - earlier.enteredAt < TERMS.disputeWindow;
    const byBot = [...Map.groupBy(tickets, ({ id }) => id).values()];
    expect(byBot.some((own) => own.some((ticket, at) => isSoon(ticket, own[at + 4])))).to.equal(true);

    const feeders = tickets.flatMap(({ person, owner }) =>
      person.kind === KINDS.freshWallets && owner !== person.name ? owner : [],
    );
    expect(feeders).to.have.length.above(100);
    expect(new Set(feeders).size).to.be.above(0.9 * feeders.length);
  });

  it("holds a reward and locks its winner until the window closes, and fills a pool only with results", () => {
    const arena = new Arena([rules.classic], TERMS, 1);
    const owner = { name: "owner", bots: [], spent: 0n };
    const fighters = arena.buy(owner, 40);
    for (const bot of fighters) {
      arena.enter(owner, { league: rules.classic, bots: [bot], tactics: 0, mode: "now", wallet: owner.name });
    }
    arena.pass(0);
    expect(arena.battles.flatMap(({ wallets }) => wallets.slice(1))).not.to.include(owner.name);
    const states = () => [fighters[0], owner.bots[40]].map((bot) => [arena.isReady(bot), arena.isFree(bot)].join());
    arena.pass(TERMS.margin + TERMS.cooldownMinute - 1);
    expect(states()).to.deep.equal(["false,false", "false,false"]);
    arena.pass(1);
    expect(states()).to.deep.equal(["true,false", "false,false"]);
    arena.pass(TERMS.disputeWindow - TERMS.cooldownMinute);
    expect(states()).to.deep.equal(["true,true", "true,true"]);
  });

  it("forges the best bot that the Forge allows", () => {
    const arena = new Arena([], TERMS, 1);
    const byModule = rules.MODULES.map(() => arena.rolls.take(10));
    const advice = adviceOf(byModule, 0);
    const parent = () => ({
      generation: 3,
      modules: arena.rolls.oneOf([rules.takeCommonModules, rules.takeRewardModules])(arena.rolls),
    });
    for (let run = 0; run < 100; run++) {
      const parents = [parent(), parent(), parent()] as const;
      const modules = bestModules(parents, advice);
      expect(rules.forgeProblem(parents, modules)).to.equal(undefined);
      expect(advice.worthOf(modules)).to.be.closeTo(
        Math.max(...rules.forgeableBuilds(parents).map(advice.worthOf)),
        1e-9,
      );
    }
  });

  describe("misses a target", () => {
    it("in a league of pure luck", () => {
      const fight = ({ luck, index }: rules.BoutSetup) => {
        const scoreOf = (side: number) => luck.rolls(index, side).int("luck", 0, 999);
        return { scores: [scoreOf(0), scoreOf(1)] as const };
      };
      const setting = { leagues: [{ ...rules.classic, fight }], days: 66, scale: 0.1 };
      const { summary, chart } = measureSociety(1, setting, 1);
      expect(summary)
        .to.match(/Skilled.*MISSED/)
        .and.match(/correlation.*MISSED/);
      expect(summary).not.to.match(/(never forge|farmed).*MISSED/);
      expect(summary + chart).not.to.match(/NaN|Infinity|undefined/);
    });

    it("where the players that it protects lose", () => {
      const results = outcomesOf(society)
        .map(resultOf)
        .map((result, at) => (at % 7 === 0 ? { ...result, kind: KINDS.newcomer } : result));
      const verdictsIfLosing = (loser: object) => {
        const rigged = results.map((result) => ({ ...result, won: result.kind !== loser }));
        return titleFindings(rigged, SETTING.leagues).map(({ met }) => met);
      };
      expect(verdictsIfLosing(KINDS.newcomer)).to.deep.equal([false, true, true]);
      expect(verdictsIfLosing(KINDS.casual)).to.deep.equal([true, false, true]);
      expect(verdictsIfLosing(KINDS.skilled)).to.deep.equal([true, true, false]);
    });

    it("where entries are so cheap that farming pays", () => {
      const isMet = (entryFee: bigint) => {
        const setting = { ...SETTING, days: 90, prices: { ...TERMS, entryFee } };
        const harvests = PLANS.map((plan) => harvestOf(rules.classic, plan, setting));
        return farmingFinding(harvests, TERMS.starterPrice).met;
      };
      expect(isMet(TERMS.starterPrice)).to.equal(true);
      expect(isMet(TERMS.starterPrice / 5n)).to.equal(false);
    });

    it("on a ladder that counts titles", () => {
      const ladders = laddersOf(society.arena, 20).map(({ league, rungs }) => ({
        league,
        rungs: rungs.toSorted((a, b) => b.battlesWon - a.battlesWon),
      }));
      expect(ladderFindings(ladders)[0]).to.include({ met: false });
      expect(ladderFindings(ladders)[0]!.measured).to.match(/places \d, \d, \d$/);
    });
  });
});
