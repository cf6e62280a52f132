import type { Bot } from "#client";
import { forgeChoices, forgeableBuilds, lookup, type ModuleId, type Parents } from "#rules";
import { parseCorner } from "../odds/links.ts";

export const PARENTS = 3;

/** What the player has laid in the Forge so far. */
export interface Draft {
  /** Up to three of the player's bots. */
  readonly picked: readonly Bot[];
  readonly parents: Parents<Bot> | undefined;
  /** Once there are three. They may break the rule on unique modules, which the screen then says. */
  readonly modules: readonly ModuleId[] | undefined;
}

/** The modules that the address names. */
export function wantedModules(choices: URLSearchParams): readonly ModuleId[] | undefined {
  const bot = parseCorner(choices.get("build") ?? "").squad[0]?.bot;
  return typeof bot === "object" ? bot.modules : undefined;
}

/** A wanted module stays for as long as one of the three has it, so swapping a parent keeps the rest of the build. */
export function draftOf(choices: URLSearchParams, mine: readonly Bot[]): Draft {
  const ids = new Set((choices.get("bots") ?? "").split("-").map(Number));
  const picked = [...ids].flatMap((id) => mine.filter((bot) => bot.id === id)).slice(0, PARENTS);
  const [a, b, c] = picked;
  if (!a || !b || !c) return { picked, parents: undefined, modules: undefined };

  const parents = [a, b, c] as const;
  const wanted = wantedModules(choices);
  const fallback = lookup(forgeableBuilds(parents), 0, "build");
  const modules = forgeChoices(parents).map(
    (offered, slot) => offered.find((id) => id === wanted?.[slot]) ?? lookup(fallback, slot, "slot"),
  );
  return { picked, parents, modules };
}

/** The ids after a click on a bot. With three picked already, it takes the place of the last. */
export function toggled({ picked }: Draft, id: number): number[] {
  const ids = picked.map((bot) => bot.id);
  return ids.includes(id) ? ids.filter((other) => other !== id) : [...ids.slice(0, PARENTS - 1), id];
}
