import {
  GAUNTLET_TACTICS_COUNT,
  genesOf,
  LAST_GENERATION,
  type League,
  MAX_HEAT,
  MODULES,
  type Traits,
  traitsOf,
} from "#rules";
import { wholeNumber } from "../site/choices.ts";

export const LARGEST_ID = 2 ** 32 - 1;
/** The Lab's four corners, as its address names them. */
export const CORNER_KEYS = ["a", "b", "c", "d"] as const;

/** A bot in a link to the Lab. */
export interface LinkedBot {
  /** A real bot's number, or a build. */
  readonly bot: number | Traits;
  /** Without it, a real bot has its own heat and a build has none. */
  readonly heat?: number | undefined;
}

interface LinkedCorner<Bot = LinkedBot> {
  readonly squad: readonly Bot[];
  readonly tactics?: number | undefined;
}

export function botText({ bot, heat }: LinkedBot): string {
  const name = typeof bot === "number" ? bot : `x${genesOf(bot).toString(16)}`;
  return heat === undefined ? `${name}` : `${name}h${heat}`;
}

/** Such as "60-x1042313h2_3030": bot #60, a build with a heat of 2, and the tactics. */
export function cornerText({ squad, tactics }: LinkedCorner): string {
  return squad.map(botText).join("-") + (tactics === undefined ? "" : `_${tactics}`);
}

function buildOf(genes: string): Traits | undefined {
  const build = traitsOf(Number.parseInt(genes, 16));
  const fits = build.modules.every((id, slot) => MODULES[id]?.slot === slot);
  return fits && build.generation <= LAST_GENERATION ? build : undefined;
}

function parseBot(text: string): LinkedBot | undefined {
  const [, id, genes, heat] = /^(?:([1-9]\d*)|x([\da-f]{1,8}))(?:h(\d+))?$/.exec(text) ?? [];
  const bot = genes === undefined ? wholeNumber(id, LARGEST_ID) : buildOf(genes);
  return bot === undefined || Number(heat) > MAX_HEAT ? undefined : { bot, heat: wholeNumber(heat) };
}

/** A part that cannot be read is left out, and the others keep their places. */
export function parseCorner(text: string): LinkedCorner<LinkedBot | undefined> {
  const [squad = "", tactics] = text.split("_");
  return { squad: squad.split("-").map(parseBot), tactics: wholeNumber(tactics, GAUNTLET_TACTICS_COUNT - 1) };
}

/** The Lab, with these in its first corners. */
export function labLink(league: League, corners: readonly LinkedCorner[]): string {
  const textOf = ({ squad, tactics }: LinkedCorner): string =>
    cornerText({ squad, tactics: league.tacticsCount > 1 ? tactics : undefined });
  const filled = corners.map((corner, place) => `&${CORNER_KEYS[place]}=${textOf(corner)}`);
  return `/lab?league=${league.rules}${filled.join("")}`;
}

type Bots = readonly { readonly id: number }[];

function seatsText(bots: Bots): string {
  return bots.map(({ id }) => id).join("-");
}

/** Fight, with this squad picked, center first. Without one, the tactics go to the bot that Fight picks. */
export function fightLink(leagueId: number, squad: Bots, tactics?: number): string {
  const picked = squad.length > 0 ? `&bot=${seatsText(squad)}` : "";
  return `/fight?league=${leagueId}${picked}${tactics === undefined ? "" : `&tactics=${tactics}`}`;
}

/** The Forge, with these parents and this build laid out. */
export function forgeLink(leagueId: number, parents: Bots, build: Traits): string {
  return `/forge?league=${leagueId}&bots=${seatsText(parents)}&build=${botText({ bot: build })}`;
}
