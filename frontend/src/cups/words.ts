import type { Cup, CupTerms } from "#client";
import { cupRounds, leagueByRules } from "#rules";
import { type Listed, nameBeside } from "../chain/versions.ts";
import { counted } from "../ui/format.ts";

export const FORMAT_NAMES = { "open-design": "Open design", "own-bots": "Own bots" };
export const OWN_BOTS_WARNING =
  "Keep these bots until the entry is opened. If one is sold, melted or moved to another arena first, the entry is out, stake and all.";
export const PAUSED = "The arena is paused, which stops new cups and entries. Running cups and payouts go on.";

export function isChallenge({ places }: Pick<CupTerms, "places">): boolean {
  return places === 2;
}

export function nounOf(cup: Pick<CupTerms, "places">): "challenge" | "cup" {
  return isChallenge(cup) ? "challenge" : "cup";
}

/** Such as "Cup 7". Unlike a title, it holds nobody's own text. */
export function numberOfCup(cup: Pick<Cup, "id" | "places">): string {
  return `${isChallenge(cup) ? "Challenge" : "Cup"} ${cup.id}`;
}

/** Names a cup in the browser's storage. A local chain that restarts uses the same ids again. */
export function keyOfCup({ id, closesAt }: Pick<Cup, "id" | "closesAt">): string {
  return `${id}/${closesAt}`;
}

export function titleOfCup(cup: Pick<Cup, "id" | "places" | "title">): string {
  return cup.title.trim() || numberOfCup(cup);
}

export function leagueNameOf({ rules }: Pick<CupTerms, "rules">, beside: readonly Listed[] = []): string {
  const league = leagueByRules(rules);
  return league ? nameBeside(league, beside) : "An unknown league";
}

/** In the reader's own time zone, such as "Fri 8 Jan, 19:00". */
export function dateOf(time: number): string {
  const parts = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" } as const;
  return new Date(time * 1000).toLocaleString("en-GB", parts);
}

/** Such as "3 duels, then 2 battles of four, then a duel". */
export function describeBracket(fieldSize: number): string {
  const rounds = cupRounds(fieldSize).map(({ fights, size }) => {
    const noun = size === 2 ? "duel" : "battle";
    return `${fights === 1 ? `a ${noun}` : counted(fights, noun)}${size === 4 ? " of four" : ""}`;
  });
  return rounds.join(", then ");
}
