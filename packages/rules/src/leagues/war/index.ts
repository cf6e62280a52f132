import { nameOf } from "../../bot.ts";
import type { BoutOutcome, BoutSetup, Entrant, League, Pair } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import { fightArmies } from "./bout.ts";
import { narrateWar, type WarEvent } from "./narrate.ts";
import { armyOf, WAR_SQUAD_SIZE } from "./squad.ts";
import { LEAGUE_THEATRE } from "./army.ts";

export * from "./army.ts";
export * from "./bout.ts";
export * from "./narrate.ts";
export * from "./squad.ts";
export * from "./tables.ts";

/** Nothing is carried into the final: it starts with full organisation. */
function fight({ sides, index, luck }: BoutSetup, log?: WarEvent[]): BoutOutcome {
  const armies = [armyOf(sides[0].squad), armyOf(sides[1].squad)] as const;
  return fightArmies(armies, LEAGUE_THEATRE, (side) => luck.rolls(index, side), log);
}

function narrate(event: WarEvent, sides: Pair<Entrant>): string {
  return narrateWar(event, {
    side: (side) => `Squad ${nameOf(sides[side].squad[0])}`,
    unit: (side, place) => nameOf(lookup(sides[side].squad, place, "place")),
  });
}

export const war: League<WarEvent> = {
  rules: "war/1",
  key: "war",
  name: "War",
  squadSize: WAR_SQUAD_SIZE,
  tacticsCount: 1,
  fight,
  narrate,
};
