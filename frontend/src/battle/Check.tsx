import type { ReactNode } from "react";
import { type Battle, type BattleResult, isServed, unknownCodeWarning } from "#client";
import type { BattleInputs, Hex } from "#rules";
import { type ArenaLeague, useNow } from "../chain/arena.ts";
import { useCodeReport } from "../chain/code.ts";
import { useBounty } from "../chain/money.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { dispute } from "../transactions/actions.ts";
import { Payoff } from "../transactions/Payoff.tsx";
import { duration } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { useOwnVerdict, useTrueVerdict } from "./useBattle.ts";

interface CheckProps {
  readonly battle: Battle;
  readonly result: BattleResult;
  readonly listing: ArenaLeague;
  /** From the chain's own record, or this check would prove nothing. */
  readonly inputs: BattleInputs;
  readonly seed: Hex;
  /** False if the Lens names other rivals than the page drew. */
  readonly lensAgrees: boolean;
}

const HOW_DECIDED: Partial<Record<Battle["status"], string>> = {
  overturned: "A keeper's false result was overturned by a dispute.",
  resolved: "No keeper came, so the Referee decided it on-chain.",
};

function Invitation({ battle }: { readonly battle: Battle }): ReactNode {
  const { deployment } = useSite();
  const bounty = useBounty(battle.worker);
  return (
    <>
      Dispute it to put it right{bounty ? ", for a bounty from the keeper's bond" : ""}.{" "}
      {bounty !== undefined && <Payoff action={dispute(deployment, battle)} pay={bounty} />}
    </>
  );
}

/** Holds the recorded result against a fresh computation. It names no winner. */
export function Check({ battle, result, listing, inputs, seed, lensAgrees }: CheckProps): ReactNode {
  const { deployment } = useSite();
  const timeLeft = result.finalAt - useNow();
  const verdict = useTrueVerdict(listing, inputs, seed);
  const code = useCodeReport();
  const judge = useOwnVerdict(listing, inputs, seed) === undefined ? "by the Referee" : "in your browser";
  const replayed = `${judge}, from drand round ${battle.round}`;

  const unknownCode = code && unknownCodeWarning(code);
  if (unknownCode || !lensAgrees) {
    return (
      <Note tone="bad">
        <strong>Not verified.</strong>{" "}
        {unknownCode || "Your browser drew other rivals than the chain's node names. The replay shows its own draw."}
      </Note>
    );
  }
  // An unknown Referee's agreement proves nothing. Its disagreement still wins a dispute.
  if (!isServed(listing) && (verdict === undefined || verdict === result.verdict)) return null;
  if (verdict === undefined || !code) return <Note>Checking the result…</Note>;
  if (verdict === result.verdict) {
    return (
      <Note tone="good">
        <strong>✓ Verified</strong> {replayed}
        {battle.echo && ": the draw of the rivals, and every bout"}. {HOW_DECIDED[battle.status]}
      </Note>
    );
  }
  const disputable = battle.status === "settled" && timeLeft > 0;
  const button = (
    <ActionButton tone="danger" action={dispute(deployment, battle)}>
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
