import type { Address } from "viem";
import { accessOf, type Cup, cupStageOf, type Deployment, entryOf } from "#client";
import type { News } from "../site/notifications.ts";
import { countOf, isLastCall, whyOut } from "./status.ts";
import { isChallenge, keyOfCup, leagueNameOf, nounOf, numberOfCup } from "./words.ts";

/** An older end is no news, even to a browser that has not heard of it. */
const NEWS_FOR_SECONDS = 7 * 86_400;

interface CupNews extends News {
  /** The word on its button. Without one it is only a notification, and has no card on the page. */
  readonly button: string | undefined;
}

/** The latest thing that a cup has to tell a player. It names no winner, and quotes no host's title. */
export function newsOf(deployment: Deployment, cup: Cup, player: Address, now: number): CupNews | undefined {
  const stage = cupStageOf(deployment, cup, now);
  const { name } = stage;
  const entry = entryOf(cup, player);
  const noun = nounOf(cup);
  const news = (what: string, title: string, button?: string): CupNews => ({
    key: `cup ${keyOfCup(cup)} ${player} ${what}`,
    topic: `cup ${cup.id}`,
    title,
    body: `${numberOfCup(cup)}, in ${leagueNameOf(cup)}.`,
    path: `/cups/${cup.id}`,
    button,
  });

  if (!entry && cup.host !== player) {
    if (name !== "entering") return undefined;
    if (cup.guests.includes(player))
      return news("invited", isChallenge(cup) ? "You are challenged!" : "You are invited to a cup", "See it");
    const isPublic = accessOf(cup) === "anyone" && !isChallenge(cup);
    return isPublic ? news("open", "A new cup is open") : undefined;
  }
  if (name === "entering" || now - (cup.endedAt ?? now) > NEWS_FOR_SECONDS) return undefined;
  if (name === "won") return news("won", `Your ${noun} is decided!`, cup.verdicts.length > 0 ? "Watch" : "See it");
  if (name === "called-off") return news("called off", `Your ${noun} is called off`, "See why");
  if (entry && whyOut(cup, stage, entry)) return news("out", "Your entry is out", "See why");
  if (isLastCall(stage) && entry?.state === "sealed")
    return news("last call", "Your entry is not open, and time is running", "Open it");
  if (isChallenge(cup) && cup.host === player) return news("taken", "Your challenge is taken!", "See it");
  if (name === "sealed" || name === "opening") return news("closed", `Entries to your ${noun} have closed`, "See it");
  if (countOf(cup, "legal") < 2) return undefined;
  return news("revealed", `The builds of your ${noun} are revealed`, "See it");
}
