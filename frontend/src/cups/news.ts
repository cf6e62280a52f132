import type { Address } from "viem";
import { type Cup, cupStageOf, type Deployment, entryIndexOf } from "#client";
import type { News } from "../site/notifications.ts";
import { keyOfCup } from "./memory.ts";
import { isChallenge, leagueNameOf, nounOf, numberOfCup } from "./words.ts";

/** An older end is no news, even to a browser that has not heard of it. */
const NEWS_FOR_SECONDS = 7 * 86_400;

export interface CupNews extends News {
  /** The word on its button. Without one it is only a notification, and has no card on the page. */
  readonly button: string | undefined;
}

/** The latest thing that a cup has to tell a player. It names no winner, and quotes no host's title. */
export function newsOf(deployment: Deployment, cup: Cup, player: Address, now: number): CupNews | undefined {
  const { name } = cupStageOf(deployment, cup, now);
  const isEntered = entryIndexOf(cup, player) !== undefined;
  const noun = nounOf(cup);
  const news = (what: string, title: string, button?: string): CupNews => ({
    key: `cup ${keyOfCup(cup)} ${player} ${what}`,
    topic: `cup ${cup.id}`,
    title,
    body: `${numberOfCup(cup)}, in ${leagueNameOf(cup)}.`,
    path: `/cups/${cup.id}`,
    button,
  });

  if (!isEntered && cup.host !== player) {
    if (name !== "entering") return undefined;
    if (cup.guests.includes(player))
      return news("invited", isChallenge(cup) ? "You are challenged!" : "You are invited to a cup", "See it");
    const isPublic = !cup.linkKey && cup.guests.length === 0 && !isChallenge(cup);
    return isPublic ? news("open", "A new cup is open") : undefined;
  }
  if (name === "entering" || now - (cup.endedAt ?? now) > NEWS_FOR_SECONDS) return undefined;
  if (name === "won") return news("won", `Your ${noun} is decided!`, "Watch");
  if (name === "called-off") return news("called off", `Your ${noun} is called off`, "See why");
  if (isChallenge(cup) && cup.host === player) return news("taken", "Your challenge is taken!", "See it");
  if (name === "sealed" || name === "opening") return news("closed", `Entries to your ${noun} have closed`, "See it");
  return news("revealed", `The seals of your ${noun} are open`, "See it");
}
