import { type Cup, fieldOfCup, fightsOf } from "#client";
import { cupFieldOf, cupOrder, cupRounds } from "#rules";

/** One place in a fight, as far as the reader may know it. */
export interface Slot {
  /** A place in the cup's entries. Missing while it would give away a fight that has not been watched. */
  readonly entry: number | undefined;
  /** The fight whose winner takes it. */
  readonly from?: number;
}

export interface ShownFight {
  readonly index: number;
  readonly slots: readonly Slot[];
  readonly isJudged: boolean;
  /** Missing until the fight has been watched. */
  readonly winner: number | undefined;
}

export interface ShownRound {
  readonly name: string;
  readonly fights: readonly ShownFight[];
  /** The entries that sit this round out. */
  readonly byes: readonly number[];
}

/** A cup's whole bracket, with no result in it but those of the `watched` fights. It is empty until the draw is known. */
export function roundsOf(cup: Cup, watched: readonly number[]): ShownRound[] {
  if (!cup.seed) return [];
  const known = fightsOf(cup);
  const line: Slot[] = cupOrder(cup.seed, cupFieldOf(fieldOfCup(cup))).map((entry) => ({ entry }));
  let count = 0;
  return cupRounds(line.length).map(({ fights, size, byes }) => {
    const name = byes > 0 ? "Play-in" : fights === 1 ? "Final" : `Round of ${line.length}`;
    const resting = line.slice(fights * size).flatMap(({ entry }) => entry ?? []);
    const shown = Array.from({ length: fights }, (): ShownFight => {
      const index = count++;
      const fight = watched.includes(index) ? known[index] : undefined;
      const slots = line.splice(0, size).map((slot, at) => ({ ...slot, entry: fight?.entries[at] ?? slot.entry }));
      line.push({ entry: fight?.winner, from: index });
      return { index, slots, isJudged: index < cup.verdicts.length, winner: fight?.winner };
    });
    return { name, fights: shown, byes: resting };
  });
}

/** The first fight that is judged and not watched. All that lead to it have been. */
export function nextFightOf({ verdicts }: Cup, watched: readonly number[]): number | undefined {
  return [...verdicts.keys()].find((index) => !watched.includes(index));
}
