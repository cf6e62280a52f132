import { z } from "zod";
import { ARMOR, classicScenario, moduleOf, MODULES, type Scenario } from "#rules";
import { between, fields, label, listOf, validate, version } from "./json.ts";
import { quoted } from "./text-file.ts";

const MAX_MODULES = 100;
const MAX_POINTS = 1_000_000_000;

const modules = listOf(label, 0, MAX_MODULES, "module names").refine(
  (names) => new Set(names).size === names.length,
  "Expected each module once",
);

const duelist = fields({
  power: between(1, MAX_POINTS).int(),
  modules,
  armor: between(1, MAX_POINTS).int().default(ARMOR),
});

const file = fields({
  version,
  league: z.literal("classic"),
  antagonists: z.record(label, modules, "Expected an object with each module's list of antagonists").optional(),
  a: duelist,
  b: duelist,
});

const GAME_ANTAGONISTS = new Map<string, string[]>(
  MODULES.map(({ name, antagonists }) => [name, antagonists.map((id) => moduleOf(id).name)]),
);

function requireGameModules(side: string, names: readonly string[]): void {
  const unknown = names.findIndex((name) => !GAME_ANTAGONISTS.has(name));
  if (unknown < 0) return;
  throw new Error(
    `${side}.modules[${unknown}]: the game has no module ${quoted(names[unknown])}. For modules of your own, add "antagonists".`,
  );
}

export function readClassicScenario(json: unknown): Scenario {
  const { antagonists, a, b } = validate(file, json);
  if (antagonists) return classicScenario([a, b], new Map(Object.entries(antagonists)));
  requireGameModules("a", a.modules);
  requireGameModules("b", b.modules);
  return classicScenario([a, b], GAME_ANTAGONISTS);
}
