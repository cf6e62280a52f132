import { type CallOffReason, type Cup, type CupStage, type Deployment, timeOfRound } from "#client";
import { counted, duration } from "../ui/format.ts";
import { isChallenge } from "./words.ts";

export interface Status {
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

/** Where a cup stands that has no champion, in words. */
export function statusOf({ drand }: Deployment, cup: Cup, stage: CupStage, now: number): Status {
  const clock = (label: string, time = stage.until ?? now): Status["clock"] =>
    time > now ? { label, reading: duration(time - now) } : undefined;
  const sealed = cup.entries.filter(({ state }) => state === "sealed").length;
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
      return stage.until === undefined
        ? { headline: "The seals are opening", detail: "Their time lock has run out. A keeper opens them next." }
        : {
            headline: `${counted(sealed, "seal")} still shut`,
            detail: "An entry that is not opened in time is out.",
            clock: clock("Opening ends in"),
          };
    case "drawing":
      return { headline: "The builds are revealed", detail: "A keeper makes the draw next." };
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
            detail: "The dice have rolled. A keeper has the Referee judge every fight on-chain.",
          };
    }
  }
}
