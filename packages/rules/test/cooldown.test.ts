import { expect } from "chai";
import { cooldownAfter, heatAt } from "#rules";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const times = { disputeWindow: HOUR, cooldownMinute: MINUTE };

/** What comes between a settle and its cooldown, and the rest that takes one from the heat. */
const VERSIONS = [
  { version: 1, delay: HOUR, step: DAY },
  { version: 2, delay: HOUR, step: DAY },
  { version: 3, delay: 0, step: 3 * HOUR },
  { version: undefined, delay: 0, step: 3 * HOUR },
];

for (const { version, delay, step } of VERSIONS) {
  describe(`Cooldowns in ${version ? `version ${version}` : "the newest version, if none is given,"}`, () => {
    const terms = { ...times, version };

    it(`climb the ladder one step a battle, from ${delay} s after the settle, and stay at its top`, () => {
      let cooldown = { heat: 0, readyAt: 0 };
      const steps = Array.from({ length: 15 }, () => {
        const now = cooldown.readyAt;
        cooldown = cooldownAfter(heatAt(cooldown, now, terms), now, terms);
        return cooldown.readyAt - now - delay;
      });
      expect(steps).to.deep.equal([
        ...[1, 2, 5, 10, 30].map((minutes) => minutes * MINUTE),
        ...[1, 2, 4, 8, 16].map((hours) => hours * HOUR),
        ...[1, 2, 4, 7, 7].map((days) => days * DAY),
      ]);
    });

    it(`lose one heat for each full ${step / HOUR} hours after their end, down to 0`, () => {
      const rests = [-5 * DAY, 0, step - 1, step, 2 * step, 3 * step, 400 * DAY];
      const heats = rests.map((rest) => heatAt({ heat: 3, readyAt: 10 * DAY }, 10 * DAY + rest, terms));
      expect(heats).to.deep.equal([3, 3, 3, 2, 1, 0, 0]);
    });

    it("scale the ladder and that rest together", () => {
      const quick = { ...terms, cooldownMinute: 1 };
      const cooldown = cooldownAfter(5, 100, quick);
      expect(cooldown).to.deep.equal({ heat: 6, readyAt: 160 + delay });
      expect([-1, 0].map((rest) => heatAt(cooldown, 160 + delay + step / MINUTE + rest, quick))).to.deep.equal([6, 5]);
    });
  });
}

describe("A new bot whose battles take a minute", () => {
  it("enters at minutes 0, 2, 5, 11, 22 and 53, and can do the same on the next day", () => {
    let cooldown = { heat: 0, readyAt: 0 };
    for (const day of [0, DAY]) {
      const minutes = [];
      for (let now = day; now < day + HOUR; now = cooldown.readyAt) {
        minutes.push((now - day) / MINUTE);
        cooldown = cooldownAfter(heatAt(cooldown, now, times), now + MINUTE, times);
      }
      expect(minutes).to.deep.equal([0, 2, 5, 11, 22, 53]);
    }
  });
});
