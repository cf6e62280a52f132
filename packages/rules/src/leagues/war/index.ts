import type { BoutOutcome, BoutSetup, Entrant, League, Pair } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import { nameOf } from "../../names.ts";
import { fightArmies } from "./bout.ts";
import { narrateWar, type WarEvent } from "./narrate.ts";
import { armyOf, WAR_SQUAD_SIZE } from "./squad.ts";
import { LEAGUE_THEATRE } from "./army.ts";

export * from "./army.ts";
export * from "./bout.ts";
export * from "./narrate.ts";
export * from "./squad.ts";
export * from "./tables.ts";
export * from "./versions.ts";

/** Nothing is carried into the final: it starts with full organisation. */
function fight(league: League, { sides, index, luck }: BoutSetup, log?: WarEvent[]): BoutOutcome {
  const armies = [armyOf(league, sides[0].squad), armyOf(league, sides[1].squad)] as const;
  return fightArmies(armies, LEAGUE_THEATRE, (side) => luck.rolls(index, side), log);
}

function narrate(event: WarEvent, sides: Pair<Entrant>, nameFor = nameOf): string {
  return narrateWar(event, {
    side: (side) => `Squad ${nameFor(sides[side].squad[0])}`,
    unit: (side, place) => nameFor(lookup(sides[side].squad, place, "place")),
  });
}

function warVersion(rules: string): League<WarEvent> {
  const league: League<WarEvent> = {
    rules,
    key: "war",
    name: "War",
    squadSize: WAR_SQUAD_SIZE,
    tacticsCount: 1,
    fight: (setup, log) => fight(league, setup, log),
    narrate,
  };
  return league;
}

export const war: League<WarEvent> = warVersion("war/1");
export const war2: League<WarEvent> = warVersion("war/2");
