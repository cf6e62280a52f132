import type { Traits } from "./bot.ts";
import { type Cooldown, type CooldownTimes, heatAt } from "./cooldown.ts";
import { lookup } from "./lookup.ts";
import { type ModuleId, moduleOf, SLOTS, uniqueCount } from "./modules.ts";
import { variantOf } from "./variants.ts";

export const MAX_UNIQUE_MODULES = 2;

/** The three bots that are melted. */
export type Parents<Bot = Traits> = readonly [Bot, Bot, Bot];

/** One better than the worst of the three, but 0 only if all three are. */
export function forgedGeneration(parents: Parents): number {
  const worst = Math.max(...parents.map(({ generation }) => generation));
  return worst > 1 ? worst - 1 : worst;
}

/** For each slot, the modules that the owner can pick from. */
export function forgeChoices(parents: Parents): ModuleId[][] {
  return SLOTS.map((_, slot) => [...new Set(parents.map(({ modules }) => lookup(modules, slot, "slot")))]);
}

/** Why these parents cannot make a bot with these modules, as a sentence. Nothing, if they can. */
export function forgeProblem(parents: Parents, modules: readonly ModuleId[]): string | undefined {
  if (modules.length !== SLOTS.length) return `A bot has ${SLOTS.length} modules, not ${modules.length}.`;
  const choices = forgeChoices(parents);
  const missing = modules.find((id, slot) => !choices[slot]?.includes(id));
  if (missing !== undefined) return `None of the three bots has ${moduleOf(missing).name} in that slot.`;
  if (uniqueCount(modules) > MAX_UNIQUE_MODULES) return `A bot has at most ${MAX_UNIQUE_MODULES} unique modules.`;
  const dropsUniques = uniqueCount(modules) === 0 && uniqueCount(choices.flat()) > 0;
  return dropsUniques ? "The new bot must keep at least one of the unique modules." : undefined;
}

/** The traits of the new bot. It throws if the parents cannot make it. */
export function forgeTraits(parents: Parents, modules: readonly ModuleId[]): Traits {
  const problem = forgeProblem(parents, modules);
  if (problem) throw new RangeError(problem);
  return { generation: forgedGeneration(parents), modules };
}

/**
 * The new bot goes on cooling as its hottest parent would have. Among equals, that is the one that is ready last. If a
 * cooler parent is still resting, the new bot keeps its heat and waits for that one too.
 */
export function forgedCooldown(parents: Parents<Cooldown>, now: number, times: CooldownTimes): Cooldown {
  const { heat, readyAt } = parents.reduce((hottest, parent) => {
    const lead = heatAt(parent, now, times) - heatAt(hottest, now, times) || parent.readyAt - hottest.readyAt;
    return lead >= 0 ? parent : hottest;
  });
  const lastReadyAt = Math.max(...parents.map((parent) => parent.readyAt));
  if (!variantOf(times).forgeKeepsRest || lastReadyAt <= now) return { heat, readyAt };
  return { heat: heatAt({ heat, readyAt }, now, times), readyAt: lastReadyAt };
}

/** Every list of modules that these parents can make: at most 3⁷. */
export function forgeableBuilds(parents: Parents): ModuleId[][] {
  const choices = forgeChoices(parents);
  const least = Math.min(1, uniqueCount(choices.flat()));
  return choices
    .reduce<ModuleId[][]>((builds, offered) => builds.flatMap((build) => offered.map((id) => [...build, id])), [[]])
    .filter((build) => uniqueCount(build) >= least && uniqueCount(build) <= MAX_UNIQUE_MODULES);
}

/** The first three of these bots that can make a bot with these modules, if any can. */
export function findParents<Bot extends Traits>(
  bots: readonly Bot[],
  modules: readonly ModuleId[],
): Parents<Bot> | undefined {
  if (uniqueCount(modules) > MAX_UNIQUE_MODULES) return undefined;
  // Bots that supply the same slots can stand for each other, so three of each kind are enough, however many there are.
  const seen = new Map<number, number>();
  const suppliers = bots.flatMap((bot) => {
    if (uniqueCount(modules) === 0 && uniqueCount(bot.modules) > 0) return [];
    const slots = modules.reduce((set, id, slot) => (bot.modules[slot] === id ? set | (1 << slot) : set), 0);
    seen.set(slots, (seen.get(slots) ?? 0) + 1);
    return (seen.get(slots) ?? 0) <= 3 ? [{ bot, slots }] : [];
  });
  const everySlot = (1 << SLOTS.length) - 1;
  for (const [third, c] of suppliers.entries()) {
    for (const [second, b] of suppliers.slice(0, third).entries()) {
      const a = suppliers.find(({ slots }, first) => first < second && (slots | b.slots | c.slots) === everySlot);
      if (a) return [a.bot, b.bot, c.bot];
    }
  }
  return undefined;
}
