import { expect } from "chai";
import { zeroAddress } from "viem";
import { latestRound, PUBLIC_PARAMETERS, QUICKNET } from "#client";
import { MEMORY_SECONDS } from "../src/head.ts";
import { lookoutFor, overdueWork, planOf, type Situation } from "../src/plan.ts";
import { waitsOf } from "../src/waits.ts";

const NOW = QUICKNET.genesisTime + 3_000_000;
const LEAGUES = ["classic/1", "classic/99"].map((rules, id) => ({ id, rules, open: id === 0 }) as any);

const ticket = (id: number, more = {}): any => ({
  id,
  owner: `0x${id}`,
  league: 0,
  group: 0,
  enteredAt: NOW,
  mode: "live",
  ...more,
});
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
    keeper: { admitted: true, bond: PUBLIC_PARAMETERS.bond, bondLockedUntil: 0 },
    queue: four(1),
    open: [battle(1, -3), battle(2, 0), battle(3, 3)],
    lag: 0,
    ...changes,
  };
}

function planned(...args: Parameters<typeof situation>) {
  const { settle, starts, nextAt, problems } = planOf(situation(...args));
  return {
    settle: settle.map(({ id }) => id),
    start: starts.map(([{ id }, rival]) => (rival ? id : `echo ${id}`)),
    nextAt,
    problems: problems.map(({ code }) => code),
  };
}

describe("the plan", () => {
  const usual = { settle: [1, 2], start: [1], nextAt: NOW + 3, problems: [] };

  it("settles what is due by the chain's time, starts every foursome, and knows when there is more", () => {
    expect(planned()).to.deep.equal(usual);
  });

  it("starts against echoes a ticket that wants to fight now, and one whose patience is over", () => {
    const patient = (id: number, waited: number) => ticket(id, { mode: "patient", enteredAt: NOW - waited });
    const queue = [ticket(1, { enteredAt: 0 }), patient(2, 300), patient(3, 299), ...four(4, { mode: "now" })];
    expect(planned({ queue }).start).to.deep.equal([2, 4, 5, 6, 7].map((id) => `echo ${id}`));
    expect(planned({ queue, lag: 21 })).to.deep.include({ start: [], problems: ["clock-lag"] });
    expect(planned({ queue }, { paused: true }).start).to.deep.equal([]);
  });

  it("prefers a live foursome to echoes", () => {
    const overdue = { mode: "patient", enteredAt: NOW - 400 };
    expect(planned({ queue: [...four(1, overdue), ticket(5, overdue)] }).start).to.deep.equal([1, "echo 5"]);
  });

  it("goes by rounds, not by ids", () => {
    const open = [battle(1, 900), battle(2, 0), battle(3, 6), battle(4, -3)];
    expect(planned({ open })).to.deep.include({ settle: [4, 2], nextAt: NOW + 6 });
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
    const { keeper } = situation();
    const idle = { settle: [], start: [], nextAt: undefined };
    expect(planned({ keeper: { ...keeper, admitted: false } })).to.deep.equal({
      ...idle,
      problems: ["not-keeper"],
    });
    expect(planned({ keeper: { ...keeper, bond: keeper.bond - 1n } })).to.deep.equal({
      ...idle,
      problems: ["small-bond"],
    });
  });

  it("warns of a league that it does not know until that is closed, and serves the rest", () => {
    const { queue, open } = situation();
    const mixed = { queue: [...four(11, { league: 1 }), ...queue], open: [battle(9, -9, 1), ...open] };
    expect(planned(mixed)).to.deep.equal(usual);
    const leagues = LEAGUES.map((league) => ({ ...league, open: true }));
    expect(planned(mixed, { leagues })).to.deep.equal({ ...usual, problems: ["idle-unknown-league"] });
  });
});

