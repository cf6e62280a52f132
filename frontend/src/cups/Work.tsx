import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type CupStage, type CupStep, type CupWork, nextCupWork, type SeenCup } from "#client";
import { useNow } from "../chain/arena.ts";
import { explainProblem } from "../chain/problems.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { progressOfCup } from "../transactions/cupGoals.ts";
import { Payoff } from "../transactions/Payoff.tsx";
import { Button } from "../ui/Button.tsx";
import { counted, duration } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { run } from "./actions.ts";
import { keyOfCup } from "./memory.ts";

/** A keeper that runs as a service has come by then. */
const LATE_AFTER_SECONDS = 60;
const SAFE = "The money is safe in the contract meanwhile.";

function labelOf({ kind, count }: CupWork): string {
  if (kind === "open") return count > 0 ? `Open ${counted(count, "seal")}` : "Start the clock";
  return kind === "draw" ? "Make the draw" : `Judge ${counted(count, "fight")}`;
}

function Offer({ cup, step }: { readonly cup: SeenCup; readonly step: CupStep }): ReactNode {
  const site = useSite();
  const {
    data: work,
    error,
    refetch,
  } = useQuery({
    queryKey: ["cup work", keyOfCup(cup), step.kind, progressOfCup(cup)],
    async queryFn() {
      const { signedRoundOf } = await import("../transactions/beacon.ts");
      const roundOf = (round: number) => signedRoundOf(site.deployment, round);
      const due = { ...cup, seenAt: Math.max(cup.seenAt, step.anyoneFrom) };
      return (await nextCupWork(site, due, { role: "anyone", roundOf })) ?? null;
    },
    staleTime: Infinity,
    meta: SHOWN_IN_PLACE,
  });
  if (error) {
    return (
      <Note tone="bad" action={<Button onClick={() => void refetch()}>Try again</Button>}>
        <strong>The next step could not be prepared.</strong> {explainProblem(error)} {SAFE}
      </Note>
    );
  }
  if (work === undefined) return <Note>Looking at what is left to do…</Note>;
  if (work === null) {
    return (
      <Note tone="warning">
        <strong>What is still sealed was sealed wrongly.</strong> The time lock does not open it, so only its own
        entrant can.
      </Note>
    );
  }
  const action = run(cup, work);
  const button = (
    <ActionButton tone="primary" action={action}>
      {labelOf(work)}
    </ActionButton>
  );
  return (
    <Note tone="warning" action={button}>
      <strong>No keeper has come.</strong> Anyone can take this step, and nobody can sway the result by it. {SAFE}{" "}
      <Payoff action={action} pay={work.pay} />
    </Note>
  );
}

/** A keeper's work, offered to anyone once it is late. */
export function Work({ cup, stage }: { readonly cup: SeenCup; readonly stage: CupStage }): ReactNode {
  const now = useNow();
  const { step } = stage;
  if (step?.keeperFrom === undefined || stage.name === "entering") return null;
  if (now < Math.min(step.keeperFrom + LATE_AFTER_SECONDS, step.overdueFrom)) return null;
  if (now >= step.anyoneFrom) return <Offer cup={cup} step={step} />;
  return (
    <Note tone="warning">
      <strong>No keeper has come.</strong> Anyone can make the draw from here in {duration(step.anyoneFrom - now)}.{" "}
      {SAFE}
    </Note>
  );
}
