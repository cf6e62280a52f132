import * as rules from "#rules";
import { type Figure, type Finding, findingOf, maxBy, shareOf } from "./finding.ts";
import { NOW, type Population } from "./population.ts";

/** The generations of a squad's bots. */
type Mix = readonly number[];
/** Draws the modules of the four squads of one battle. */
type Modules = (population: Population) => rules.Four<rules.Entrant>;

interface Meeting {
  readonly mix: Mix;
  readonly pool: Mix;
}

const MIXES: readonly Mix[] = rules.GENERATIONS.flatMap((a) =>
  rules.GENERATIONS.slice(a).flatMap((b) => rules.GENERATIONS.slice(b).map((c) => [a, b, c])),
);
/**
 * Every mix is tried in this share of the runs. The leaders of that trial, and the mixes with the most Power over their
 * pool, are then measured in all of them, with fresh rolls.
 */
const TRIAL_SHARE = 1 / 40;
const LEADERS = 4;

const rewards = (population: Population): rules.Entrant => population.entrant({ origin: "reward" });

/** Two readings of "modules being equal". The second leaves the least to chance, so Power counts for the most. */
const READINGS: Readonly<Record<string, Modules>> = {
  "modules drawn alike": (population) => [
    rewards(population),
    rewards(population),
    rewards(population),
    rewards(population),
  ],
  "the same modules": (population) => {
    const entrant = rewards(population);
    return [entrant, entrant, entrant, entrant];
  },
};

function totalPowerOf(mix: Mix): number {
  return mix.reduce((sum, generation) => sum + rules.powerOf(generation), 0);
}

function rested({ squad, tactics }: rules.Entrant, mix: Mix): rules.Entrant {
  const bots = squad.map((bot, place) => ({ ...bot, generation: rules.lookup(mix, place, "place"), heat: 0 }));
  return { squad: rules.squadOf(bots), tactics };
}

function titlesOf(population: Population, modules: Modules, { mix, pool }: Meeting, runs: number): number {
  return shareOf(runs, () => {
    const [own, a, b, c] = modules(population);
    const entrants = [rested(own, mix), rested(a, pool), rested(b, pool), rested(c, pool)] as const;
    return population.play({ startedAt: NOW, entrants }).champion === 0;
  });
}

/** Each mix meets the best pool that it could have: nothing but the weakest mix of its own class. */
export function mixedSquads(population: Population, runs: number, terms?: rules.Versioned): Finding[] {
  const anyBots = rewards(population);
  const classes = Map.groupBy(MIXES, (mix) => rules.classOf(rested(anyBots, mix).squad, terms));
  const meetings = [...classes.values()].flatMap((mixes) => {
    const pool = maxBy(mixes, (mix) => -totalPowerOf(mix));
    return mixes.map((mix) => ({ mix, pool }));
  });
  const leadersBy = (score: (meeting: Meeting) => number): Meeting[] =>
    meetings
      .map((meeting) => ({ meeting, score: score(meeting) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, LEADERS)
      .map(({ meeting }) => meeting);
  const figures = Object.entries(READINGS).flatMap(([reading, modules]): Figure[] =>
    [
      ...leadersBy((meeting) => titlesOf(population, modules, meeting, runs * TRIAL_SHARE)),
      ...leadersBy(({ mix, pool }) => totalPowerOf(mix) - totalPowerOf(pool)),
    ].map((meeting) => ({
      name: `${meeting.mix.join(", ")} against ${meeting.pool.join(", ")}, ${reading}`,
      value: titlesOf(population, modules, meeting, runs),
    })),
  );
  const target = "No mix of generations wins over 30% of titles against the weakest pool of its class";
  return [findingOf(target, figures, (rate) => rate <= 0.3)];
}
