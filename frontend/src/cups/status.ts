// Where a cup and its entries stand, in words.
import type { Address } from "viem";
import {
  type CallOffReason,
  type Cup,
  CUP_FAULTS,
  type CupEntry,
  type CupStage,
  type Deployment,
  entryOf,
  potOf,
  type SeenCup,
  timeOfRound,
} from "#client";
import { counted, duration, ether } from "../ui/format.ts";
import { isChallenge } from "./words.ts";

interface Status {
  readonly headline: string;
  readonly detail: string;
  /** What the clock counts down to. */
  readonly clock?: { readonly label: string; readonly reading: string };
}

const CALLED_OFF: Record<CallOffReason, string> = {
  cancelled: "Its host cancelled it while nobody else was in it.",
  "too-few-entries": "It closed with fewer than two entries.",
  "no-legal-entry": "No entry was both opened and legal.",
  "no-round": "The drand round that it needed was not recorded within 30 days.",
};

export function takesPart(cup: Cup, player: Address | undefined): boolean {
  return !!player && (cup.host === player || !!entryOf(cup, player));
}

export function countOf({ entries }: Cup, wanted: CupEntry["state"]): number {
  return entries.filter(({ state }) => state === wanted).length;
}

/** The time for opening is running out, and whatever is still sealed then is out. */
export function isLastCall({ name, until }: CupStage): boolean {
  return name === "opening" && until !== undefined;
}

/** Why an entry is out, if it is. */
export function whyOut(cup: Cup, stage: CupStage, entry: CupEntry): string | undefined {
  if (entry.state === "illegal") return CUP_FAULTS[entry.fault];
  return entry.state === "sealed" && (cup.drawn || stage.name === "drawing") ? "It was not opened in time." : undefined;
}

/** Ends a sentence about the stake of an entry that is out. A cup with no legal entry gives every stake back. */
export function fateOfStake(cup: Cup, stage: CupStage): string {
  if (stage.calledOff) return "is given back.";
  if (countOf(cup, "legal") > 0) return "stays in the pot.";
  return stage.name === "drawing" ? "will be given back." : "stays in the pot, unless every entry is out.";
}

/** With fewer than two legal entries there is nothing to draw, and that step ends the cup. */
function beforeDraw(legal: number): Status {
  if (legal > 1) return { headline: "The builds are revealed", detail: "The draw comes next." };
  return legal === 1
    ? { headline: "One entry stands", detail: "No other was both opened and legal, so it wins with no fight." }
    : { headline: "No entry stands", detail: "None was both opened and legal, so it will be called off." };
}

function statusOfStage({ drand }: Deployment, cup: Cup, stage: CupStage, now: number): Status {
  const clock = (label: string, time = stage.until ?? now): Status["clock"] =>
    time > now ? { label, reading: duration(time - now) } : undefined;
  const sealed = countOf(cup, "sealed");
  const everyone = isChallenge(cup) ? "both players open theirs" : "all entrants open theirs";

  if (stage.calledOff) return { headline: "Called off", detail: CALLED_OFF[stage.calledOff] };
  switch (stage.name) {
    case "entering":
      return {
        headline: `${counted(cup.places - cup.entries.length, "place")} left`,
        detail: "Every entry is sealed. Nobody can peek, not even the host.",
        clock: clock("Closes in"),
      };
    case "sealed":
      return {
        headline: isChallenge(cup) ? "The challenge is on" : "Entries are closed",
        detail: `The seals open by themselves, or sooner if ${everyone}. Open so far: ${cup.entries.length - sealed} of ${cup.entries.length}.`,
        clock: clock("Seals open in"),
      };
    case "opening":
      return !isLastCall(stage)
        ? { headline: "The seals are opening", detail: "Their time lock has run out." }
        : {
            headline: `${counted(sealed, "seal")} still shut`,
            detail: "An entry that is not opened in time is out.",
            clock: clock("Opening ends in"),
          };
    case "drawing":
      return beforeDraw(countOf(cup, "legal"));
    default: {
      const rolls = clock("The dice roll in", timeOfRound(drand, cup.seedRound ?? 0));
      return rolls
        ? {
            headline: "Ready to fight",
            detail: "Nobody can know the draw or the result before drand rolls the dice.",
            clock: rolls,
          }
        : {
            headline: "The fight is on",
            detail: "The dice have rolled. The Referee judges every fight on-chain.",
          };
    }
  }
}

/** On a phone the poster fills the first screen, so it must not offer a place that the reader cannot take. */
function whyShutOut({ guests }: Cup, player: Address | undefined): string {
  if (guests.length === 0 || (player && guests.includes(player)))
    return "It is joined by a link with a key, which you do not have. You can watch.";
  return `Only its guests can enter${player ? ", and this account is not one" : ". Sign in if you are one"}.`;
}

/** The champion, or until there is one the first entrant, who in a challenge is the challenger. */
export function starOf(cup: Cup): Address | undefined {
  return cup.champion ?? cup.entries[0]?.entrant;
}

/** A cup, and who reads it when. */
export interface Reading {
  readonly deployment: Deployment;
  readonly cup: SeenCup;
  readonly now: number;
  readonly stage: CupStage;
  readonly player: Address | undefined;
  readonly entry: CupEntry | undefined;
  readonly mayEnter: boolean;
}

export function statusOf({ deployment, cup, stage, now, player, entry, mayEnter }: Reading, starName: string): Status {
  const star = starOf(cup);
  if (cup.champion) {
    const how = cup.verdicts.length === 0 ? "No other entry was both opened and legal. " : "";
    const pot =
      potOf(cup) > 0n ? `The pot of ${ether(potOf(cup))} goes to the champion.` : "It was for the glory alone.";
    return { headline: star === player ? "You are the champion!" : `${starName} is the champion`, detail: how + pot };
  }
  const usual = statusOfStage(deployment, cup, stage, now);
  const isShutOut = stage.name === "entering" && !mayEnter && !takesPart(cup, player);
  const status = isShutOut ? { ...usual, detail: whyShutOut(cup, player) } : usual;
  if (stage.name === "sealed" && entry?.state === "legal") {
    const detail = isChallenge(cup)
      ? "Yours is open. The fight follows once your rival's is, by their hand or by the clock."
      : `Yours is open. ${status.detail}`;
    return { ...status, detail };
  }
  if (stage.name !== "entering" || !isChallenge(cup) || !star) return status;
  if (star === player) return { ...status, headline: "Waiting for your rival" };
  if (!mayEnter) return { ...status, headline: `${starName} waits for a rival` };
  const detail = `${cup.format === "own-bots" ? "Pick" : "Build"} a fighter, seal it, and see whose wins. Neither of you can peek at the other's.`;
  return { ...status, headline: `${starName} challenges you`, detail };
}
