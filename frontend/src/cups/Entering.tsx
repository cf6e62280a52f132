// What a cup that takes entries offers to a reader who is not in it.
import { type ReactNode, useState } from "react";
import { zeroAddress } from "viem";
import { cupLinkOf, parseCupLink, priceOfEntry } from "#client";
import type { CupLineup, League } from "#rules";
import { useArena } from "../chain/arena.ts";
import { SITE_URL } from "../site/site.ts";
import type { Action } from "../transactions/submit.ts";
import { Button } from "../ui/Button.tsx";
import { Panel, Row, Stack } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Share } from "../ui/Share.tsx";
import { enter } from "./actions.ts";
import { Builder, builderTitle, Receipt } from "./Builder.tsx";
import styles from "./Cup.module.css";
import { fitsLink, keepLinkSecret } from "./memory.ts";
import { useVisit } from "./visit.ts";
import { isChallenge, nounOf, OWN_BOTS_WARNING, PAUSED } from "./words.ts";

interface EntryFormProps {
  readonly league: League;
  /** For an entrant who is changing their entry: gives that up. */
  readonly onKeep?: () => void;
}

export const ENTRY_FORM_ID = "entry";

export function EntryForm({ league, onKeep }: EntryFormProps): ReactNode {
  const { deployment, cup, player: entrant = zeroAddress, entry, link } = useVisit();
  const { paused } = useArena();
  const isChange = !!entry;
  const isLast = !isChange && cup.entries.length === cup.places - 1;
  const fee = priceOfEntry(deployment, cup) - cup.stake;

  function actionOf(lineup: CupLineup | string): Action | string {
    if (paused && !isChange) return PAUSED;
    return typeof lineup === "string" ? lineup : enter(cup, { ...lineup, entrant, linkSecret: link.secret });
  }

  const remark = [
    "It is sealed in this browser, and opens by itself even if you never come back.",
    isLast
      ? "Yours is the last place, so entries close with it: you cannot change it or leave."
      : "You can change it, or leave with all that you paid, until the time is up or the last place is taken.",
    cup.format === "own-bots" ? OWN_BOTS_WARNING : "",
  ].join(" ");
  const aside = onKeep ? (
    <Button size="small" onClick={onKeep}>
      Keep my entry
    </Button>
  ) : (
    cup.format === "open-design" && <small>Every part is free to use</small>
  );
  return (
    <div id={ENTRY_FORM_ID} tabIndex={-1}>
      <Panel title={builderTitle(cup.format, league)} aside={aside}>
        <Builder format={cup.format} league={league} closesAt={cup.closesAt} generation={cup.generation}>
          {(lineup) => (
            <Receipt
              league={league}
              lineup={lineup}
              costs={isChange ? {} : { "Stake, into the pot": cup.stake, "Running fee": fee }}
              remark={remark}
              action={actionOf(lineup)}
            >
              {isChange ? "Seal the change" : isChallenge(cup) && isLast ? "Seal and accept" : "Seal and enter"}
            </Receipt>
          )}
        </Builder>
      </Panel>
    </div>
  );
}

/** Takes the whole link by hand, as when a wallet's own browser was opened without its fragment. */
export function KeyForm(): ReactNode {
  const { cup, player, link } = useVisit();
  const isHost = player === cup.host;
  const [typed, setTyped] = useState("");
  function take(text: string): void {
    setTyped(text);
    const secret = parseCupLink(text.trim())?.secret ?? text.trim();
    if (fitsLink(cup, secret)) keepLinkSecret(secret);
  }
  const lack = link.isWrong ? "The key in yours does not fit: it may have been cut short." : "Yours has no key.";
  return (
    <Panel title={isHost ? "The invitation is elsewhere" : "You need the whole link"}>
      <p>
        {isHost
          ? "Its key was made in the browser where you hosted this, and is known nowhere else. Open the page there, or paste the link here."
          : `This ${nounOf(cup)} is joined by its link. ${lack} Ask the host for the invitation, which ends in #key= and 32 characters. You can watch without it.`}
      </p>
      <input
        aria-label="The whole link"
        placeholder="Paste the link"
        autoComplete="off"
        value={typed}
        onChange={({ target }) => take(target.value)}
      />
      {typed.trim() && <Note tone="bad">That does not hold this {nounOf(cup)}'s key.</Note>}
    </Panel>
  );
}

export function Invitation(): ReactNode {
  const { cup, link } = useVisit();
  const url = cupLinkOf(SITE_URL, cup.id, link.secret);
  const whom = link.secret
    ? "Whoever has this link can take a place"
    : cup.guests.length > 0
      ? "Only its guests can enter"
      : "Anyone can enter";
  return (
    <Stack gap={10} className={styles.invitation}>
      <Row>
        <input aria-label="Invitation link" readOnly value={url} onFocus={({ target }) => target.select()} />
        <Share url={url} label="Send the link" tone="primary" size="medium" />
      </Row>
      <small>
        {whom}.{cup.format === "open-design" && " They need no bot of their own."}
      </small>
    </Stack>
  );
}
