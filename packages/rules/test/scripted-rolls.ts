import { expect } from "chai";
import type { Luck, Rolls } from "#rules";

/** A draw's name and the value that it gives. With a range, the rules must also ask for exactly that range. */
export type Draw = readonly [name: string, value: number, range?: readonly [low: number, high: number]];

/** Runs `play` on these draws. It fails if one is out of order, out of range, missing or left unused. */
export function withRolls<Result>(script: readonly Draw[], play: (rolls: Rolls) => Result): Result {
  return withLuck([script], (luck) => play(luck.rolls(0, 0)));
}

/** The same for a whole bout, with a script for each stream: side 0, side 1 and the field. */
export function withLuck<Result>(scripts: readonly (readonly Draw[])[], play: (luck: Luck) => Result): Result {
  const streams = scripts.map((script) => [...script]);
  const result = play({ seating: 0, rolls: (_bout, side) => scriptedRolls(streams[side] ?? []) });
  expect(streams.flat(), "unused draws").to.deep.equal([]);
  return result;
}

function scriptedRolls(rest: Draw[]): Rolls {
  return {
    int(name, low, high) {
      const draw = rest.shift();
      if (!draw) expect.fail(`The script has ended, but the rules draw "${name}".`);
      const [scripted, value, range] = draw;
      expect(name, "the next draw").to.equal(scripted);
      if (range) expect([low, high], `the range of "${name}"`).to.deep.equal(range);
      expect(value, `the draw "${name}"`).to.be.within(low, high);
      return value;
    },
  };
}
