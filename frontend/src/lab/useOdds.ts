import type { BattleInputs, EntrantOdds, Four, League } from "#rules";
import { type Simulation, useSimulation } from "./useSimulation.ts";

/**
 * Each entrant's odds over 10,000 brackets, worked out off the main thread. The battle is compared by value, so it
 * needs no memo, but a `startedAt` that ticks would start the work again with every tick.
 */
export function useOdds(league: League, battle: BattleInputs | undefined): Simulation<Four<EntrantOdds>> {
  return useSimulation("odds", battle && { rules: league.rules, battle });
}
