import { classic, gauntlet, type League, war } from "#rules";
import type { Staging } from "../staging.ts";
import { stageClassic } from "./classic.tsx";
import { stageGauntlet } from "./gauntlet.tsx";
import { stagePlainly } from "./plain.tsx";
import { stageWar } from "./war.tsx";

/** Pairs a league with a staging for its kind of event, which is then safe to forget. */
function staged<Event>(league: League<Event>, staging: Staging<Event>): [League, Staging] {
  return [league, staging as Staging];
}

const STAGINGS = new Map([staged(classic, stageClassic), staged(gauntlet, stageGauntlet), staged(war, stageWar)]);

/** A league with no staging of its own still plays, through its text log. */
export function stagingOf(league: League): Staging {
  return STAGINGS.get(league) ?? stagePlainly;
}
