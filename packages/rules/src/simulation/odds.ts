import { type EntrantIndex, playBracket } from "../bracket.ts";
import type { BattleInputs, Four, League } from "../league.ts";
import { classic } from "../leagues/classic/index.ts";
import { type Luck, SEATINGS, simulatedLuck } from "../luck.ts";
import { SeededRolls } from "../rolls.ts";
import { type Estimate, estimate, repeatRuns, type SimulationOptions } from "./runs.ts";

export interface EntrantOdds {
  /** It wins the battle. */
  readonly champion: Estimate;
  /** It wins its semifinal. */
  readonly finalist: Estimate;
}

/** Plays a bracket for each luck that `forEachLuck` gives, and turns the counts into shares. */
function tally(
  league: League,
  battle: BattleInputs,
  forEachLuck: (play: (luck: Luck) => void) => void,
  shareOf: (count: number) => Estimate,
): Four<EntrantOdds> {
  const titles: [number, number, number, number] = [0, 0, 0, 0];
  const finals: typeof titles = [0, 0, 0, 0];
  forEachLuck((luck) => {
    const { champion, bouts } = playBracket(league, battle, luck);
    titles[champion]++;
    for (const finalist of bouts[2].entrants) finals[finalist]++;
  });
  const oddsOf = (entrant: EntrantIndex): EntrantOdds => ({
    champion: shareOf(titles[entrant]),
    finalist: shareOf(finals[entrant]),
  });
  return [oddsOf(0), oddsOf(1), oddsOf(2), oddsOf(3)];
}

/** The odds of each of a battle's entrants, in their order, before the seed is known. */
export function bracketOdds(league: League, battle: BattleInputs, options: SimulationOptions): Four<EntrantOdds> {
  return tally(
    league,
    battle,
    (play) => repeatRuns(options, (source) => play(simulatedLuck(source))),
    (count) => estimate(count, options.runs),
  );
}

/** The same with a margin of 0, where the seating is the only luck. A league with rolls has no exact odds. */
export function exactOdds(league: League, battle: BattleInputs): Four<EntrantOdds> | undefined {
  if (league !== classic) return undefined;
  const forEachSeating = (play: (luck: Luck) => void): void => {
    for (let seating = 0; seating < SEATINGS; seating++) play({ seating, rolls: () => new SeededRolls(0) });
  };
  return tally(league, battle, forEachSeating, (count) => ({ rate: count / SEATINGS, margin: 0 }));
}
