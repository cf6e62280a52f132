import { type EntrantIndex, playBracket } from "../bracket.ts";
import type { BattleInputs, Four, League } from "../league.ts";
import { classic } from "../leagues/classic/index.ts";
import { LOT_ORDERS, takeLots } from "../lots.ts";
import { type Luck, SEATINGS, simulatedLuck } from "../luck.ts";
import { SeededRolls } from "../rolls.ts";
import type { Versioned } from "../variants.ts";
import { type Estimate, estimate, repeatRuns, type SimulationOptions } from "./runs.ts";

export interface EntrantOdds {
  /** It wins the battle. */
  readonly champion: Estimate;
  /** It wins its semifinal. */
  readonly finalist: Estimate;
}

/** Plays a bracket for each battle and luck that `forEachRun` gives, and turns the counts into shares. */
function tally(
  league: League,
  forEachRun: (play: (battle: BattleInputs, luck: Luck) => void) => void,
  shareOf: (count: number) => Estimate,
): Four<EntrantOdds> {
  const titles: [number, number, number, number] = [0, 0, 0, 0];
  const finals: typeof titles = [0, 0, 0, 0];
  forEachRun((battle, luck) => {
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
export function bracketOdds(
  league: League,
  battle: BattleInputs,
  options: SimulationOptions & Versioned,
): Four<EntrantOdds> {
  return tally(
    league,
    (play) => repeatRuns(options, (source) => play(takeLots(battle, source, options), simulatedLuck(source))),
    (count) => estimate(count, options.runs),
  );
}

/** The same with a margin of 0, where the seating and the lots are the only luck. A league with rolls has none. */
export function exactOdds(league: League, battle: BattleInputs, terms?: Versioned): Four<EntrantOdds> | undefined {
  if (league !== classic) return undefined;
  const forEachDraw = (play: (battle: BattleInputs, luck: Luck) => void): void => {
    for (let order = 0; order < LOT_ORDERS; order++) {
      const drawn = takeLots(battle, { take: () => order }, terms);
      for (let seating = 0; seating < SEATINGS; seating++) play(drawn, { seating, rolls: () => new SeededRolls(0) });
    }
  };
  return tally(league, forEachDraw, (count) => ({ rate: count / (LOT_ORDERS * SEATINGS), margin: 0 }));
}
