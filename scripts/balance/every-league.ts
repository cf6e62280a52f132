import * as rules from "#rules";
import { type Check, type Figure, type Finding, findingOf, percent, Rate, shareOf } from "./finding.ts";
import type { Breed, Population } from "./population.ts";

export const STARTER: Breed = { generation: rules.STARTER_GENERATION, origin: "starter" };

function seats(population: Population, runs: number): Finding[] {
  const champions = [0, 1, 2, 3].map(() => new Rate());
  const firstSide = new Rate();
  for (let run = 0; run < runs; run++) {
    const { bouts, champion } = population.play(population.battle(() => ({})));
    [...bouts[0].entrants, ...bouts[1].entrants].forEach((entrant, seat) => champions[seat]?.add(entrant === champion));
    for (const { winner } of bouts) firstSide.add(winner === 0);
  }
  const bySeat = champions.map(({ value }, seat) => ({ name: `seat ${seat + 1}`, value }));
  const bySide = [
    { name: "first", value: firstSide.value },
    { name: "second", value: 1 - firstSide.value },
  ];
  return [
    findingOf("No seat wins over 27% of battles", bySeat, (share) => share <= 0.27),
    findingOf("Neither side wins over 52% of bouts", bySide, (share) => share <= 0.52),
  ];
}

/** The bout win rate of the bots that carry each module, in these battles. `among` says which battles they are. */
export function moduleRates(
  population: Population,
  runs: number,
  among: string,
  nextBattle: () => rules.BattleInputs,
): (Figure & { readonly unique: boolean })[] {
  const rates = rules.MODULES.map(() => new Rate());
  for (let run = 0; run < runs; run++) {
    const battle = nextBattle();
    for (const bout of population.play(battle).bouts) {
      for (const entrant of bout.entrants) {
        const won = entrant === rules.winnerOf(bout);
        for (const { modules } of battle.entrants[entrant].squad) for (const id of modules) rates[id]?.add(won);
      }
    }
  }
  return rates.map(({ value }, id) => {
    const { name, unique } = rules.moduleOf(id);
    return { name: `${name}, ${among}`, value, unique };
  });
}

export function moduleFindings(rates: ReturnType<typeof moduleRates>, where: string): Finding[] {
  const commons = rates.filter(({ unique }) => !unique);
  const uniques = rates.filter(({ unique }) => unique);
  return [
    findingOf(`Each common module wins 45–55% of bouts ${where}`, commons, (rate) => rate >= 0.45 && rate <= 0.55),
    findingOf(`Each unique module wins over 50% of bouts ${where}`, uniques, (rate) => rate > 0.5),
  ];
}

function modules(population: Population, runs: number): Finding[] {
  const rates = rules.GENERATIONS.flatMap((generation) =>
    moduleRates(population, runs, `generation ${generation}`, () => population.battle(() => ({ generation }))),
  );
  return moduleFindings(rates, "within a generation");
}

function generations(population: Population, runs: number): Finding[] {
  const rates = rules.GENERATIONS.slice(1).map((worse) => {
    const breedOf = (entrant: number): Breed => ({ generation: worse - (entrant % 2) });
    const value = shareOf(runs, () => population.play(population.battle(breedOf)).champion % 2 === 1);
    return { name: `${worse - 1} against ${worse}`, value };
  });
  return [findingOf("Each generation wins over 50% of battles against the next", rates, (rate) => rate > 0.5)];
}

function upsets(population: Population, runs: number): Finding[] {
  const breedOf = (entrant: number): Breed => (entrant === 0 ? { generation: 0, origin: "reward" } : STARTER);
  const losses = shareOf(runs, () => population.play(population.battle(breedOf)).champion !== 0);
  const target = "Generation 0 loses 10% of battles or more to three starters";
  return [{ target, measured: percent(losses), met: losses >= 0.1 }];
}

/** Level bouts are likeliest between bots that are alike, and starters are the most alike. */
function levelBouts(population: Population, runs: number): Finding[] {
  const breeds: Record<string, Breed> = { "all bots": {}, starters: STARTER, "generation 0": { generation: 0 } };
  const rates = Object.entries(breeds).map(([name, breed]) => {
    const level = new Rate();
    for (let run = 0; run < runs; run++) {
      for (const bout of population.play(population.battle(() => breed)).bouts) level.add(bout.level);
    }
    return { name, value: level.value };
  });
  return [findingOf("Under 15% of bouts are decided by lot", rates, (rate) => rate < 0.15)];
}

export const EVERY_LEAGUE_CHECKS: readonly Check[] = [seats, modules, generations, upsets, levelBouts];
