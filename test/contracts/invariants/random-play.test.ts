import { expect } from "chai";
import { LEAGUES } from "#rules";
import { fromEnvironment, SEED } from "../differential/cases.ts";
import { range, rulesOf } from "../support/play.ts";
import { ACTIONS } from "./actions.ts";
import { INVARIANTS } from "./invariants.ts";
import { NAMED_ERRORS_ONLY, playRun, type Run } from "./run.ts";

const RUNS = fromEnvironment("RUNS", 12);

describe("In random play by honest and dishonest actors", () => {
  const runs: Run[] = [];

  before(async function () {
    this.timeout(0);
    for (const seed of range(SEED, RUNS)) runs.push(await playRun(seed));
  });

  for (const rule of [...INVARIANTS.map(({ name }) => name), NAMED_ERRORS_ONLY]) {
    it(rule, () => {
      const breach = runs.find(({ breaches }) => breaches.has(rule))?.breaches.get(rule);
      if (breach) throw breach;
    });
  }

  describe("the runs reach", () => {
    it("every action", () => {
      expect([...new Set(runs.flatMap(({ done }) => [...done]))]).to.have.members(Object.keys(ACTIONS));
    });

    for (const league of LEAGUES) {
      it(`${league.name} battles that are settled, overturned, resolved and voided`, () => {
        const battles = runs.flatMap(({ end }) => end.battles).filter((battle) => rulesOf(battle.league) === league);
        expect(battles.map(({ status }) => status)).to.include.members(["settled", "overturned", "resolved", "voided"]);
      });
    }
  });
});
