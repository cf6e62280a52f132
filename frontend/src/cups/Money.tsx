import type { ReactNode } from "react";
import type { Address } from "viem";
import { payoutsOf } from "#client";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { Claim } from "../transactions/Credit.tsx";
import { ButtonLink } from "../ui/Button.tsx";
import { DialogButton } from "../ui/Dialog.tsx";
import { ether, shortAddress } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Pager } from "../ui/Pager.tsx";
import { PlayerName } from "../wallet/player.tsx";
import { callOff, claim } from "./actions.ts";
import styles from "./Cup.module.css";
import { useHidesChampion } from "./memory.ts";
import { useCupCredit, useFollowedCups } from "./reads.ts";
import { countOf, takesPart } from "./status.ts";
import { useVisit } from "./visit.ts";
import { nounOf, numberOfCup } from "./words.ts";

const PAGE = 8;

/** What cups owe the player. The sum would give away a result, so an unwatched one holds it back. */
export function CupCredit({ player }: { readonly player: Address }): ReactNode {
  const credit = useCupCredit(player);
  const hidesChampion = useHidesChampion();
  const unwatched = useFollowedCups(player).find((cup) => takesPart(cup, player) && hidesChampion(cup));
  if (unwatched) {
    return (
      <Note tone="warning" action={<ButtonLink href={`/cups/${unwatched.id}`}>Watch</ButtonLink>}>
        <strong>{numberOfCup(unwatched)} is decided.</strong> Any winnings show once you have seen its result.
      </Note>
    );
  }
  if (!credit) return null;
  return (
    <Claim player={player} credit={credit} action={claim(player)} label={`Claim ${ether(credit)}`}>
      <strong>{ether(credit)} is waiting for you,</strong> in pots, refunds and pay from all your cups.
    </Claim>
  );
}

function useRefund(): { readonly to: Address | undefined; readonly wei: bigint } {
  const { deployment, cup, player } = useVisit();
  const own = payoutsOf(deployment, cup).find(({ account }) => account === player);
  return { to: own?.account, wei: own?.refund ?? 0n };
}

/** For a host, while nobody else is in. */
export function Cancel(): ReactNode {
  const { cup } = useVisit();
  const { to, wei } = useRefund();
  return (
    <DialogButton size="small" label={`Cancel the ${nounOf(cup)}`} title={`Cancel the ${nounOf(cup)}?`}>
      <p>
        It ends for good, and nobody can enter it.{" "}
        {to
          ? `All that you put in, ${ether(wei)}, goes back to ${shortAddress(to)}, with anything else that cups owe you.`
          : "You put no money in."}
      </p>
      <ActionButton tone="danger" action={callOff(cup, to)}>
        Call it off
      </ActionButton>
    </DialogButton>
  );
}

/** A cup that cannot go on holds its money until somebody calls it off. */
export function CallOff(): ReactNode {
  const { deployment, cup, now, stage } = useVisit();
  const { to, wei } = useRefund();
  const isStranded = now >= (stage.giveUpAt ?? Infinity);
  if ((stage.step?.kind !== "call-off" && !isStranded) || payoutsOf(deployment, cup).length === 0) return null;
  const button = (
    <ActionButton tone={isStranded ? "danger" : to ? "primary" : "plain"} action={callOff(cup, to)}>
      {to ? `Call it off and take ${ether(wei)}` : "Call it off"}
    </ActionButton>
  );
  return (
    <Note tone="warning" action={button}>
      <strong>{isStranded ? "Its drand round is 30 days overdue." : "The money is still in the contract."}</strong>{" "}
      Anyone can end this {nounOf(cup)} for good, which gives back every stake, the prize and all unspent fees.
      {to && ` Yours goes straight to ${shortAddress(to)}.`}
    </Note>
  );
}

/** Where the money of a cup that has ended went. */
export function Payouts(): ReactNode {
  const { deployment, cup } = useVisit();
  const payouts = payoutsOf(deployment, cup).sort((a, b) => Number(b.pot - a.pot));
  if (payouts.length === 0) return null;
  return (
    <Panel title="Where the money went">
      <Pager items={payouts} size={PAGE}>
        {(page) => (
          <ul className={styles.payouts}>
            {page.map(({ account, pot, refund }) => (
              <li key={account}>
                <PlayerName address={account} withAddress />
                <b>
                  {[pot > 0n && `${ether(pot)} pot`, refund > 0n && `${ether(refund)} back`]
                    .filter(Boolean)
                    .join(" and ")}
                </b>
              </li>
            ))}
          </ul>
        )}
      </Pager>
      <small>
        Each sum was credited to its owner, who can claim it at any time on the Cups page.
        {(cup.drawn || countOf(cup, "sealed") < cup.entries.length) && " The rest of the fees paid for running it."}
      </small>
    </Panel>
  );
}
