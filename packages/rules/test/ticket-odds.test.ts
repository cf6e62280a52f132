import { expect } from "chai";
import * as rules from "#rules";

const { classic, gauntlet, hashWords, luckOf, playBracket, ticketOdds } = rules;
const OPTIONS = { runs: 4000, seed: 1 };
const BATTLES = 1000;
/** Three standard errors of the difference between the odds and the battles. */
const TOLERANCE = 0.05;

function bot(id: number, changes: Partial<rules.Fighter> = {}): rules.Fighter {
  return { ...rules.starterTraits(id), id, bornAt: 0, heat: 0, ...changes };
}

function ticketOf(league: rules.League, id: number, changes: Partial<rules.Fighter> = {}): rules.Echo {
  const [center, ...wings] = Array.from({ length: league.squadSize }, (_, seat) => bot(id + seat, changes));
  return { squad: [center, ...wings], tactics: rules.WILD_TACTICS % league.tacticsCount, startedAt: 0 };
}

function poolOf(echoes: rules.Echo[], floor = 4): rules.EchoPool {
  return { size: echoes.length, floor, echoes };
}

/** The share of titles in battles with real seeds. */
function titlesOf(league: rules.League, battleOf: (seed: rules.Hex, index: number) => rules.BattleInputs) {
  const seeds = Array.from({ length: BATTLES }, (_, index) => hashWords(index));
  const won = seeds.filter((seed, index) => playBracket(league, battleOf(seed, index), luckOf(seed)).champion === 0);
  return won.length / BATTLES;
}

function echoTitlesOf(league: rules.League, ticket: rules.Echo, { size, floor, echoes }: rules.EchoPool) {
  const setup = { ticket, poolSize: size, poolFloor: floor };
  return titlesOf(league, (seed) => rules.drawBattle(league, setup, rules.drawLuckOf(seed), (at) => echoes[at]).inputs);
}

describe("Exact odds", () => {
  const [a, b, c, d] = [1, 2, 3, 5].map((id) => ticketOf(classic, id));
  const battle = { startedAt: 0, entrants: [a, b, c, d] } as const;

  it("are in Classic, without lots, the shares of the seeds that give each seating", () => {
    const champions = Array.from({ length: 24 }, (_, seed) => {
      return playBracket(classic, battle, luckOf(`0x${seed.toString(16)}`)).champion;
    });
    const shares = [0, 1, 2, 3].map((entrant) => champions.filter((champion) => champion === entrant).length / 24);
    expect(shares.filter(Boolean)).to.have.length.above(1);
    const odds = rules.exactOdds(classic, battle, { version: 2 })!.map(({ champion }) => champion);
    expect(odds).to.deep.equal(shares.map((rate) => ({ rate, margin: 0 })));
    expect(ticketOdds(classic, a, { waiting: [b, c, d], strangers: [], version: 2 }, OPTIONS)).to.deep.equal(odds[0]);
  });

  it("do not exist in a league with rolls", () => {
    expect(rules.exactOdds(gauntlet, battle)).to.equal(undefined);
  });
});

describe("The odds of a ticket", () => {
  for (const league of rules.LEAGUES) {
    it(`match real draws from a ${league.rules} pool with weak echoes, its own echo and empty places`, () => {
      const ticket = ticketOf(league, 1);
      const pool = poolOf([ticket, ...[10, 20, 30, 40, 50].map((id) => ticketOf(league, id, { generation: 9 }))], 8);
      const { rate } = ticketOdds(league, ticket, pool, OPTIONS);
      expect(rate).to.be.closeTo(echoTitlesOf(league, ticket, pool), TOLERANCE);
      expect(rate).to.be.above(ticketOdds(league, ticket, poolOf([]), OPTIONS).rate + TOLERANCE);
    });
  }

  it("let a sample stand for a large pool, all the way to its end", () => {
    const ticket = ticketOf(classic, 1);
    const echoes = Array.from({ length: 4000 }, (_, at) =>
      ticketOf(classic, at + 2, { generation: at < 2000 ? 1 : 9 }),
    );
    const sample = { size: 4000, floor: 256, echoes: echoes.filter((_, place) => place % 10 === 0) };
    const titles = echoTitlesOf(classic, ticket, poolOf(echoes, 256));
    expect(ticketOdds(classic, ticket, sample, OPTIONS).rate).to.be.closeTo(titles, TOLERANCE);
  });

  for (const known of [0, 1, 2]) {
    it(`match live battles in which ${known} wait, and newcomers with starters take the other places`, () => {
      for (const id of [4, 5, 6]) {
        const ticket = ticketOf(classic, id);
        const waiting = [1, 2].slice(0, known).map((rival) => ticketOf(classic, rival));
        const titles = titlesOf(classic, (seed, index) => {
          const [a, b, c] = [...waiting, ...[10, 11, 12].map((first) => ticketOf(classic, first + 3 * index))];
          return rules.drawLots({ startedAt: 0, entrants: [ticket, a, b, c] }, seed);
        });
        expect(ticketOdds(classic, ticket, { waiting, strangers: [] }, OPTIONS).rate).to.be.closeTo(titles, TOLERANCE);
      }
    });
  }

  it("fall in an arena whose other bots are strong", () => {
    const strangers = Array.from({ length: 200 }, (_, index) => bot(index + 10, { generation: 0 }));
    const rivals = { waiting: [], strangers, version: 2 };
    expect(ticketOdds(classic, ticketOf(classic, 1), rivals, OPTIONS).rate).to.be.below(0.05);
  });
});

describe("A ranking by odds", () => {
  it("leads with the ticket that a full count of each would put first", () => {
    const against = poolOf([100, 101, 102, 103, 104, 105].map((id) => ticketOf(classic, id)));
    for (const count of [1, 2, 5, 60]) {
      const contenders = Array.from({ length: count }, (_, index) => ({
        ticket: ticketOf(classic, index + 1),
        against,
      }));
      const rates = contenders.map(({ ticket }) => ticketOdds(classic, ticket, against, OPTIONS).rate);
      const ranked = rules.rankByOdds(classic, contenders, OPTIONS);
      expect(ranked).to.have.members(contenders);
      expect(rates[contenders.indexOf(ranked[0])]).to.equal(Math.max(...rates));
    }
  });
});
