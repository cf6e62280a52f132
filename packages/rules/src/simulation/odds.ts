import { type EntrantIndex, playBracket } from "../bracket.ts";
import type { BattleInputs, Four, League } from "../league.ts";
import { simulatedLuck } from "../luck.ts";
import { type Estimate, estimate, repeatRuns, type SimulationOptions } from "./runs.ts";

export interface EntrantOdds {
  /** It wins the battle. */
  readonly champion: Estimate;
  /** It wins its semifinal. */
  readonly finalist: Estimate;
}

/** The odds of each of a battle's entrants, in their order, before the seed is known. */
export function bracketOdds(league: League, battle: BattleInputs, options: SimulationOptions): Four<EntrantOdds> {
  const titles: [number, number, number, number] = [0, 0, 0, 0];
  const finals: typeof titles = [0, 0, 0, 0];
  repeatRuns(options, (source) => {
    const { champion, bouts } = playBracket(league, battle, simulatedLuck(source));
    titles[champion]++;
    for (const finalist of bouts[2].entrants) finals[finalist]++;
  });
  const oddsOf = (entrant: EntrantIndex): EntrantOdds => ({
    champion: estimate(titles[entrant], options.runs),
    finalist: estimate(finals[entrant], options.runs),
  });
  return [oddsOf(0), oddsOf(1), oddsOf(2), oddsOf(3)];
}
