import { type BattleInputs, type Entrant, type Fighter, starterTraits } from "#rules";

/** Four single bots. What a test leaves unsaid is as in starter 1, and the ids are 1 to 4. */
export function battleOf(bots: Partial<Fighter>[], { startedAt = 0, tactics = 0 } = {}): BattleInputs {
  const entrant = (index: number): Entrant => ({
    squad: [{ id: index + 1, ...starterTraits(1), bornAt: 0, heat: 0, ...bots[index] }],
    tactics,
  });
  return { startedAt, entrants: [entrant(0), entrant(1), entrant(2), entrant(3)] };
}
