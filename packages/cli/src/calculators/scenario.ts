import { z } from "zod";
import type { Scenario } from "#rules";
import { readClassicScenario } from "./classic-scenario.ts";
import { readGauntletScenario } from "./gauntlet-scenario.ts";
import { parseJson, validate } from "./json.ts";
import { readWarScenario } from "./war-scenario.ts";

const READERS = { classic: readClassicScenario, gauntlet: readGauntletScenario, war: readWarScenario };

const heading = z.looseObject(
  { league: z.enum(Object.keys(READERS) as (keyof typeof READERS)[]) },
  'expected an object with a "league"',
);

export interface LeagueScenario {
  readonly league: keyof typeof READERS;
  readonly scenario: Scenario;
}

export function parseScenario(text: string): LeagueScenario {
  const json = parseJson(text);
  const { league } = validate(heading, json);
  return { league, scenario: READERS[league](json) };
}
