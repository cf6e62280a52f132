import { type ReactNode, useEffect } from "react";
import { type Battle, resolvableAt, timeOfRound, voidableAt } from "#client";
import { useNow } from "../chain/arena.ts";
import { markWatched } from "../results/useMyBattles.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { resolve, voidBattle } from "../transactions/actions.ts";
import { duration } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";

/** What an open battle waits for, and what anyone can do once it has waited too long. */
export function Waiting({ battle }: { readonly battle: Battle }): ReactNode {
  const { deployment } = useSite();
  const now = useNow();
  const untilRound = timeOfRound(deployment.drand, battle.round) - now;
  const untilResolve = resolvableAt(battle, deployment.parameters) - now;

  if (untilRound > 0) {
    return (
      <Note tone="warning">
        <strong>The dice roll in {duration(untilRound)}.</strong> Nobody can know the result before drand publishes
        round {battle.round}.
      </Note>
    );
  }
  if (untilResolve > 0) {
    return (
      <Note tone="warning">
        <strong>The fight is on.</strong> A keeper will record the result. If none comes, anyone can resolve the battle
        in {duration(untilResolve)}.
      </Note>
    );
  }
  return (
    <>
      <Note
        tone="warning"
        action={
          <ActionButton tone="primary" action={resolve(deployment, battle)}>
            Resolve
          </ActionButton>
        }
      >
        <strong>No keeper came.</strong> Have the Referee decide the battle on-chain, and earn part of a keeper's pay.
      </Note>
      {now >= voidableAt(battle) && (
        <Note
          action={
            <ActionButton tone="danger" action={voidBattle(deployment, battle)}>
              Void
            </ActionButton>
          }
        >
          <strong>Is the beacon gone?</strong> This battle has been open so long that anyone may call it off. The bots
          are then freed, and the fees refunded.
        </Note>
      )}
    </>
  );
}

export function Voided({ battle: { id, startedAt } }: { readonly battle: Battle }): ReactNode {
  useEffect(() => markWatched([{ id, startedAt }]), [id, startedAt]);
  return (
    <Note>
      <strong>This battle was called off.</strong> It never got a result. The bots are free, and each player can claim
      the fee back.
    </Note>
  );
}
