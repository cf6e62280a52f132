import type { BoutOutcome, BoutSetup, League, Side } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import { FIELD } from "../../luck.ts";
import { battleDays, dayCoefficient } from "./days.ts";
import { type EncounterEvent, runLine, type Runner, scoreOfRun } from "./encounter.ts";
import { type GauntletEvent, narrateGauntlet } from "./log.ts";
import { decodeTactics, GAUNTLET_TACTICS_COUNT } from "./tactics.ts";
import { gauntletStatsOf, gauntletWeekAt, machineOf, rollLine } from "./versions.ts";

export * from "./days.ts";
export * from "./encounter.ts";
export { type GauntletEvent, narrateEncounter } from "./log.ts";
export * from "./tables.ts";
export * from "./tactics.ts";
export * from "./versions.ts";

/** Both bots run the same line, each with its own rolls. A side's score is `scoreOfRun`. */
function fight(league: League, { battle, index, sides, luck }: BoutSetup, log?: GauntletEvent[]): BoutOutcome {
  const days = battleDays(battle);
  const runnerOf = (side: Side): Runner => ({
    bot: gauntletStatsOf(league, sides[side].squad[0]),
    tactics: decodeTactics(sides[side].tactics),
    coefficient: dayCoefficient(days),
  });
  const runners = [runnerOf(0), runnerOf(1)] as const;
  const line = rollLine(gauntletWeekAt(league, battle.startedAt), luck.rolls(index, FIELD));
  const enemies = line.map((machine) => machineOf(league, machine));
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

function gauntletVersion(rules: string): League<GauntletEvent> {
  const league: League<GauntletEvent> = {
    rules,
    key: "gauntlet",
    name: "Gauntlet",
    squadSize: 1,
    tacticsCount: GAUNTLET_TACTICS_COUNT,
    fight: (setup, log) => fight(league, setup, log),
    narrate: narrateGauntlet,
  };
  return league;
}

export const gauntlet: League<GauntletEvent> = gauntletVersion("gauntlet/1");
export const gauntlet2: League<GauntletEvent> = gauntletVersion("gauntlet/2");
