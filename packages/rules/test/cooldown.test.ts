import { expect } from "chai";
import { cooldownAfter, heatAt } from "#rules";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const times = { disputeWindow: HOUR, cooldownMinute: MINUTE };

describe("Cooldowns", () => {
  it("climb the ladder one step a battle, after the dispute window, and stay at its top", () => {
    let cooldown = { heat: 0, readyAt: 0 };
    const steps = Array.from({ length: 15 }, () => {
      const now = cooldown.readyAt;
      cooldown = cooldownAfter(heatAt(cooldown, now, times), now, times);
      return cooldown.readyAt - now - HOUR;
    });
    expect(steps).to.deep.equal([
      ...[1, 2, 5, 10, 30].map((minutes) => minutes * MINUTE),
      ...[1, 2, 4, 8, 16].map((hours) => hours * HOUR),
      ...[1, 2, 4, 7, 7].map((days) => days * DAY),
    ]);
  });

  it("lose one heat for each full day after their end, down to 0", () => {
    const rests = [-5 * DAY, 0, DAY - 1, DAY, 2 * DAY, 3 * DAY, 400 * DAY];
    const heats = rests.map((rest) => heatAt({ heat: 3, readyAt: 10 * DAY }, 10 * DAY + rest, times));
    expect(heats).to.deep.equal([3, 3, 3, 2, 1, 0, 0]);
  });

  it("scale the ladder and the day together", () => {
    const quick = { disputeWindow: 10, cooldownMinute: 1 };
    const cooldown = cooldownAfter(5, 100, quick);
    expect(cooldown).to.deep.equal({ heat: 6, readyAt: 170 });
    expect([1439, 1440].map((rest) => heatAt(cooldown, 170 + rest, quick))).to.deep.equal([6, 5]);
  });
});
