import { expect } from "chai";
import { groupOf, matchTickets, spreadOf, weightOf } from "#rules";

const HOUR = 3600;
const at = (now: number) => ({ now, spreadStep: HOUR });

describe("The queue", () => {
  const a = { id: 1, league: 0, owner: "a", group: groupOf([weightOf({ wins: 10, losses: 2 })]), enteredAt: 0 };
  const b = { id: 2, league: 0, owner: "b", group: groupOf([weightOf({ wins: 8, losses: 10 })]), enteredAt: HOUR };

  it("groups a bot by half its weight, rounded down, and never below -2", () => {
    const weights = [-9, -5, -4, -3, -2, -1, 0, 1, 2, 3, 8];
    expect(weights.map((weight) => groupOf([weight]))).to.deep.equal([-2, -2, -2, -2, -1, -1, 0, 0, 1, 1, 4]);
  });

  it("groups a squad by a sixth of its summed weight", () => {
    const squads = [
      [2, 2, 1],
      [2, 2, 2],
      [0, 0, -1],
      [-6, -1, 0],
      [-9, -9, -9],
    ];
    expect(squads.map(groupOf)).to.deep.equal([0, 1, -1, -2, -2]);
  });

  it("widens a spread by one group each way for every full step, down to -2", () => {
    const spreads = (ticket: typeof a, hours: number[]) =>
      hours.map((hour) => spreadOf(ticket, at(hour * HOUR))).map(({ low, high }) => `${low}..${high}`);
    expect(spreads(a, [0, 1, 2, 3])).to.deep.equal(["4..4", "3..5", "2..6", "1..7"]);
    expect(spreads(b, [1, 2, 3])).to.deep.equal(["-1..-1", "-2..0", "-2..1"]);
    expect(spreadOf(a, at(HOUR - 1))).to.deep.equal({ low: 4, high: 4 });
  });

  it("lets two tickets meet from the second at which their spreads touch", () => {
    const queue = [a, b, { ...a, id: 3, owner: "c" }, { ...b, id: 4, owner: "d" }];
    expect(matchTickets(queue, at(3 * HOUR - 1))).to.have.length(0);
    expect(matchTickets(queue, at(3 * HOUR))[0].map(({ id }) => id)).to.deep.equal([1, 3, 2, 4]);
  });
});
