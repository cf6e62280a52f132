import * as rules from "#rules";
import { Population } from "../balance/population.ts";
import { rounded } from "./figures.ts";

const SAMPLES = 10;
const CLOCK: rules.QueueClock = { now: 6 * 3600, spreadStep: 3600 };

/** The least time that the work takes: the other runs were slowed by warming up, or by other programs. */
function milliseconds(what: string, work: () => unknown): number {
  console.error(`Timing ${what}…`);
  const times = Array.from({ length: SAMPLES }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}

function perSecond(what: string, count: number, step: (index: number) => number): number {
  const time = milliseconds(what, () => {
    // Using each result keeps the compiler from dropping the work.
    let sum = 0;
    for (let index = 0; index < count; index++) sum += step(index);
    return sum;
  });
  return Math.round((1000 * count) / time);
}

/** A close fight of about nine turns, with some defending. */
function encounters(): number {
  const runner: rules.Runner = {
    bot: { health: 40, damage: 9, criticalChance: 170, agility: 1050, armorProtection: 950, defend: 5 },
    tactics: { fleeBelow: 0, defendBelow: 30 },
    coefficient: rules.dayCoefficient(30),
  };
  const enemy: rules.Enemy = { health: 60, minDamage: 3, maxDamage: 8, criticalChance: 100, agility: 870 };
  const rolls = new rules.SeededRolls(1);
  return perSecond("Gauntlet encounters", 200_000, () => rules.fightEncounter(runner, enemy, 40, rolls).turns);
}

function brackets(league: rules.League): number {
  const population = new Population(league, 1);
  const battles = Array.from({ length: 1000 }, () => population.battle(() => ({})));
  const play = (index: number): number => population.play(rules.lookup(battles, index % 1000, "battle")).verdict;
  return perSecond(`${league.name} brackets`, 10_000, play);
}

type Queue = (id: number, rolls: rules.Rolls) => Pick<rules.Ticket, "owner" | "group">;

function usualGroup(rolls: rules.Rolls): number {
  return rules.groupOf([rolls.int("wins", 0, 40) - rolls.int("losses", 0, 25)]);
}

const QUEUES: Record<string, Queue> = {
  ordinary: (id, rolls) => ({ owner: `owner ${rolls.int("owner", 0, id >> 1)}`, group: usualGroup(rolls) }),
  threeOwners: (id, rolls) => ({ owner: `owner ${id % 3}`, group: usualGroup(rolls) }),
  noSharedGroup: (id) => ({ owner: `owner ${id}`, group: 20 * id }),
};

function matchmaker(name: string, queue: Queue): object {
  const time = (length: number): number => {
    const rolls = new rules.SeededRolls(1);
    const tickets = Array.from({ length }, (_, id) => {
      const { owner, group } = queue(id, rolls);
      return { id, league: 0, owner, group, enteredAt: rolls.int("entry", 0, CLOCK.now) };
    });
    return milliseconds(`the matchmaker (${name}, ${length} tickets)`, () => rules.matchTickets(tickets, CLOCK));
  };
  // The long queue goes first: timing the short one cold would flatter the ratio.
  const long = time(100_000);
  const short = time(10_000);
  return { msFor10k: rounded(short), msFor100k: rounded(long), growth: rounded(long / short) };
}

function bestLineup(): number {
  const population = new Population(rules.war2, 1);
  const bots = Array.from({ length: 200 }, () => population.fighter());
  return rounded(milliseconds("the best lineup of 200 bots", () => rules.warRatingsOf(rules.war2).bestSquads(bots)));
}

/** The speed of the rules on one core: brackets by league, seed hashing aside, and the matchmaker by kind of queue. */
export function rulesBenchmark(): Promise<object> {
  return Promise.resolve({
    gauntletEncountersPerSecond: encounters(),
    bracketsPerSecond: Object.fromEntries(rules.NEWEST_LEAGUES.map((league) => [league.key, brackets(league)])),
    matchmaker: Object.fromEntries(Object.entries(QUEUES).map(([name, queue]) => [name, matchmaker(name, queue)])),
    bestLineupOf200Ms: bestLineup(),
  });
}
