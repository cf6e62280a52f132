import type { Bot } from "#client";
import {
  forgeableBuilds,
  forgeChoices,
  genesOf,
  lookup,
  type ModuleId,
  moduleOf,
  type Parents,
  powerOf,
  type Traits,
} from "#rules";
import { botsIn, parseSeats } from "../collection/seats.ts";
import { parseCorner } from "../odds/links.ts";
import { wholeNumber } from "../site/choices.ts";

export const PARENTS = 3;

/** What the player has laid in the Forge so far. */
export interface Draft {
  /** Up to three of the player's bots. */
  readonly picked: readonly Bot[];
  readonly parents: Parents<Bot> | undefined;
  /** Once there are three. They may break the rule on unique modules, which the screen then says. */
  readonly modules: readonly ModuleId[] | undefined;
}

/** The build that the address names. */
export function wantedBuild(choices: URLSearchParams): Traits | undefined {
  const bot = parseCorner(choices.get("build") ?? "").squad[0]?.bot;
  return typeof bot === "object" ? bot : undefined;
}

/** How what three bots make differs from the build that was wanted, in sentences. Nothing, if it does not. */
export function shortfallOf(wanted: Traits | undefined, made: Traits): string | undefined {
  if (!wanted) return undefined;
  const named = ({ generation }: Traits): string => `generation ${generation} (Power ${powerOf(generation)})`;
  const lacking = wanted.modules.filter((id) => !made.modules.includes(id)).map((id) => moduleOf(id).name);
  const sentences = [
    ...(wanted.generation === made.generation ? [] : [`These three make ${named(made)}, not ${named(wanted)}.`]),
    ...(lacking.length === 0 ? [] : [`None of them has ${lacking.join(" or ")}.`]),
  ];
  return sentences.join(" ") || undefined;
}

/** The bot that this draft became. `after` in the address is the newest bot there was when the player pressed Forge. */
export function forgedBot(choices: URLSearchParams, mine: readonly Bot[]): Bot | undefined {
  const [after, build] = [wholeNumber(choices.get("after")), wantedBuild(choices)];
  if (after === undefined || !build || draftOf(choices, mine).picked.length > 0) return undefined;
  return mine.findLast((bot) => bot.id > after && genesOf(bot) === genesOf(build));
}

/** A wanted module stays for as long as one of the three has it, so swapping a parent keeps the rest of the build. */
export function draftOf(choices: URLSearchParams, mine: readonly Bot[]): Draft {
  const picked = botsIn(parseSeats(choices.get("bots")), mine).slice(0, PARENTS);
  const [a, b, c] = picked;
  if (!a || !b || !c) return { picked, parents: undefined, modules: undefined };

  const parents = [a, b, c] as const;
  const wanted = wantedBuild(choices)?.modules;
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
