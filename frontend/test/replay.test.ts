import { expect } from "chai";
import { type BattleInputs, classic, drawLots, type Entrant, luckOf, playBracket, starterTraits } from "#rules";
import { type Staging, timelineOf, wholePoints } from "../src/replay/staging.ts";

const inOneBeat: Staging = (events) => [{ duration: 1, events, scene: () => null }];
const twin = (id: number): Entrant => ({ squad: [{ ...starterTraits(1), id, bornAt: 0, heat: 0 }], tactics: 0 });

describe("A replay of a level bout", () => {
  const seed = "0x01";
  const twins: BattleInputs = { startedAt: 0, entrants: [twin(1), twin(2), twin(3), twin(4)] };

  function firstResultIn(version: number) {
    const battle = drawLots(twins, seed, { version });
    const moments = timelineOf(
      classic,
      inOneBeat,
      battle,
      playBracket(classic, battle, luckOf(seed), { log: true }),
      false,
    );
    return moments.find(({ winner }) => winner !== undefined)!.lines.join();
  }

  it("says what decided it in that arena, and names the bot by its own number", () => {
    expect(firstResultIn(3)).to.match(/^\w+ \w+ #[1-4] wins a level bout by lot\.$/);
    expect(firstResultIn(2)).to.match(/^\w+ \w+ #[2-4] wins a level bout as the younger\.$/);
  });
});

describe("War's stage", () => {
  it("rounds as the log does, but never shows 0 for a unit that can still fight", () => {
    expect([213_040, 295_600, 1, 0, -5000].map(wholePoints)).to.deep.equal([213, 296, 1, 0, 0]);
  });
});
