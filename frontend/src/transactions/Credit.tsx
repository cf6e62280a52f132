import type { ReactNode } from "react";
import type { Address } from "viem";
import { useCredit } from "../chain/money.ts";
import { ether, shortAddress } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { ActionButton } from "./ActionButton.tsx";
import { withdraw } from "./actions.ts";
import { useGasCost } from "./Payoff.tsx";
import type { Action } from "./submit.ts";

interface ClaimProps {
  readonly player: Address;
  readonly credit: bigint;
  readonly action: Action;
  readonly label: string;
  /** Who owes it, and what for. */
  readonly children: ReactNode;
}

/** An offer to take what is owed. Opening one's own seal earns so little that the gas may be more. */
export function Claim({ player, credit, action, label, children }: ClaimProps): ReactNode {
  const { gas, words } = useGasCost(action);
  const isLoss = gas !== undefined && gas >= credit;
  const button = (
    <ActionButton tone={isLoss ? "plain" : "primary"} action={action}>
      {label}
    </ActionButton>
  );
  return (
    <Note tone={isLoss ? undefined : "good"} action={button}>
      {children} A claim sends it to {shortAddress(player)}, and its gas {words}
      {isLoss && " That is more than you would get, so let it add up: it keeps."}
    </Note>
  );
}

/** Shows only when the arena owes the player something. */
export function Credit({ player }: { readonly player: Address }): ReactNode {
  const credit = useCredit(player);
  if (!credit) return null;
  return (
    <Claim player={player} credit={credit} action={withdraw(player)} label="Claim your ether">
      <strong>The arena owes you {ether(credit)}</strong> in keeper's pay, bounties or refunds.
    </Claim>
  );
}
