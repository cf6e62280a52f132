import { useMutation } from "@tanstack/react-query";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { type Connector, useConnection } from "wagmi";
import type { Bot } from "#client";
import { useNow } from "../chain/arena.ts";
import { explainProblem } from "../chain/problems.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { transfer } from "../transactions/actions.ts";
import { Button } from "../ui/Button.tsx";
import { duration } from "../ui/format.ts";
import { Dialog, Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { GUEST_ID } from "../wallet/connectors.ts";
import { showInWallet } from "../wallet/provider.ts";
import styles from "./OwnerActions.module.css";
import { type Recipient, recipientOf } from "./recipient.ts";

interface AddressFormProps {
  readonly bot: Bot;
  readonly typed: string;
  readonly onType: (typed: string) => void;
  readonly onAccept: (recipient: Recipient) => void;
}

function AddressForm({ bot, typed, onType, onAccept }: AddressFormProps): ReactNode {
  const { deployment } = useSite();
  const [problem, setProblem] = useState<string>();

  function check(event: SyntheticEvent): void {
    event.preventDefault();
    const recipient = recipientOf(typed, bot.owner, deployment);
    if ("to" in recipient) onAccept(recipient);
    else setProblem(recipient.problem);
  }

  return (
    <>
      <textarea
        className={styles.address}
        aria-label="New owner's address"
        placeholder="0x…"
        rows={2}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        enterKeyHint="go"
        value={typed}
        onChange={({ target }) => {
          onType(target.value);
          setProblem(undefined);
        }}
        onKeyDown={(event) => event.key === "Enter" && check(event)}
      />
      {problem && <Note tone="bad">{problem}</Note>}
      <Button tone="primary" onClick={check}>
        Continue
      </Button>
    </>
  );
}

function whyItCannotMove({ entered, lockedUntil }: Bot, now: number): string | undefined {
  if (entered) return "A bot cannot move while it is in the queue or in a battle.";
  if (lockedUntil <= now) return undefined;
  return `It can move in ${duration(lockedUntil - now)}, when its last battle can no longer be disputed.`;
}

function TransferDialog({ bot, onClose }: { readonly bot: Bot; readonly onClose: () => void }): ReactNode {
  const { deployment } = useSite();
  const obstacle = whyItCannotMove(bot, useNow());
  const [typed, setTyped] = useState("");
  const [recipient, setRecipient] = useState<Recipient>();

  return (
    <Dialog title={`Transfer #${bot.id}`} onClose={onClose}>
      <p>The bot goes to its new owner with its record. This cannot be undone.</p>
      {obstacle && <Note tone="warning">{obstacle}</Note>}
      {!obstacle && !recipient && <AddressForm bot={bot} typed={typed} onType={setTyped} onAccept={setRecipient} />}
      {!obstacle && recipient && (
        <>
          <code className={styles.address} translate="no">
            {recipient.to}
          </code>
          {recipient.warning && <Note tone="bad">{recipient.warning}</Note>}
          <Row>
            <Button autoFocus onClick={() => setRecipient(undefined)}>
              Change
            </Button>
            <ActionButton tone="danger" action={transfer(deployment, bot, recipient.to)} onPress={onClose}>
              Give it away
            </ActionButton>
          </Row>
        </>
      )}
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
