import * as rules from "#rules";

const DAY = rules.DAY_SECONDS;
export const NOW = 1000 * DAY;
/** Far enough to reach the last day coefficient. */
const OLDEST_DAYS = 260;
/** Any rotation of up to six weeks fits into this many a whole number of times. */
const WEEKS = 60;

/** What to fix about a ticket. All else is drawn at random. */
export interface Breed {
  readonly generation?: number;
  /** A starter has only common modules, and a reward has a unique one. Unless told, half of all bots are each. */
  readonly origin?: "starter" | "reward";
  readonly tactics?: number;
}

/** Draws bots, tickets and battles of one league from all that the game can produce. */
export class Population {
  readonly league: rules.League;
  readonly rolls: rules.SeededRolls;

  constructor(league: rules.League, seed: number) {
    this.league = league;
    this.rolls = new rules.SeededRolls(seed);
  }

  fighter({ generation, origin }: Breed = {}, days = 0): rules.Fighter {
    const modules = rules.takeCommonModules(this.rolls);
    if (origin ? origin === "reward" : this.rolls.take(2) === 0) {
      const unique = this.rolls.oneOf(rules.UNIQUE_MODULES);
      modules[unique.slot] = unique.id;
    }
    return {
      id: this.rolls.next() >>> 2,
      generation: generation ?? this.rolls.take(rules.POWER_BY_GENERATION.length),
      modules,
      bornAt: NOW - days * DAY,
      heat: this.rolls.take(rules.MAX_HEAT + 1),
    };
  }

  entrant(breed: Breed = {}, days = 0): rules.Entrant {
    const squad = rules.squadOf(Array.from({ length: this.league.squadSize }, () => this.fighter(breed, days)));
    return { squad, tactics: breed.tactics ?? this.rolls.take(this.league.tacticsCount) };
  }

  /** Four tickets in any week, whose bots are all this many days old. */
  battle(breedOf: (entrant: rules.EntrantIndex) => Breed, days = this.rolls.take(OLDEST_DAYS)): rules.BattleInputs {
    const daysAgo = 7 * this.rolls.take(WEEKS);
    const entrant = (index: rules.EntrantIndex): rules.Entrant => this.entrant(breedOf(index), daysAgo + days);
    return { startedAt: NOW - daysAgo * DAY, entrants: [entrant(0), entrant(1), entrant(2), entrant(3)] };
  }

  /** The Lab's search for the best build. */
  search(setting: rules.BuildSetting, runs: number): rules.BestBuild {
    return rules.bestBuild(this.league, setting, { runs: Math.ceil(runs), seed: this.rolls.next() });
  }

  play(battle: rules.BattleInputs): rules.Bracket {
    return rules.playBracket(this.league, battle, rules.simulatedLuck(this.rolls));
  }
}
