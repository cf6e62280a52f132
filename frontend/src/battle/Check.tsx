import type { ReactNode } from "react";
import { type Battle, isServed } from "#client";
import { useNow } from "../chain/arena.ts";
import { useBounty } from "../chain/money.ts";
import { Verification } from "../chain/Verification.tsx";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { dispute } from "../transactions/actions.ts";
import { Payoff } from "../transactions/Payoff.tsx";
import { duration } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { type Decided, useOwnVerdict, useTrueVerdict } from "./useBattle.ts";

interface CheckProps {
  /** With inputs from the chain's own record, or this check would prove nothing. */
  readonly decided: Decided;
  /** False if the Lens names other rivals than the page drew. */
  readonly lensAgrees: boolean;
}

const OTHER_RIVALS = "Your browser drew other rivals than the chain's node names. The replay shows its own draw.";
const HOW_DECIDED: Partial<Record<Battle["status"], string>> = {
  overturned: "A keeper's false result was overturned by a dispute.",
  resolved: "No keeper came, so the Referee decided it on-chain.",
};

function Invitation({ battle }: { readonly battle: Battle }): ReactNode {
  const bounty = useBounty(battle.worker);
  return (
    <>
      Dispute it to put it right{bounty ? ", for a bounty from the keeper's bond" : ""}.{" "}
      {bounty !== undefined && <Payoff action={dispute(battle)} pay={bounty} />}
    </>
  );
}

function Finding({ decided, isRight }: { readonly decided: Decided; readonly isRight: boolean }): ReactNode {
  const { battle, result } = decided;
  const timeLeft = result.finalAt - useNow();
  const judge = useOwnVerdict(decided) === undefined ? "by the Referee" : "in your browser";
  const replayed = `${judge}, from drand round ${battle.round}`;
  if (isRight) {
    return (
      <Note tone="good">
        <strong>✓ Verified</strong> {replayed}
        {battle.echo && ": the draw of the rivals, and every bout"}. {HOW_DECIDED[battle.status]}
      </Note>
    );
  }
  const disputable = battle.status === "settled" && timeLeft > 0;
  const button = (
    <ActionButton tone="danger" action={dispute(battle)}>
      Dispute
    </ActionButton>
  );
  return (
    <Note tone="bad" action={disputable && button}>
      <strong>The record is wrong.</strong> Replayed {replayed}, this battle ends differently.{" "}
      {disputable ? (
        <>
          <Invitation battle={battle} /> <span aria-live="off">{duration(timeLeft)} left.</span>
        </>
      ) : (
        "It can no longer be disputed, so the record stands."
      )}
    </Note>
  );
}

/** Holds the recorded result against a fresh computation. It names no winner. */
export function Check({ decided, lensAgrees }: CheckProps): ReactNode {
  const verdict = useTrueVerdict(decided);
  const isRight = verdict === decided.result.verdict;
  const isPending = verdict === undefined;
  // An unknown Referee's agreement proves nothing. Its disagreement still wins a dispute.
  const isTelling = isServed(decided.listing) || !(isPending || isRight);
  return (
    <Verification problem={!lensAgrees && OTHER_RIVALS} isPending={isPending}>
      {isTelling && <Finding decided={decided} isRight={isRight} />}
    </Verification>
  );
}
