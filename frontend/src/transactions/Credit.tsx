import type { ReactNode } from "react";
import type { Address } from "viem";
import { useCredit } from "../chain/money.ts";
import { useSite } from "../site/site.ts";
import { ether, shortAddress } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { ActionButton } from "./ActionButton.tsx";
import { withdraw } from "./actions.ts";

/** Shows only when the arena owes the player something. */
export function Credit({ player }: { readonly player: Address }): ReactNode {
  const { deployment } = useSite();
  const credit = useCredit(player);
  if (!credit) return null;
  const claim = (
    <ActionButton tone="primary" action={withdraw(deployment, player)}>
      Claim your ether
    </ActionButton>
  );
  return (
    <Note tone="good" action={claim}>
      <strong>The arena owes you {ether(credit)}</strong> in keeper's pay, bounties or refunds. It goes to{" "}
      {shortAddress(player)}.
    </Note>
  );
}
