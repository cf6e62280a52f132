import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type CupStep, type CupWork, nextCupWork, type SeenCup } from "#client";
import { explainProblem } from "../chain/problems.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { progressOfCup } from "../transactions/cupGoals.ts";
import { Payoff } from "../transactions/Payoff.tsx";
import { counted, duration } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { run } from "./actions.ts";
import { countOf } from "./status.ts";
import { useVisit } from "./visit.ts";
import { keyOfCup, nounOf } from "./words.ts";

/** A keeper that runs as a service has come by then. */
const LATE_AFTER_SECONDS = 60;
const STARTS_CLOCK =
  "The time lock opens none of the seals that are left. This step starts their entrants' last chance to open them.";
const SAFE = "The money is safe in the contract meanwhile.";

function labelOf(cup: SeenCup, { kind, count }: CupWork): string {
  if (kind === "open") return count > 0 ? `Open ${counted(count, "seal")}` : "Start the clock";
  if (kind === "draw") return countOf(cup, "legal") > 1 ? "Make the draw" : `End the ${nounOf(cup)}`;
  return `Judge ${counted(count, "fight")}`;
}

function Offer({ step }: { readonly step: CupStep }): ReactNode {
  const { cup } = useVisit();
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
      <Note tone="bad" onRetry={() => void refetch()}>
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
      {labelOf(cup, work)}
    </ActionButton>
  );
  return (
    <Note tone="warning" action={button}>
      <strong>No keeper has come.</strong>{" "}
      {work.kind === "open" && work.count === 0
        ? STARTS_CLOCK
        : "Anyone can take this step, and nobody can sway the result by it."}{" "}
      <Payoff action={action} pay={work.pay} /> {SAFE}
    </Note>
  );
}

/** A keeper's work, offered to anyone once it is late. */
export function Work(): ReactNode {
  const { now, stage } = useVisit();
  const { step } = stage;
  if (step?.keeperFrom === undefined || stage.name === "entering") return null;
  if (now < Math.min(step.keeperFrom + LATE_AFTER_SECONDS, step.overdueFrom)) return null;
  if (now >= step.anyoneFrom) return <Offer step={step} />;
  return (
    <Note tone="warning">
      <strong>No keeper has come.</strong> Anyone can make the draw from here in {duration(step.anyoneFrom - now)}.{" "}
      {SAFE}
    </Note>
  );
}
