import { useMutation } from "@tanstack/react-query";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import type { Bot } from "#client";
import { fullNameOf } from "#rules";
import { useNow } from "../chain/arena.ts";
import { explainProblem } from "../chain/problems.ts";
import { whyCannotMove } from "../collection/BotCard.tsx";
import { UnlessSealed } from "../cups/UnlessSealed.tsx";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { transfer } from "../transactions/actions.ts";
import { Button } from "../ui/Button.tsx";
import { Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Avatar, BotPicture } from "../ui/pictures.tsx";
import { usePlayerName } from "../wallet/player.tsx";
import { type Recipient, recipientOf } from "./recipient.ts";
import styles from "./Transfer.module.css";

interface TransferProps {
  readonly bot: Bot;
}

function Handover({ bot, to, warnings }: Recipient & { readonly bot: Bot }): ReactNode {
  return (
    <>
      <div className={styles.handover}>
        <figure>
          <BotPicture traits={bot} size={84} />
          <figcaption>{fullNameOf(bot)}</figcaption>
        </figure>
        <b>to</b>
        <figure>
          <Avatar address={to} size={84} />
          <figcaption translate="no">{usePlayerName(to)}</figcaption>
        </figure>
      </div>
      <code className={styles.address} translate="no">
        {to}
      </code>
      {warnings.map((warning) => (
        <Note key={warning} tone="warning">
          {warning}
        </Note>
      ))}
    </>
  );
}

/** The button that sends is offered only once the chain has said that the recipient can hold a bot. */
function TransferForm({ bot }: TransferProps): ReactNode {
  const site = useSite();
  const [typed, setTyped] = useState("");
  const check = useMutation({ mutationFn: () => recipientOf(site, typed, bot) });
  const recipient = check.data;

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    check.mutate();
  }

  if (recipient) {
    return (
      <>
        <Handover bot={bot} {...recipient} />
        <UnlessSealed bots={[bot]}>
          <Row>
            <Button autoFocus onClick={check.reset}>
              Change
            </Button>
            <ActionButton tone="danger" action={transfer(bot, recipient.to)}>
              Give it away
            </ActionButton>
          </Row>
        </UnlessSealed>
      </>
    );
  }
  return (
    <>
      <textarea
        className={styles.address}
        aria-label="New owner"
        placeholder={site.deployment.names ? "A nickname, or 0x…" : "0x…"}
        rows={2}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        enterKeyHint="go"
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          check.reset();
        }}
        onKeyDown={(event) => event.key === "Enter" && submit(event)}
      />
      {check.error && <Note tone="bad">{explainProblem(check.error)}</Note>}
      <Button tone="primary" aria-disabled={check.isPending} onClick={submit}>
        {check.isPending ? "Checking…" : "Continue"}
      </Button>
    </>
  );
}

export function Transfer({ bot }: TransferProps): ReactNode {
  const obstacle = whyCannotMove([bot], useNow());
  return (
    <>
      <p>The bot goes to its new owner with its record. This cannot be undone.</p>
      {obstacle ? <Note tone="warning">{obstacle}</Note> : <TransferForm bot={bot} />}
    </>
  );
}
