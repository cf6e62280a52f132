import type { Entrant, League, Pair, Side } from "../league.ts";
import { armorAfter, blowDamage, countersOf, duel } from "../leagues/classic/index.ts";
import type { Enemy } from "../leagues/gauntlet/tables.ts";
import { type EncounterEvent, fightEncounter, type Runner } from "../leagues/gauntlet/encounter.ts";
import { narrateEncounter } from "../leagues/gauntlet/log.ts";
import type { Army, Theatre } from "../leagues/war/army.ts";
import { fightArmies } from "../leagues/war/bout.ts";
import { narrateWar, type WarEvent, type WarNames } from "../leagues/war/narrate.ts";
import { simulatedLuck } from "../luck.ts";
import { nameOf } from "../names.ts";
import { SeededRolls } from "../rolls.ts";

/** One fight between free-form fighters, run through the code of real battles. */
export interface Scenario {
  /** The ways in which it can end, each with the share of a win that it gives the first side. */
  readonly outcomes: Readonly<Record<string, number>>;
  /** It has no rolls, so its figures are exact. */
  readonly certain: boolean;
  /** How many take part, which is what a run's cost grows with. */
  readonly fighters: number;
  /** With a story, it also appends what happened, in sentences. */
  play(source: SeededRolls, story?: string[]): { readonly outcome: string; readonly rounds: number };
}

export interface Duelist {
  readonly power: number;
  readonly armor: number;
  readonly modules: readonly string[];
}

const BOUT_OUTCOMES = { a: 1, b: 0, level: 0.5 };
const SIDE_NAMES = ["A", "B"] as const;

function outcomeOf(scores: Pair<number>): keyof typeof BOUT_OUTCOMES {
  if (scores[0] === scores[1]) return "level";
  return scores[0] > scores[1] ? "a" : "b";
}

export function classicScenario([a, b]: Pair<Duelist>, antagonists: ReadonlyMap<string, readonly string[]>): Scenario {
  const damageOf = (mine: Duelist, yours: Duelist): number =>
    blowDamage(mine.power, countersOf(mine.modules, yours.modules, (module) => antagonists.get(module) ?? []).length);
  const armor = [a.armor, b.armor] as const;
  const damage = [damageOf(a, b), damageOf(b, a)] as const;
  return {
    outcomes: BOUT_OUTCOMES,
    certain: true,
    fighters: 2,
    play(_, story) {
      const result = duel(armor, damage);
      for (let round = 1; story && round <= result.rounds; round++) {
        const left = armorAfter(armor, damage, round);
        story.push(`Round ${round}: A takes ${damage[1]} (armor ${left[0]}). B takes ${damage[0]} (armor ${left[1]}).`);
      }
      return { outcome: outcomeOf(result.armor), rounds: result.rounds };
    },
  };
}

export function gauntletScenario(runner: Runner, enemy: Enemy, startHealth: number): Scenario {
  return {
    outcomes: { destroyed: 1, fell: 0, fled: 0, withdrew: 0 },
    certain: false,
    fighters: 2,
    play(source, story) {
      const log: EncounterEvent[] | undefined = story && [];
      const { outcome, turns } = fightEncounter(runner, enemy, startHealth, new SeededRolls(source.next()), log);
      if (log) story?.push(...log.map((event) => narrateEncounter(event, "The bot", "the enemy")));
      return { outcome, rounds: turns };
    },
  };
}

/** A unit without a name goes by its side and place: A1 is the first side's center. */
export function warScenario(
  armies: Pair<Army>,
  theatre: Theatre,
  unitNames?: Pair<readonly (string | undefined)[]>,
): Scenario {
  const names: WarNames = {
    side: (side: Side) => `Army ${SIDE_NAMES[side]}`,
    unit: (side, place) => unitNames?.[side][place] ?? `${SIDE_NAMES[side]}${place + 1}`,
  };
  return {
    outcomes: BOUT_OUTCOMES,
    certain: false,
    fighters: armies[0].units.length + armies[1].units.length,
    play(source, story) {
      const log: WarEvent[] | undefined = story && [];
      const { scores, rounds } = fightArmies(armies, theatre, () => new SeededRolls(source.next()), log);
      if (log) story?.push(...log.map((event) => narrateWar(event, names)));
      return { outcome: outcomeOf(scores), rounds };
    },
  };
}

/** A semifinal in any league. A league tells no count of its rounds, so each event of its log is one. */
export function leagueScenario(league: League, [a, b]: Pair<Entrant>, startedAt: number): Scenario {
  const [sides, battle] = [[a, b], { startedAt, entrants: [a, b, a, b] }] as const;
  return {
    outcomes: BOUT_OUTCOMES,
    certain: false,
    fighters: 2 * league.squadSize,
    play(source, story) {
      const log: unknown[] = [];
      const { scores } = league.fight(
        { battle, index: 0, sides, carried: undefined, luck: simulatedLuck(source) },
        log,
      );
      story?.push(...log.map((event) => league.narrate(event, sides, nameOf)));
      return { outcome: outcomeOf(scores), rounds: log.length };
    },
  };
}
