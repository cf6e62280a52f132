// A bout in a league of one's own, by its twin.
import type { z } from "zod";
import * as rules from "#rules";
import { choice, fields, label, listOf, moduleNamed, quoted, validate, version, wholeBetween } from "../../input.ts";

const MOST_DAYS = 10_000;
/** A fixed time, so that the same seed gives the same output for ever. */
const DEFAULT_TIME = MOST_DAYS * rules.DAY_SECONDS;

const moduleId = label.transform((text, context) => {
  const id = moduleNamed(text)?.id ?? -1;
  if (id < 0) context.addIssue(`The game has no module ${quoted(text)}`);
  return id;
});

const modules = listOf(moduleId, rules.SLOTS.length, rules.SLOTS.length, "module names")
  .transform((ids) => ids.toSorted((a, b) => a - b))
  .refine(
    (ids) => ids.every((id, slot) => rules.MODULES[id]?.slot === slot),
    `Expected one of each: ${rules.SLOTS.join(", ")}`,
  );

const bot = fields({
  generation: wholeBetween(0, rules.POWER_BY_GENERATION.length - 1).default(rules.STARTER_GENERATION),
  modules: modules.default(rules.SLOTS.map((_, slot) => rules.moduleId(slot, 0))),
  heat: wholeBetween(0, rules.MAX_HEAT).default(0),
  days: wholeBetween(0, MOST_DAYS).default(0),
});

export function readTwinScenario(twin: rules.League, json: unknown): rules.Scenario {
  const { key, squadSize, tacticsCount } = twin;
  const side = fields({
    squad: listOf(bot, squadSize, squadSize, "bots"),
    tactics: wholeBetween(0, tacticsCount - 1).default(rules.defaultTactics(twin)),
  });
  const time = wholeBetween(DEFAULT_TIME, 2 ** 40 - 1).default(DEFAULT_TIME);
  const file = validate(fields({ version, league: choice([key]), time, a: side, b: side }), json);
  const entrantOf = ({ squad, tactics }: z.output<typeof side>, firstId: number): rules.Entrant => {
    const bots = squad.map(({ days, ...rest }, place) => ({
      ...rest,
      id: firstId + place,
      bornAt: file.time - days * rules.DAY_SECONDS,
    }));
    return { squad: [rules.lookup(bots, 0, "bot"), ...bots.slice(1)], tactics };
  };
  return rules.leagueScenario(twin, [entrantOf(file.a, 1), entrantOf(file.b, 1 + squadSize)], file.time);
}
