import type { BoutOutcome, BoutSetup, League, Side } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import { FIELD } from "../../luck.ts";
import { battleDays, dayCoefficient, machineOf } from "./bestiary.ts";
import { type EncounterEvent, rollLine, runLine, type Runner, scoreOfRun } from "./encounter.ts";
import { type GauntletEvent, narrateGauntlet } from "./log.ts";
import { gauntletStatsOf } from "./stats.ts";
import { decodeTactics, GAUNTLET_TACTICS_COUNT } from "./tactics.ts";

export * from "./bestiary.ts";
export * from "./encounter.ts";
export { type GauntletEvent, narrateEncounter } from "./log.ts";
export * from "./stats.ts";
export * from "./tactics.ts";

/** Both bots run the same line, each with its own rolls. A side's score is `scoreOfRun`. */
function fight({ battle, index, sides, luck }: BoutSetup, log?: GauntletEvent[]): BoutOutcome {
  const days = battleDays(battle);
  const runnerOf = (side: Side): Runner => ({
    bot: gauntletStatsOf(sides[side].squad[0]),
    tactics: decodeTactics(sides[side].tactics),
    coefficient: dayCoefficient(days),
  });
  const runners = [runnerOf(0), runnerOf(1)] as const;
  const line = rollLine(luck.rolls(index, FIELD));
  const enemies = line.map(machineOf);
  log?.push({ type: "opening", line, days, runners });

  const scoreOf = (side: Side): number => {
    const stages: EncounterEvent[][] = [];
    const run = runLine(runners[side], enemies, luck.rolls(index, side), log && stages);
    stages.forEach((moves, stage) => {
      log?.push(...moves.map((move) => ({ ...move, side, stage, machine: lookup(line, stage, "stage") })));
    });
    log?.push({ type: "finish", side, ...run });
    return scoreOfRun(run);
  };
  return { scores: [scoreOf(0), scoreOf(1)] };
}

export const gauntlet: League<GauntletEvent> = {
  rules: "gauntlet/1",
  key: "gauntlet",
  name: "Gauntlet",
  squadSize: 1,
  tacticsCount: GAUNTLET_TACTICS_COUNT,
  fight,
  narrate: narrateGauntlet,
};
