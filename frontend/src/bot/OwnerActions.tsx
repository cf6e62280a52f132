import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type Connector, useConnection } from "wagmi";
import type { Bot } from "#client";
import { useNow } from "../chain/arena.ts";
import { explainProblem } from "../chain/problems.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { transfer } from "../transactions/actions.ts";
import type { Action } from "../transactions/submit.ts";
import { Button } from "../ui/Button.tsx";
import { duration } from "../ui/format.ts";
import { Dialog, Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { GUEST_ID } from "../wallet/connectors.ts";
import { showInWallet } from "../wallet/provider.ts";
import { recipientOf } from "./recipient.ts";

function TransferDialog({ bot, onClose }: { readonly bot: Bot; readonly onClose: () => void }): ReactNode {
  const { deployment } = useSite();
  const locked = bot.lockedUntil - useNow();
  const [typed, setTyped] = useState("");

  function action(): Action | string {
    if (bot.entered) return "A bot cannot move while it is in the queue or in a battle.";
    if (locked > 0) return `It can move in ${duration(locked)}, when its last battle can no longer be disputed.`;
    const recipient = recipientOf(typed, bot.owner, deployment);
    return "to" in recipient ? transfer(deployment, bot, recipient.to) : recipient.problem;
  }

  return (
    <Dialog title={`Transfer #${bot.id}`} onClose={onClose}>
      <p>The bot goes to its new owner with its record. This cannot be undone.</p>
      <input
        aria-label="New owner's address"
        placeholder="0x…"
        spellCheck={false}
        autoComplete="off"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <ActionButton tone="danger" action={action()} onPress={onClose}>
        Give it away
      </ActionButton>
    </Dialog>
  );
}

export function OwnerActions({ bot }: { readonly bot: Bot }): ReactNode {
  const site = useSite();
  const { connector } = useConnection();
  const [transferring, setTransferring] = useState(false);
  const watch = useMutation({ mutationFn: (wallet: Connector) => showInWallet(wallet, site, bot.id) });
  return (
    <>
      <Row>
        <Button size="small" onClick={() => setTransferring(true)}>
          Transfer
        </Button>
        {connector && connector.id !== GUEST_ID && (
          <Button size="small" onClick={() => watch.mutate(connector)}>
            Add to wallet
          </Button>
        )}
      </Row>
      {watch.isPending && <Note>Open your wallet to add the bot.</Note>}
      {watch.data && <Note tone="good">Your wallet now shows this bot.</Note>}
      {watch.error && <Note tone="bad">{explainProblem(watch.error)}</Note>}
      {transferring && <TransferDialog bot={bot} onClose={() => setTransferring(false)} />}
    </>
  );
}
