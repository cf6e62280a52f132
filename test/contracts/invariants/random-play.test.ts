import { expect } from "chai";
import { NEWEST_LEAGUES } from "#rules";
import { fromEnvironment, SEED } from "../differential/cases.ts";
import { range, rulesOf } from "../support/play.ts";
import { ACTIONS } from "./actions.ts";
import { INVARIANTS } from "./invariants.ts";
import { NAMED_ERRORS_ONLY, playRun, type Run } from "./run.ts";
import { fightersOf, history, setStage, type State } from "./state.ts";
import { WHAT_IFS } from "./what-ifs.ts";

const RUNS = fromEnvironment("RUNS", 14);
/** A rule at whose first breach the play stops. */
const UNTIL = process.env.UNTIL_BROKEN ?? "";

describe("In random play by honest and dishonest actors", () => {
  const runs: Run[] = [];

  before(async function () {
    this.timeout(0);
    const restore = await setStage();
    for (const seed of range(SEED, RUNS)) {
      await restore();
      runs.push(await playRun(seed, UNTIL));
      if (runs.at(-1)!.breaches.has(UNTIL)) break;
    }
  });

  for (const rule of [...[...INVARIANTS, ...WHAT_IFS].map(({ name }) => name), NAMED_ERRORS_ONLY]) {
    it(rule, () => {
      const breach = runs.find(({ breaches }) => breaches.has(rule))?.breaches.get(rule);
      if (breach) throw breach;
    });
  }

  describe("the runs reach", () => {
    it("every action", () => {
      expect([...new Set(runs.flatMap(({ done }) => [...done]))]).to.have.members(Object.keys(ACTIONS));
    });

    for (const league of NEWEST_LEAGUES) {
      it(`${league.name} battles of both kinds that are settled, overturned, resolved and voided`, () => {
        const battles = runs.flatMap(({ end }) => end.battles).filter((battle) => rulesOf(battle.league) === league);
        for (const kind of [battles.filter(({ echo }) => echo), battles.filter(({ echo }) => !echo)]) {
          expect(kind.map(({ status }) => status)).to.include.members(["settled", "overturned", "resolved", "voided"]);
        }
      });
    }

    it("disputes after a fighter has entered again", () => {
      const isLate = ({ events, battles }: State, at: number, id: number) =>
        events
          .slice(
            events.findIndex((event) => event.eventName === "BattleSettled" && event.args.battleId === id),
            at,
          )
          .some((event) => event.eventName === "Entered" && fightersOf(battles[id - 1]).includes(event.args.ticket));
      const late = runs.flatMap(({ end }) =>
        end.events.filter(
          (event, at) => event.eventName === "BattleOverturned" && isLate(end, at, event.args.battleId),
        ),
      );
      expect(late).not.to.have.length(0);
    });

    it("disputes that mint a reward and disputes that burn one", () => {
      const changes = runs.flatMap(({ end }) =>
        history(end, "BattleOverturned").map(({ battleId, reward }) => {
          const lie = history(end, "BattleSettled").find((settled) => settled.battleId === battleId)!;
          return Math.sign(reward) - Math.sign(lie.reward);
        }),
      );
      expect(changes).to.include.members([1, -1]);
    });
  });
});
