import { expect } from "chai";
import { zeroAddress } from "viem";
import { latestRound, PUBLIC_PARAMETERS, QUICKNET } from "#client";
import { planOf, type Situation, waitsOf } from "../src/plan.ts";

const NOW = QUICKNET.genesisTime + 3_000_000;
const LEAGUES = ["classic/1", "classic/99"].map((rules, id) => ({ id, rules, open: id === 0 }) as any);

const ticket = (id: number, more = {}): any => ({ id, owner: `0x${id}`, league: 0, group: 0, enteredAt: NOW, ...more });
const four = (first: number, more = {}) => [0, 1, 2, 3].map((place) => ticket(first + place, more));
const battle = (id: number, dueIn: number, league = 0): any => ({
  id,
  league,
  startedAt: NOW + dueIn - 30,
  round: latestRound(QUICKNET, NOW + dueIn),
});

function situation(changes: Partial<Situation> = {}, overview = {}): Situation {
  return {
    deployment: { parameters: PUBLIC_PARAMETERS, drand: QUICKNET },
    overview: { time: NOW, paused: false, leagues: LEAGUES, ...overview },
    address: zeroAddress,
    standing: { admitted: true, bond: PUBLIC_PARAMETERS.bond, bondLockedUntil: 0 },
    queue: four(1),
    open: [battle(1, -3), battle(2, 0), battle(3, 3)],
    lag: 0,
    ...changes,
  };
}

function planned(...args: Parameters<typeof situation>) {
  const { settle, start, nextAt, problems } = planOf(situation(...args));
  return {
    settle: settle.map(({ id }) => id),
    start: start.map(([{ id }]) => id),
    nextAt,
    problems: problems.map(({ code }) => code),
  };
}

describe("the plan", () => {
  const usual = { settle: [1, 2], start: [1], nextAt: NOW + 3, problems: [] };

  it("settles what is due by the chain's time, starts every foursome, and knows when there is more", () => {
    expect(planned()).to.deep.equal(usual);
  });

  it("settles but does not start while the arena is paused", () => {
    expect(planned({}, { paused: true })).to.deep.equal({ ...usual, start: [] });
  });

  it("settles but does not start once the chain's clock lags by two thirds of the margin", () => {
    const allDue = { ...usual, settle: [1, 2, 3], nextAt: undefined };
    expect(planned({ lag: 20 })).to.deep.equal(allDue);
    expect(planned({ lag: 21 })).to.deep.equal({ ...allDue, start: [], problems: ["clock-lag"] });
    expect(planned({ lag: 21, queue: [] }).problems).to.deep.equal([]);
  });

  it("settles what has come due since the newest block, and trusts that block over a clock that is behind", () => {
    expect([2, 3, -60].map((lag) => planned({ lag }).settle)).to.deep.equal([
      [1, 2],
      [1, 2, 3],
      [1, 2],
    ]);
  });

  it("does nothing without the role or the full bond", () => {
    const { standing } = situation();
    const idle = { settle: [], start: [], nextAt: undefined };
    expect(planned({ standing: { ...standing, admitted: false } })).to.deep.equal({
      ...idle,
      problems: ["not-keeper"],
    });
    expect(planned({ standing: { ...standing, bond: standing.bond - 1n } })).to.deep.equal({
      ...idle,
      problems: ["small-bond"],
    });
  });

  it("reports a league that it does not know, and serves the rest", () => {
    const { queue, open } = situation();
    const mixed = { queue: [...four(11, { league: 1 }), ...queue], open: [battle(9, -9, 1), ...open] };
    expect(planned(mixed)).to.deep.equal({ ...usual, problems: ["unknown-league"] });
    const leagues = LEAGUES.map((league) => ({ ...league, open: true }));
    expect(planned({}, { leagues })).to.deep.equal({ ...usual, problems: ["idle-unknown-league"] });
  });
});

describe("why tickets wait", () => {
  const reasons = (...args: Parameters<typeof situation>) =>
    waitsOf(situation(...args)).tickets.map(({ id, reason }) => `${id}: ${reason}`);

  it("counts only the rivals that older tickets leave", () => {
    expect(reasons({ queue: [...four(1), ticket(5), ticket(6, { league: 1 })] })).to.deep.equal([
      "5: its league needs 3 more owners",
      "6: this version does not know its league",
    ]);
  });

  it("names the time at which spreads meet, or what holds the keeper", () => {
    const queue = [ticket(1, { group: 2 }), ticket(2), ticket(3), ticket(4)];
    expect(reasons({ queue })[0]).to.equal("1: its spread meets three rivals' in 3600 s");
    expect(reasons({}, { paused: true })[0]).to.equal("1: it has rivals, but the arena is paused");
  });

  it("explains the oldest fifty, and counts them all", () => {
    const queue = Array.from({ length: 500 }, (_, id) => ticket(id, { owner: "0x1" }));
    const { count, tickets } = waitsOf(situation({ queue }));
    expect([count, tickets.length, tickets.at(-1)!.id]).to.deep.equal([500, 50, 49]);
  });
});
