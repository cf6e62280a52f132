import type { Rolls } from "../../rolls.ts";
import { BESTIARY, type Enemy, type MachineId } from "./bestiary.ts";
import { type EncounterEvent, fightEncounter, type Runner } from "./encounter.ts";

export const LINE_LENGTH = 5;

/** How far one bot got along the line. It survived if it has health left. */
export interface GauntletRun {
  readonly destroyed: number;
  readonly health: number;
  /** Overkill is not counted. */
  readonly dealt: number;
}

/** What each part of a run is worth in its score. Each outweighs all that the later ones can add. */
export const RUN_POINTS = { survival: 1_000_000_000, destroyed: 100_000_000, health: 10_000 } as const;

export function rollLine(rolls: Rolls): MachineId[] {
  return Array.from({ length: LINE_LENGTH }, () => rolls.int("enemy", 0, BESTIARY.length - 1));
}

/** With a log, it also appends the moves of each encounter that the bot reaches. */
export function runLine(runner: Runner, line: readonly Enemy[], rolls: Rolls, log?: EncounterEvent[][]): GauntletRun {
  let health = runner.bot.health;
  let destroyed = 0;
  let dealt = 0;
  for (const enemy of line) {
    log?.push([]);
    const result = fightEncounter(runner, enemy, health, rolls, log?.at(-1));
    health = result.health;
    dealt += enemy.health - result.enemyHealth;
    if (result.outcome === "destroyed") destroyed++;
    if (result.outcome === "fell") break;
  }
  return { destroyed, health, dealt };
}

export function scoreOfRun({ destroyed, health, dealt }: GauntletRun): number {
  const survival = health > 0 ? RUN_POINTS.survival : 0;
  return survival + destroyed * RUN_POINTS.destroyed + health * RUN_POINTS.health + dealt;
}

/** The run that a bout's score stands for. */
export function runOfScore(score: number): GauntletRun {
  return {
    destroyed: Math.floor((score % RUN_POINTS.survival) / RUN_POINTS.destroyed),
    health: Math.floor((score % RUN_POINTS.destroyed) / RUN_POINTS.health),
    dealt: score % RUN_POINTS.health,
  };
}
