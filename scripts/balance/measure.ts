import type { League } from "#rules";
import { answers, ceiling, weeklyBuilds } from "./builds.ts";
import { mixedSquads } from "./classes.ts";
import { cupSkill } from "./cups.ts";
import { farmer, poolReader } from "./echoes.ts";
import { EVERY_LEAGUE_CHECKS } from "./every-league.ts";
import type { Check, Finding } from "./finding.ts";
import { GAUNTLET_CHECKS } from "./gauntlet.ts";
import { Population } from "./population.ts";
import { WAR_CHECKS } from "./war.ts";

/** The targets that only one league has, by its key. */
const OWN_CHECKS: Readonly<Record<string, readonly Check[]>> = {
  classic: [answers, poolReader, farmer],
  gauntlet: [ceiling, weeklyBuilds, ...GAUNTLET_CHECKS],
  war: [answers, mixedSquads, ...WAR_CHECKS],
};

export function checksOf(league: League): Check[] {
  return [...EVERY_LEAGUE_CHECKS, ...(OWN_CHECKS[league.key] ?? []), cupSkill];
}

/** Each check starts from the seed, so that changing one does not move the figures of the others. */
export function measureBalance(league: League, runs: number, seed: number): Finding[] {
  return checksOf(league).flatMap((check) => check(new Population(league, seed), runs));
}
