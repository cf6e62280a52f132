import * as rules from "#rules";
import { STARTER } from "./every-league.ts";
import { type Check, correlationFinding, type Finding, findingOf, rankCorrelation, shareOf } from "./finding.ts";
import type { Breed, Population } from "./population.ts";

const SQUADS = 150;

/** Says whether the first army wins. A level bout is too rare to matter here. */
function beats(population: Population, armies: rules.Pair<rules.Army>, theatre: rules.Theatre): boolean {
  const { scores } = rules.fightArmies(armies, theatre, () => new rules.SeededRolls(population.rolls.next()));
  return scores[0] > scores[1];
}

/** The closer the squads, the more the side matters, so starters are the harder case. */
function sides(population: Population, runs: number): Finding[] {
  const theatre: rules.Theatre = { ...rules.LEAGUE_THEATRE, attacker: 0 };
  const shares = Object.entries({ "all bots": {}, starters: STARTER }).flatMap(([name, breed]) => {
    const army = (): rules.Army => rules.armyOf(population.league, population.entrant(breed).squad);
    const attackerWins = shareOf(3 * runs, () => beats(population, [army(), army()], theatre));
    return [
      { name: `attacker, ${name}`, value: attackerWins },
      { name: `defender, ${name}`, value: 1 - attackerWins },
    ];
  });
  return [findingOf("Neither attacker nor defender wins over 52% of bouts", shares, (share) => share <= 0.52)];
}

/** A round robin of rested squads: heat passes, so a rating leaves it out. */
function ratingAgainstPlay(population: Population, runs: number, breed: Breed): number {
  const { rateSquad } = rules.warRatingsOf(population.league);
  const teams = Array.from({ length: SQUADS }, () => {
    const { squad } = population.entrant(breed);
    const army = { ...rules.armyOf(population.league, squad), supply: rules.supplyOf(0) };
    return { army, rating: rateSquad(squad).adjusted, wins: 0 };
  });
  for (let lap = 0; lap < runs / (10 * SQUADS); lap++) {
    for (const first of teams) {
      for (const second of teams) {
        (beats(population, [first.army, second.army], rules.LEAGUE_THEATRE) ? first : second).wins++;
      }
    }
  }
  return rankCorrelation(
    teams.map(({ rating }) => rating),
    teams.map(({ wins }) => wins),
  );
}

function ratings(population: Population, runs: number): Finding[] {
  const breeds = { "all bots": {}, "one generation": { generation: rules.STARTER_GENERATION }, starters: STARTER };
  const figures = Object.entries(breeds).map(([name, breed]) => ({
    name,
    value: ratingAgainstPlay(population, runs, breed),
  }));
  return [
    correlationFinding("The lineup rating ranks squads as play does: rank correlation 0.8 or more", figures, 0.8),
  ];
}

export const WAR_CHECKS: readonly Check[] = [sides, ratings];