describe("the lookout between passes", () => {
  function lookout(changes: Partial<Situation>, overview = {}) {
    const seen = situation({ queue: [], open: [], ...changes }, overview);
    const isDue = lookoutFor(seen);
    return (seconds: number, lag = 0) => isDue({ overview: { ...seen.overview, time: NOW + seconds }, lag });
  }
  const patient = ticket(1, { mode: "patient" });
  const { patience } = PUBLIC_PARAMETERS;

  it("sees a start from the very second at which patience ends", () => {
    const isDue = lookout({ queue: [patient] });
    expect([0, patience - 1, patience].map((seconds) => isDue(seconds))).to.deep.equal([false, false, true]);
  });

  it("sees spreads meet beyond the keeper's memory", () => {
    const isDue = lookout({ queue: [ticket(1, { group: 2 }), ticket(2), ticket(3), ticket(4)] });
    expect([MEMORY_SECONDS, 3599, 3600].map((seconds) => isDue(seconds))).to.deep.equal([false, false, true]);
  });

  it("sees a round come due, by the chain's clock or by its lag", () => {
    const isDue = lookout({ open: [battle(1, 30)] });
    expect([isDue(29), isDue(30), isDue(20, 10)]).to.deep.equal([false, true, true]);
  });

  it("sees no start in a pause, and none until a lagging clock has caught up", () => {
    expect(lookout({ queue: [patient] }, { paused: true })(patience)).to.equal(false);
    const isDue = lookout({ queue: four(1), lag: 21 });
    expect([isDue(0, 21), isDue(1)]).to.deep.equal([false, true]);
  });

  it("reads no ticket after its first answer, until one can start", () => {
    let reads = 0;
    const counted = new Proxy(patient, { get: (target, key) => (reads++, target[key]) });
    const isDue = lookout({ queue: [counted] });
    isDue(0);
    reads = 0;
    expect([isDue(patience - 1), reads]).to.deep.equal([false, 0]);
    expect([isDue(patience), reads > 0]).to.deep.equal([true, true]);
  });
});

describe("overdue work", () => {
  function overdue(seconds: number, changes: Partial<Situation> = {}, paused = false) {
    const { starts, battles } = overdueWork(situation(changes, { time: NOW + seconds, paused }));
    return [...[4, 1].map((size) => starts.filter(({ length }) => length === size).length), battles.length];
  }
  const queue = [...four(1), ticket(5, { mode: "now" }), ticket(6, { mode: "patient" }), ticket(7)];

  it("is what has waited for the whole grace period, and in a pause only battles", () => {
    expect([overdue(899, { queue }), overdue(900, { queue }), overdue(900, { queue }, true)]).to.deep.equal([
      [0, 0, 1],
      [1, 1, 2],
      [0, 0, 2],
    ]);
  });

  it("counts a patient ticket from the end of its patience", () => {
    const due = PUBLIC_PARAMETERS.patience + 900;
    expect([due - 1, due].map((seconds) => overdue(seconds, { queue })[1])).to.deep.equal([1, 2]);
  });

  it("counts a foursome from when its spreads met", () => {
    const apart = { queue: [ticket(1, { group: 2 }), ticket(2), ticket(3), ticket(4)], open: [] };
    expect([4499, 4500].map((seconds) => overdue(seconds, apart)[0])).to.deep.equal([0, 1]);
  });
});

describe("why tickets wait", () => {
  const waits = (...args: Parameters<typeof situation>) => waitsOf(situation(...args), planOf(situation(...args)));
  const reasons = (...args: Parameters<typeof situation>) =>
    waits(...args).tickets.map(({ id, reason }) => `${id}: ${reason}`);

  it("counts only the rivals that older tickets leave", () => {
    expect(reasons({ queue: [...four(1), ticket(5), ticket(6, { league: 1 })] })).to.deep.equal([
      "5: its league needs 3 more owners",
      "6: its league's Referee is neither known nor trusted",
    ]);
  });

  it("names the time at which spreads meet, or what holds the keeper", () => {
    const queue = [ticket(1, { group: 2 }), ticket(2), ticket(3), ticket(4)];
    expect(reasons({ queue })[0]).to.equal("1: its spread meets three rivals' in 3600 s");
    expect(reasons({}, { paused: true })[0]).to.equal("1: it has rivals, but the arena is paused");
  });

  it("tells of echoes, and counts no ticket that wants them now as a rival", () => {
    const queue = [ticket(1, { mode: "patient", enteredAt: NOW - 100 }), ticket(2, { mode: "now" })];
    expect(reasons({ queue }, { paused: true })).to.deep.equal([
      "1: its league needs 3 more owners, or it fights echoes in 200 s",
      "2: it can fight echoes, but the arena is paused",
    ]);
  });

  it("explains the oldest fifty, and counts them all", () => {
    const queue = Array.from({ length: 500 }, (_, id) => ticket(id, { owner: "0x1" }));
    const { count, tickets } = waits({ queue });
    expect([count, tickets.length, tickets.at(-1)!.id]).to.deep.equal([500, 50, 49]);
  });
});
