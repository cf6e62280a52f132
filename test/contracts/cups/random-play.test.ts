import { expect } from "chai";
import { cupStageOf } from "#client";
import { fromEnvironment, SEED } from "../differential/cases.ts";
import { deployment } from "./chain.ts";
import { COVERED, ENDS, NAMED, ONCE, Play, VIEWS } from "./random-play.ts";

const RUNS = fromEnvironment("RUNS", 8);
/** A rule at whose first breach the play stops. */
const UNTIL = process.env.UNTIL_BROKEN ?? "";

describe("In random play of cups", () => {
  const plays: Play[] = [];

  before(async function () {
    this.timeout(0);
    for (let seed = SEED; seed < SEED + RUNS && !plays.at(-1)?.breaches.has(UNTIL); seed++) {
      plays.push(new Play(seed));
      await plays.at(-1)!.run();
    }
  });

  for (const rule of [COVERED, ENDS, ONCE, VIEWS, NAMED]) {
    it(rule, () => {
      const breach = plays.find(({ breaches }) => breaches.has(rule))?.breaches.get(rule);
      if (breach) throw breach;
    });
  }

  it("the runs reach every action and every ending", () => {
    const actions = [
      "host",
      "enter",
      "change",
      "leave",
      "open",
      "draw",
      "judge",
      "callOff",
      "giveUp",
      "withdraw",
      "pause",
    ];
    expect(plays.flatMap(({ done }) => [...done])).to.include.members(actions);
    const endings = plays.flatMap(({ folded }) =>
      [...folded.values()].map(
        (cup) => cupStageOf(deployment, cup, 0).calledOff ?? `won in ${Math.min(cup.verdicts.length, 2)}`,
      ),
    );
    const expected = ["won in 0", "won in 1", "won in 2", "too-few-entries", "cancelled", "no-legal-entry", "no-round"];
    expect([...new Set(endings)]).to.have.members(expected);
  });
});
